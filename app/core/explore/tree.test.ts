import { describe, expect, test } from "vitest";
import { parseJson } from "../json/text.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { OPEN, printTree } from "./testing/print.ts";
import { treeOf } from "./tree.ts";

const string = { type: "string" };
const ref = (name: string) => ({ $ref: `#/$defs/${name}` });
const object = (properties: JsonObject, more: JsonObject = {}) => ({ type: "object", properties, ...more });

describe("presentation", () => {
  test.each<[string, Json, string[]]>([
    ["a scalar is one row", { type: "string", format: "uuid" }, ["value: string {uuid}"]],
    ["null is inline", object({ a: { anyOf: [string, { type: "null" }] } }), ["a: string or null"]],
    ["bare types need no branches", object({ a: { oneOf: [string, { type: "integer" }] } }), ["a: string or integer"]],
    [
      "an array has its item's fields beneath it",
      object({ all: { type: "array", items: ref("Repo"), maxItems: 9 } }, { $defs: { Repo: object({ id: string }) } }),
      ["all: Repo[] {≤ 9 items}", "  id: string"],
    ],
    [
      "the constraints of scalar items stand on the array",
      object({ tags: { type: "array", items: { enum: ["a", "b"] } } }),
      ['tags: string[] {each "a" | "b"}'],
    ],
    [
      "branches are labelled by tag",
      { oneOf: [object({ kind: { const: "cat" } }), object({ kind: { const: "dog" } })] },
      ["cat: object", '  kind: string {"cat"}', "dog: object", '  kind: string {"dog"}'],
    ],
    [
      "then by title, name and type",
      { anyOf: [{ title: "Short", ...ref("Id") }, ref("Id"), { type: "integer", minimum: 1 }], $defs: { Id: string } },
      ["Short: Id string", "Id: Id string", "integer: integer {≥ 1}"],
    ],
    [
      "a name has its JSON type beside it, unless it is an object's",
      object(
        {
          price: ref("Price"),
          dates: ref("Dates"),
          shelf: ref("Shelf"),
          book: { anyOf: [ref("Book"), { type: "null" }] },
        },
        {
          $defs: {
            Price: { type: "number" },
            Dates: { items: ref("Day") },
            Day: string,
            Shelf: { items: ref("Book") },
            Book: object({}),
          },
        },
      ),
      ["price: Price number", "dates: Dates string[]", "shelf: Shelf object[]", "book: Book or null"],
    ],
    [
      "allOf is merged",
      { allOf: [object({ a: string }), object({ b: string }, { required: ["a"] })] },
      ["a: string required", "b: string"],
    ],
    [
      "parts that conflict stand apart",
      { allOf: [object({ a: string }, { additionalProperties: false }), object({ b: string })] },
      ["a: string", "And also: object", "  b: string"],
    ],
    [
      "recursion is named, badged and closed",
      { ...ref("Node"), $defs: { Node: object({ children: { type: "array", items: ref("Node") } }) } },
      ["children: Node[] recursive +"],
    ],
    [
      "a map's key stands beside the declared fields",
      object({ id: string }, { patternProperties: { "^x-": string }, additionalProperties: { type: "integer" } }),
      ["id: string", "[/^x-/]: string", "[key]: integer"],
    ],
    [
      "a tuple is numbered, and then has the remainder",
      { type: "array", prefixItems: [string, { type: "number" }], items: { type: "boolean" }, minItems: 1 },
      ["[0]: string required", "[1]: number", "[2…]: boolean"],
    ],
    [
      "a condition is put in words",
      object(
        { kind: string },
        { if: { properties: { kind: { const: "git" } } }, then: object({ url: string }), else: { required: ["path"] } },
      ),
      ["kind: string", "When `kind` is `git`: object", "  url: string", "Otherwise:", "  path: required"],
    ],
    [
      "several conditions stand side by side",
      { allOf: ["a", "b"].map((name) => ({ if: { required: [name] }, then: { minProperties: 2 } })) },
      ["When `a` is present: {≥ 2 fields}", "When `b` is present: {≥ 2 fields}"],
    ],
    [
      "a condition that words would not cover is a row",
      { if: { minProperties: 3 }, then: { required: ["a"] } },
      ["Condition: {≥ 3 fields}", "When the condition holds:", "  a: required"],
    ],
    [
      "flags are shown",
      object({ a: { ...string, deprecated: true, readOnly: true }, b: { ...string, writeOnly: true } }),
      ["a: string deprecated read-only", "b: string write-only"],
    ],
    [
      "constraints are short",
      object({ a: { ...string, minLength: 1, maxLength: 64 }, b: { exclusiveMinimum: 0, maximum: 1, default: 0.5 } }),
      ["a: string {1–64 characters}", "b: any {> 0} {≤ 1} {default 0.5}"],
    ],
    ["a bound keeps its digits", parseJson('{"maximum":9223372036854775807}'), ["value: any {≤ 9223372036854775807}"]],
    [
      "names of keywords and of built-ins are fields",
      parseJson('{"properties":{"$ref":true,"__proto__":true},"required":["constructor"]}'),
      ["$ref: any", "__proto__: any", "constructor: required"],
    ],
  ])("%s", (_, schema, rows) => expect(printTree(schema)).toEqual(rows));

  test("a missing target is named in its row, beside the rest", () => {
    expect(printTree(object({ a: ref("Gone"), b: string }))).toEqual([
      expect.stringMatching(/^a: .*Gone/),
      "b: string",
    ]);
  });

  test.each<[string, Json]>([
    ["an array of itself", { type: "array", items: { $ref: "#" } }],
    ["a union with itself as a branch", { anyOf: [{ $ref: "#" }, object({ a: string })] }],
    ["a schema that extends itself in a field", object({ next: { allOf: [{ $ref: "#" }, object({ b: string })] } })],
  ])("%s ends", (_, schema) => expect(printTree(schema).length).toBeLessThan(10));
});

describe("expansion", () => {
  const order = object(
    { billing: ref("Address"), shipping: ref("Address"), state: { enum: ["paid"], description: "How far it got" } },
    { $defs: { Address: object({ post_code: string, geo: object({ lat: string }) }) } },
  );
  const labels = (...args: Parameters<typeof printTree>) => printTree(...args).map((row) => row.split(":")[0]);

  test("levels and toggles combine", () => {
    expect(labels(order, { levels: 1 })).toEqual(["billing", "shipping", "state"]);
    const toggled = new Map(Object.entries({ "/billing": false, "/shipping/geo": true }));
    expect(labels(order, { levels: 2, toggled })).toEqual([
      "billing",
      "shipping",
      "  post_code",
      "  geo",
      "    lat",
      "state",
    ]);
  });

  test("recursion opens one level on demand", () => {
    const toggled = new Map([["/next", true]]);
    expect(labels(object({ next: { $ref: "#" } }), { toggled })).toEqual(["next", "  next"]);
  });

  test.each([
    ["postCode", ["billing", "  post_code", "shipping", "  post_code"]],
    ["shipping.lat", ["shipping", "  geo", "    lat"]],
    ["paid", ["state"]],
    ["far got", ["state"]],
    ["nowhere", []],
  ])("the filter %s keeps its matches and the rows above them", (filter, rows) => {
    expect(labels(order, { filter, levels: 1 })).toEqual(rows);
  });

  test("a schema that doubles at each of 60 levels is abridged, and its last field is still found", () => {
    const levels = Array.from({ length: 60 }, (_, n) => [
      `L${n}`,
      object({ a: ref(`L${n + 1}`), b: ref(`L${n + 1}`) }),
    ]);
    const view = viewOfSchema({ ...ref("L0"), $defs: { ...Object.fromEntries(levels), L60: object({ end: string }) } });
    const all = treeOf(view, OPEN);
    expect(all.abridged).toBe(true);
    expect(all.visible.length).toBeLessThan(6_000);
    expect(treeOf(view, { ...OPEN, filter: "end" }).visible).toHaveLength(61);
  });

  test("500 levels open", () => {
    let schema: Json = string;
    for (let level = 0; level < 499; level += 1) schema = object({ a: schema });
    expect(printTree(schema).at(-1)).toBe(`${"  ".repeat(498)}a: string`);
  });
});

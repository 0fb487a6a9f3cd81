import { describe, expect, test } from "vitest";
import { parseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { judgeValue } from "../verdict/judge.ts";
import { linesOf, schemaChanges, worstOf } from "./testing/changes.ts";

const text = { type: "string" };
const integer = { type: "integer" };
const number = { type: "number" };
const object = (properties: object, required: string[] = [], more = {}) => ({
  type: "object",
  properties,
  required,
  ...more,
});
const closed = (properties: object, required: string[] = []) =>
  object(properties, required, { additionalProperties: false });
const list = (items: unknown, more = {}) => ({ type: "array", items, ...more });
const map = (values: unknown, more = {}) => ({ type: "object", additionalProperties: values, ...more });
const kind = (tag: string, fields = {}) => object({ kind: { const: tag }, ...fields }, ["kind"]);
const tree = (name: unknown, id = "Node") => ({
  $ref: `#/$defs/${id}`,
  $defs: { [id]: object({ name, children: list({ $ref: `#/$defs/${id}` }) }, ["name"]) },
});
const when = (then: unknown) => object({ a: text, b: text }, [], { if: object({ a: { const: "x" } }, ["a"]), then });

/** The worst finding for an input and for an output, forward and then back. */
const grades = (a: unknown, b: unknown) =>
  [
    schemaChanges(a, b, "input"),
    schemaChanges(a, b, "output"),
    schemaChanges(b, a, "input"),
    schemaChanges(b, a, "output"),
  ]
    .map(worstOf)
    .join(" ");

describe("the same meaning spelled another way is no change", () => {
  test.each<[string, unknown, unknown]>([
    ["a title and examples", { ...text, title: "b" }, { ...text, examples: ["c"] }],
    ["true and {}", true, {}],
    ["false and not", false, { not: {} }],
    ["a type list and anyOf", { type: ["string", "null"] }, { anyOf: [{ type: "null" }, text] }],
    ["anyOf and a disjoint oneOf", { anyOf: [text, integer] }, { oneOf: [integer, text] }],
    ["integer inside number", { type: ["integer", "number"] }, number],
    ["const and enum", { const: "a" }, { ...text, enum: ["a"] }],
    ["enum and constants", { enum: ["a", "b", 1] }, { oneOf: [{ const: 1 }, { const: "b" }, { const: "a" }] }],
    ["boolean and its values", { type: "boolean" }, { enum: [false, true] }],
    ["a short range and its values", { ...integer, minimum: 1, maximum: 3 }, { enum: [1, 2, 3] }],
    [
      "exclusive bounds on integers",
      { ...integer, exclusiveMinimum: 0, exclusiveMaximum: 1e6 },
      { ...integer, minimum: 1, maximum: 999999.5 },
    ],
    ["multipleOf 1", { ...number, multipleOf: 1 }, integer],
    [
      "two steps and their multiple",
      { ...number, allOf: [{ multipleOf: 0.2 }, { multipleOf: 0.3 }] },
      { ...number, multipleOf: 0.6 },
    ],
    [
      "a range in two halves",
      number,
      {
        anyOf: [
          { ...number, maximum: 0 },
          { ...number, exclusiveMinimum: 0 },
        ],
      },
    ],
    [
      "lengths in two halves",
      { ...text, maxLength: 9 },
      {
        anyOf: [
          { ...text, maxLength: 4 },
          { ...text, minLength: 5, maxLength: 9 },
        ],
      },
    ],
    ["defaults written out", list(true, { minItems: 0, uniqueItems: false }), { type: "array" }],
    ["an open object", map(true, { required: [] }), { type: "object" }],
    ["a keyword of another type", { ...text, minimum: 3 }, text],
    ["a bound that the values meet", { enum: ["ab"], maxLength: 5, pattern: "^a" }, { const: "ab" }],
    ["a pattern that matches all", { ...text, pattern: ".*" }, text],
    ["a length that the format implies", { ...text, format: "date", maxLength: 10 }, { ...text, format: "date" }],
    ["the order of fields", object({ a: text, b: text }, ["a", "b"]), object({ b: text, a: text }, ["b", "a"])],
    [
      "allOf and one object",
      { allOf: [object({ a: text }, ["a"]), object({ b: integer })] },
      object({ a: text, b: integer }, ["a"]),
    ],
    ["unevaluated and additional", { allOf: [object({ a: text })], unevaluatedProperties: false }, closed({ a: text })],
    [
      "shared fields beside a union",
      { ...object({ id: text }), oneOf: [kind("a"), kind("b")] },
      { anyOf: [kind("b", { id: text }), kind("a", { id: text })] },
    ],
    [
      "a tag's values and branches",
      object({ kind: { enum: ["a", "b"] } }, ["kind"]),
      { oneOf: [kind("a"), kind("b")] },
    ],
    ["a branch inside another", { anyOf: [text, { ...text, maxLength: 3 }, { const: "a" }] }, text],
    ["a renamed definition", tree(text), tree(text, "Tree")],
    [
      "recursion unrolled once",
      tree(text),
      { ...object({ name: text, children: list({ $ref: "#/$defs/Node" }) }, ["name"]), $defs: tree(text).$defs },
    ],
    ["a forbidden field", object({ a: false }), { type: "object", not: { required: ["a"] } }],
    ["not null", { type: ["string", "null"], not: { type: "null" } }, text],
    [
      "both kinds of dependency",
      map(true, { dependentRequired: { a: ["b"] } }),
      map(true, { dependentSchemas: { a: { required: ["b"] } } }),
    ],
    ["a closed tuple", { type: "array", prefixItems: [text], items: false }, list(text, { maxItems: 1 })],
    ["a constant object", { const: { a: 1 } }, closed({ a: { const: 1 } }, ["a"])],
    ["unique constants", { const: [1, 2] }, { const: [1, 2], uniqueItems: true }],
    ["keys that are strings", map(text, { propertyNames: text }), map(text)],
    [
      "a draft-07 tuple",
      { $schema: "http://json-schema.org/draft-07/schema#", type: "array", items: [text] },
      { type: "array", prefixItems: [text] },
    ],
  ])("%s", (_, a, b) => expect(grades(a, b)).toBe("none none none none"));
});

describe("narrowing breaks an input, and widening an output", () => {
  test.each<[string, wide: unknown, narrow: unknown]>([
    ["any type", {}, text],
    ["a type list", { type: ["string", "integer"] }, text],
    ["null", { type: ["string", "null"] }, text],
    ["number and integer", number, integer],
    ["an enum", { enum: ["a", "b"] }, { enum: ["a"] }],
    ["a string and an enum", text, { enum: ["a", "b"] }],
    ["a boolean and true", { type: "boolean" }, { const: true }],
    ["minimum", { ...number, minimum: 0 }, { ...number, exclusiveMinimum: 0 }],
    ["maximum", integer, { ...integer, maximum: 9 }],
    ["a bound past 2^53", parseJson('{"maximum":9007199254740993}'), parseJson('{"maximum":9007199254740992}')],
    ["multipleOf", { ...number, multipleOf: 0.01 }, { ...number, multipleOf: 0.1 }],
    ["int64 and int32", { ...integer, format: "int64" }, { ...integer, format: "int32" }],
    ["minLength", text, { ...text, minLength: 1 }],
    ["maxLength", { ...text, maxLength: 9 }, { ...text, maxLength: 8 }],
    ["a pattern", text, { ...text, pattern: "^a" }],
    ["a format", text, { ...text, format: "uuid" }],
    ["a narrower format", { ...text, format: "uri-reference" }, { ...text, format: "uri" }],
    ["items", list(number), list(integer)],
    ["minItems", list(text), list(text, { minItems: 1 })],
    ["maxItems", list(text), list(text, { maxItems: 1 })],
    ["uniqueItems", list(text), list(text, { uniqueItems: true })],
    ["contains", list(text), list(text, { contains: { const: "a" } })],
    ["maxContains", list(text, { contains: { const: "a" } }), list(text, { contains: { const: "a" }, maxContains: 1 })],
    [
      "a tuple's position",
      { type: "array", prefixItems: [text, number] },
      { type: "array", prefixItems: [text, integer] },
    ],
    [
      "a tuple's end",
      { type: "array", prefixItems: [text] },
      { type: "array", prefixItems: [text], unevaluatedItems: false },
    ],
    ["required", object({ a: text }), object({ a: text }, ["a"])],
    ["required in allOf", { allOf: [object({ a: text })] }, { allOf: [object({ a: text }), { required: ["a"] }] }],
    ["a map's values", map(number), map(integer)],
    ["an object and a map", { type: "object" }, map(text)],
    ["a map's keys", map(text), map(text, { propertyNames: { maxLength: 3 } })],
    [
      "patternProperties",
      map(false, { patternProperties: { "^x": number } }),
      map(false, { patternProperties: { "^x": integer } }),
    ],
    ["minProperties", map(text), map(text, { minProperties: 1 })],
    ["maxProperties", map(text), map(text, { maxProperties: 1 })],
    [
      "dependentRequired",
      object({ a: text, b: text }),
      object({ a: text, b: text }, [], { dependentRequired: { a: ["b"] } }),
    ],
    ["a condition", object({ a: text, b: text }), when({ required: ["b"] })],
    [
      "a condition's branch",
      when({ properties: { b: { maxLength: 5 } } }),
      when({ properties: { b: { maxLength: 4 } } }),
    ],
    ["not", text, { ...text, not: { const: "a" } }],
    ["what not excludes", { ...text, not: { enum: ["a"] } }, { ...text, not: { enum: ["a", "b"] } }],
    ["a union's branches", { oneOf: [kind("a"), kind("b"), kind("c")] }, { oneOf: [kind("b"), kind("a")] }],
    [
      "a field in one branch",
      { oneOf: [kind("a", { v: number }), kind("b", { v: number })] },
      { oneOf: [kind("a", { v: number }), kind("b", { v: integer })] },
    ],
    [
      "untagged branches",
      { anyOf: [object({ a: text }, ["a"]), object({ b: text }, ["b"])] },
      object({ a: text }, ["a"]),
    ],
    [
      "closed branches",
      { anyOf: [closed({ a: number }), closed({ b: text })] },
      { anyOf: [closed({ a: integer }), closed({ b: text })] },
    ],
    ["recursion", tree({ type: ["string", "null"] }), tree(text)],
  ])("%s", (name, wide, narrow) => {
    expect(grades(wide, narrow)).toBe("error info info error");
    const errors = [...schemaChanges(wide, narrow, "input"), ...schemaChanges(narrow, wide, "output")];
    // The validator does not hold a number to its format.
    for (const { example, message } of name.includes("int32")
      ? []
      : errors.filter(({ severity }) => severity === "error")) {
      const verdicts = [wide, narrow].map(
        (schema) => judgeValue(viewOfSchema(schema as Json), example as Json, { formats: "assert" }).outcome,
      );
      expect([example === undefined, verdicts], message).toEqual([false, ["valid", "invalid"]]);
    }
  });
});

describe("fields and doubts", () => {
  test.each<[string, unknown, unknown, string]>([
    ["an optional field", object({}), object({ a: text }), "info info warning warning"],
    ["a required field", object({}), object({ a: text }, ["a"]), "error info warning error"],
    ["an optional field of a closed object", closed({}), closed({ a: text }), "info info error warning"],
    ["a required field of a closed object", closed({}), closed({ a: text }, ["a"]), "error info error error"],
    [
      "a field in a branch",
      { oneOf: [kind("a"), kind("b")] },
      { oneOf: [kind("a", { v: text }), kind("b")] },
      "info info warning warning",
    ],
    [
      "a new field with a dependency",
      object({ b: text }),
      object({ a: text, b: text }, [], { dependentRequired: { a: ["b"] } }),
      "info info warning error",
    ],
    [
      "the first field of a branch",
      { anyOf: [closed({}), kind("b")] },
      { anyOf: [closed({ a: text }), kind("b")] },
      "info info error warning",
    ],
    ["closing an object", object({ a: text }), closed({ a: text }), "error info info warning"],
    ["another type", text, integer, "error error error error"],
    ["another format", { ...text, format: "date" }, { ...text, format: "date-time" }, "error error error error"],
    ["an unknown format", text, { ...text, format: "slug" }, "info info info info"],
    [
      "a rewritten pattern",
      { ...text, pattern: "^[0-9]+$" },
      { ...text, pattern: "^\\d+$" },
      "warning warning warning warning",
    ],
    [
      "a oneOf that overlaps",
      { anyOf: [integer, { ...number, minimum: 0 }] },
      { oneOf: [integer, { ...number, minimum: 0 }] },
      "error info info error",
    ],
    [
      "a pattern that takes less",
      { ...text, pattern: "^[a-z-]+$" },
      { ...text, pattern: "^[a-z]+$" },
      "error warning warning error",
    ],
    [
      "a pattern with a bound",
      { ...text, pattern: "^\\d+$" },
      { ...text, pattern: "^\\d{1,30}$" },
      "error warning warning error",
    ],
    [
      "every old value matches two branches",
      object({ a: text, b: text }, ["a", "b"]),
      { oneOf: [object({ a: text, b: text }, ["a"]), object({ a: text, b: text }, ["b"])] },
      "error error error error",
    ],
    ["`type: object` beside fields", { properties: { a: text } }, object({ a: text }), "info info info info"],
    ["another type beside fields", { properties: { a: text } }, text, "error info info error"],
    ["Zod's safe integers", integer, { ...integer, minimum: 1 - 2 ** 53, maximum: 2 ** 53 - 1 }, "info info info info"],
    ["a bound just inside them", integer, { ...integer, maximum: 2 ** 53 - 2 }, "error info info error"],
    ["a description", { ...text, description: "a" }, text, "info info info info"],
    ["a reference with no target", text, { $ref: "#/$defs/Gone" }, "warning warning warning warning"],
    ["a default", { ...integer, default: 1 }, { ...integer, default: 2 }, "info info info info"],
  ])("%s", (_, a, b, expected) => expect(grades(a, b)).toBe(expected));
});

test("a message names the shortest path, and each change once", () => {
  const before = object({
    rows: list(object({ id: text, "a b": text }, ["id", "a b"])),
    v: { oneOf: [kind("a", { n: integer }), kind("b")] },
  });
  const after = object({
    rows: list(object({ id: integer }, ["id"])),
    v: { oneOf: [kind("a", { n: number }), kind("b"), kind("c")] },
  });
  expect(linesOf(schemaChanges(before, after, "output")).sort()).toEqual([
    "error: Output `rows[].id` changed from string to integer.",
    'error: Output `rows[]["a b"]` was removed.',
    'error: Output `v<kind: "a">.n` changed from integer to number.',
    'error: Output `v` has a new alternative, kind: "c".',
  ]);
  expect(linesOf(schemaChanges(tree(text), tree(integer), "output"))).toEqual([
    "error: Output `name` changed from string to integer.",
  ]);
});

test("the search for an example gives no long text to a pattern that may run away", () => {
  const name = (pattern: string, maxLength: number) => ({ ...text, pattern, maxLength });
  const changes = (a: object, b: object) =>
    schemaChanges(a, b, "input").map(({ severity, example }) => [severity, typeof example]);
  expect(changes(name("^([a-z]+)*@$", 90), name("^([a-z]*)+@$", 90))).toEqual([["warning", "undefined"]]);
  expect(changes(name("^[a-z]+(-[a-z]+)*$", 90), name("^[a-z]+(-[a-z]+)*$", 63))).toEqual([["error", "string"]]);
});

test("a chain of 5,000 definitions does not overflow the stack", () => {
  const chain = (last: unknown) => ({
    $ref: "#/$defs/0",
    $defs: Array.from({ length: 5000 }).reduce<object>(
      (all, _, index) =>
        Object.assign(all, { [index]: object({ n: index < 4999 ? { $ref: `#/$defs/${index + 1}` } : last }, ["n"]) }),
      {},
    ),
  });
  expect(schemaChanges(chain(text), chain(integer), "output")).toHaveLength(1);
});

test("unions that multiply beyond reason are a warning when changed, and nothing when not", () => {
  const product = (last: number) => ({
    allOf: Array.from({ length: 20 }, (_, index) => ({
      anyOf: [{ required: [`a${index}`] }, { minProperties: index + last }],
    })),
  });
  expect([
    worstOf(schemaChanges(product(1), product(1), "input")),
    worstOf(schemaChanges(product(1), product(2), "input")),
  ]).toEqual(["none", "warning"]);
});

test("a wide union of untagged branches is graded as a narrow one", () => {
  const union = (length: number) => ({
    oneOf: Array.from({ length }, (_, index) => closed({ [`key${index}`]: text }, [`key${index}`])),
  });
  expect([grades(union(3), union(2)), grades(union(301), union(300))]).toEqual(Array(2).fill("error info info error"));
});

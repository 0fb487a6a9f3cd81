import { describe, expect, test } from "vitest";
import { object, ref, returning } from "../../sources/testing/load.ts";
import { errorsOf, judge, judgeAgainst, pointersOf } from "../testing/judge.ts";

const [text, count, flag] = ["string", "integer", "boolean"].map((type) => ({ type }));
const list = (items) => ({ type: "array", items });
const closed = { additionalProperties: false };
const tagged = (kind, fields) => object({ kind: { const: kind }, ...fields }, closed);
const shapes = { oneOf: [tagged("dot", { at: count }), tagged("line", { from: count, to: count })] };
const conditional = {
  ...object({ kind: { enum: ["git", "dir"] } }),
  allOf: [
    { if: { properties: { kind: { const: "git" } } }, then: { required: ["url"] }, else: { required: ["path"] } },
  ],
};

describe("each cause is one finding, at the value", () => {
  test.each([
    [
      "the tagged branch",
      shapes,
      { kind: "line", from: 1, to: "x" },
      [["/to"]],
      /"to" is the string "x"; expected an integer/,
    ],
    ["an unknown tag", shapes, { kind: "arc", at: 1 }, [["/kind"]], /"arc"; expected "dot" or "line"/],
    ["a missing tag", shapes, { at: 1 }, [["/kind"]], /lacks the required field "kind" \("dot" or "line"\)/],
    ["a branch's field", shapes, { kind: "dot" }, [["/at"]], /needs when "kind" is "dot"/],
    ["no branch's type", shapes, 3, [[""]], /expected an object/],
    ["a nullable union", { anyOf: [object({ a: text }), { type: "null" }] }, { a: 1 }, [["/a"]], /expected a string/],
    ["shared fields", { anyOf: [object({ a: text }), object({ b: text, c: text })] }, { b: "", c: 1 }, [["/c"]], /"c"/],
    [
      "a field that another accepts",
      { anyOf: [object({ a: text, b: text }), object({ a: count, b: text })] },
      { a: 1, b: 1 },
      [["/b"]],
      /"b"/,
    ],
    [
      "a fault in every branch",
      { anyOf: [object({ id: text }), object({ id: text }, closed)] },
      { id: 1 },
      [["/id"]],
      /"id"/,
    ],
    ["items by their type", { anyOf: [list(text), list(object({ a: text }))] }, [{ a: 1 }], [["/0/a"]], /"a"/],
    [
      "real alternatives",
      { anyOf: [object({ a: text }), object({ b: text })] },
      {},
      [[""]],
      /As with a, .*"a".*As with b/,
    ],
    ["constants", { anyOf: [{ const: "a" }, { const: "b" }] }, "c", [[""]], /expected "a" or "b"/],
    [
      "a condition",
      { if: object({ kind: { const: "git" } }), then: { required: ["url"] } },
      { kind: "git" },
      [["/url"]],
      /when "kind" is "git"/,
    ],
    ["two keywords", { ...text, minLength: 3, pattern: "^x", allOf: [{ minLength: 4 }] }, "a", [[""]], /at least 3/],
    [
      "unevaluated fields",
      { allOf: [object({ a: text })], unevaluatedProperties: false },
      { a: 1, z: 1 },
      [["/a"], ["/z"]],
      /"a"/,
    ],
    ["extra fields", object({}, closed), { a: 1, b: 2 }, [["/a", "/b"]], /fields "a" and "b"/],
    ["an extra item", { prefixItems: [text], items: false }, ["", 1], [["/1"]], /none at index 1/],
    ["a condition on a missing field", conditional, {}, [["/kind"]], /"kind"/],
    ["a condition on a wrong field", conditional, { kind: "got", url: "" }, [["/kind"]], /"got"/],
    ["a key", { propertyNames: { maxLength: 1 } }, { "a/b": 1 }, [["/a~1b"]], /names that fit/],
    ["a dependency", { dependentRequired: { a: ["b"] } }, { a: 1 }, [["/b"]], /when "a" is present/],
    ["a repeat", { uniqueItems: true }, [{ a: 1 }, 2, { a: 1 }], [[""]], /both 0 and 2/],
    ["contains", { contains: text }, [1], [[""]], /at least 1 item matching/],
    ["not", { not: text }, "a", [[""]], /anything but/],
    ["two causes in one field", list(count), ["1", null, "2"], [["/0", "/2"], ["/1"]], /An item is the string/],
  ])("%s", async (_, schema, value, pointers, message) => {
    const judgement = await judgeAgainst(schema, JSON.stringify(value));
    expect(pointersOf(judgement)).toEqual(pointers);
    expect(judgement.findings[0].message).toMatch(message);
  });

  test("a discriminator chooses the branch", async () => {
    const union = { oneOf: [ref("Cat"), ref("Dog")], discriminator: { propertyName: "kind", mapping: { c: "Cat" } } };
    const pets = returning(union, {
      Cat: object({ kind: text, lives: count }),
      Dog: object({ kind: text, bark: text }),
    });
    const pointers = async (value) => pointersOf(await judge(pets, { kind: "pasted" }, value));
    expect([await pointers({ kind: "c" }), await pointers({ kind: "Dog" }), await pointers({ kind: "x" })]).toEqual([
      [["/lives"]],
      [["/bark"]],
      [["/kind"]],
    ]);
  });

  test("80,000 rows are one finding with a count and every place", async () => {
    const rows = Array.from({ length: 80_000 }, () => ({ id: "1" }));
    const { findings, faults } = await judgeAgainst(
      { ...list({ $ref: "#/$defs/Row" }), $defs: { Row: object({ id: count }) } },
      rows,
    );
    expect(findings).toMatchObject([{ count: 80_000, schemaPointer: "/tools/0/outputSchema/$defs/Row/properties/id" }]);
    expect([findings[0].dataPointers.length, faults[0].pointers.at(-1)]).toEqual([100, "/79999/id"]);
  });

  test.each([
    ["tagged after the recursion", (kind) => object({ of: { $ref: "#" }, kind: { const: kind } })],
    ["untagged", (name) => ({ type: "object", properties: { of: { $ref: "#" }, [name]: text } })],
  ])("a fault 500 levels down a union that is %s", async (_, branch) => {
    let value = { n: "x" };
    for (let level = 0; level < 500; level += 1) value = { of: value, kind: "b" };
    const judgement = await judgeAgainst(
      {
        anyOf: [branch("a"), branch("b"), object({ n: count }, closed)].map((each) => ({
          ...each,
          required: each.required ?? ["of"],
        })),
      },
      value,
    );
    expect(pointersOf(judgement)).toEqual([[`${"/of".repeat(500)}/n`]]);
  });

  test("a value at the depth limit, with several references to each level", async () => {
    const link = (name) => ({ $ref: `#/$defs/${name}` });
    const $defs = {
      Next: { oneOf: [link("Node"), { type: "null" }] },
      Node: { allOf: [link("Base")], unevaluatedProperties: false },
      Base: object({ a: link("Next") }),
    };
    const nested = (leaf) => `${'{"a":'.repeat(999)}${leaf}${"}".repeat(999)}`;
    expect((await judgeAgainst({ ...link("Next"), $defs }, nested("null"))).outcome).toBe("valid");
    expect(pointersOf(await judgeAgainst({ ...link("Next"), $defs }, nested("1")))).toEqual([["/a".repeat(999)]]);
  });

  test("a schema nested 500 deep", async () => {
    let [schema, value] = [count, "x"];
    for (let level = 0; level < 500; level += 1) [schema, value] = [object({ a: schema }), { a: value }];
    expect(pointersOf(await judgeAgainst(schema, value))).toEqual([["/a".repeat(500)]]);
  });
});

describe("a hint names the cause where the evidence supports one", () => {
  const field = (schema) => object({ a: schema });
  test.each([
    [field({ ...text, default: "kg" }), {}, /default is never filled in/],
    [field(list(text)), { a: null }, /nil slice/],
    [field({ type: "number" }), { a: null }, /NaN/],
    [{ properties: { a: text } }, { a: null }, /may be absent, not that it may be null/],
    [field({ ...text, nullable: true }), { a: null }, /word of OpenAPI/],
    [field({ type: ["string", "null"] }), {}, /must be present/],
    [
      object({ isOpen: flag, gateCode: text }, closed),
      { is_open: true, gate_code: "" },
      /snake_case against camelCase/,
    ],
    [object({ name: text }), { Name: "" }, /json tag/],
    [object({ address: text }, closed), { adress: "" }, /misspelling/],
    [{ properties: { colour: text }, ...closed }, { color: "" }, /Did you mean "colour"/],
    [field({ ...text, format: "int64" }), { a: 1 }, /protojson/],
    [field(count), { a: "12" }, /in quotes/],
    [field({ ...text, enum: ["RED", "BLUE"] }), { a: 1 }, /enum's number/],
    [field({ enum: ["STATE_OPEN"] }), { a: "open" }, /"STATE_OPEN"/],
    [field({ enum: ["cancelled"] }), { a: "Canceled" }, /"cancelled"/],
    [list(object({ on: flag, n: count })), [{ on: true, n: 2 }, {}], /zero values/],
    [object({ a: text, b: text }, closed), { data: { a: "", b: "" } }, /inside "data"/],
    [object({ result: object({ a: text }) }, closed), { a: "" }, /Wrap it/],
    [object({ rows: list(count) }), [1], /Wrap it/],
    [field(list(count)), { a: 1 }, /Put it in a list/],
    [field(object({})), { a: "{}" }, /encoded twice/],
    [field(object({})), { a: [] }, /PHP/],
    [field(object({})), { a: [["k", 1]] }, /entries/],
    [field(text), { a: {} }, /missing await/],
    [field(list(text)), { a: { 0: "x", 2: "y" } }, /array_values/],
    [field(list(text)), { a: "x,y" }, /joined by commas/],
    [field(list(text)), { a: "Well, then it is one" }, /Put it in a list/],
    [field(text), { a: { type: "Buffer", data: [1] } }, /Buffer/],
    [field(text), { a: { String: "", Valid: false } }, /sql\.Null/],
    [field(flag), { a: "True" }, /Python/],
    [field({ type: "number" }), { a: "-Infinity" }, /division by zero/],
    [field({ multipleOf: 0.01 }), { a: 0.1 + 0.2 }, /Floating-point/],
    [field({ enum: ["red"] }), { a: "Color.RED" }, /Did you mean "red"/],
    [field({ format: "uuid" }), { a: "f".repeat(32) }, /hyphens/],
    [object({ id: text }), { _id: "" }, /"_id" where the schema has "id"\. Rename/],
    [object({ id: text, name: text }, closed), { error: "Not found" }, /failure sent as a success/],
    [field(flag), { a: 1 }, /0 and 1/],
    [field({ ...text, format: "date-time" }), { a: "2026-03-04T05:30:00.25" }, /no zone/],
    [field({ ...text, format: "date-time" }), { a: 1772602200 }, /timestamp/],
    [list(field(text)), [{ a: 2.5 }, { a: 3 }], /declaration is probably the mistake/],
    [{ allOf: [object({ a: text }, closed), object({ b: text })] }, { a: "", b: "" }, /unevaluatedProperties/],
    [{ oneOf: [field(text), {}] }, { a: "" }, /overlap/],
  ])("%j with %j", async (schema, value, hint) => {
    expect(errorsOf(await judgeAgainst(schema, value))).toMatchObject([{ hint: expect.stringMatching(hint) }]);
  });

  test("a joined list of millions of items", async () => {
    const judgement = await judgeAgainst(field(list(text)), { a: `${"x,".repeat(10_000_000)}x` });
    expect(errorsOf(judgement)).toMatchObject([{ hint: expect.stringMatching(/joined by commas/) }]);
  });

  test.each([
    [object({ name: text }), { size: 1 }],
    [object({ name: text }), { error: null, errors: [] }],
    [field(text), { a: { first: "x", last: "y" } }],
    [field({ multipleOf: 0.01 }), { a: 0.305 }],
    [list(object({ n: count })), [{ n: 0 }, {}]],
    [field({ enum: ["red"] }), { a: "green" }],
    [field({ ...text, format: "date-time" }), { a: "2026-13-04T05:30:00+01:00" }],
  ])("and none for %j with %j", async (schema, value) => {
    expect(errorsOf(await judgeAgainst(schema, value))).toMatchObject([{ hint: undefined }]);
  });
});

import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { viewOfSchema } from "../schema/standalone.ts";
import { object } from "../sources/testing/load.ts";
import { wordsAt } from "./fault.ts";
import { judgeValue } from "./judge.ts";
import { pointersOf } from "./testing/judge.ts";

vi.setConfig({ testTimeout: 120_000 });

const judge = (schema, value) => judgeValue(viewOfSchema(schema), value, { formats: "assert" });
const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const named = (count, make) => Object.fromEntries(many(count, (n) => [`f${n}`, make(n)]));
const text = { type: "string" };
const WIDE = 6000;

test.each([
  [
    "fields",
    object(
      named(WIDE, () => text),
      { additionalProperties: false },
    ),
    named(WIDE, () => ""),
    { ...named(WIDE, () => ""), f9: 1 },
    "/f9",
  ],
  [
    "nested fields",
    { properties: named(80, () => ({ properties: named(80, () => text) })) },
    { f79: { f79: "" } },
    { f79: { f79: 1 } },
    "/f79/f79",
  ],
  ["constants", { oneOf: many(WIDE, (n) => ({ const: n })) }, WIDE - 1, WIDE, ""],
  [
    "tagged branches",
    { oneOf: many(WIDE, (n) => object({ t: { const: n }, v: text })) },
    { t: 77, v: "" },
    { t: 77, v: 1 },
    "/v",
  ],
  ["plain branches", { anyOf: many(WIDE, (n) => object({ [`f${n}`]: text })) }, { f77: "" }, { f77: 1 }, "/f77"],
  ["parts", { allOf: many(WIDE, (n) => ({ properties: { [`f${n}`]: text } })) }, { f77: "" }, { f77: 1 }, "/f77"],
  ["tuple items", { prefixItems: many(WIDE, () => text), items: false }, ["", ""], ["", 1], "/1"],
  ["dependencies", { dependentRequired: named(WIDE, () => ["a"]) }, { f7: 1, a: 1 }, { f7: 1 }, "/a"],
])("a schema with thousands of %s gets its verdicts", (_, schema, right, wrong, pointer) => {
  expect(judge(schema, right).outcome).toBe("valid");
  expect(pointersOf(judge(schema, wrong))).toEqual([[pointer]]);
});

test("a wide union means what stock Ajv takes it to mean", () => {
  const scalar = fc.constantFrom(null, 1, 2, "a", "b", true);
  const listed = fc.oneof(
    scalar.map((value) => ({ const: value })),
    fc.uniqueArray(scalar, { minLength: 1, maxLength: 3 }).map((values) => ({ enum: values })),
  );
  const name = fc.constantFrom("p", "q", "r");
  const field = fc.oneof(
    listed,
    fc.constant(text),
    fc.array(listed, { minLength: 1, maxLength: 3 }).map((anyOf) => ({ anyOf })),
  );
  const shaped = fc.record(
    {
      type: fc.constantFrom("object", ["object", "null"]),
      properties: fc.dictionary(name, field),
      required: fc.uniqueArray(name),
    },
    { requiredKeys: ["properties"] },
  );
  const padding = many(30, (n) => ({ const: `pad ${n}` }));
  const values = fc.array(fc.oneof(scalar, fc.constant([]), fc.dictionary(name, scalar)), {
    minLength: 20,
    maxLength: 20,
  });
  const branches = fc.array(fc.oneof(field, shaped), { maxLength: 4 });
  const ajv = new Ajv2020({ strict: false });
  const agrees = fc.property(fc.constantFrom("anyOf", "oneOf"), branches, values, (keyword, some, samples) => {
    const schema = JSON.parse(JSON.stringify({ [keyword]: [...some, ...padding] }));
    const [view, stock] = [viewOfSchema(schema), ajv.compile(schema)];
    for (const value of JSON.parse(JSON.stringify(samples)))
      expect(judgeValue(view, value, { formats: "assert" }).outcome).toBe(stock(value) ? "valid" : "invalid");
  });
  fc.assert(agrees, { seed: 13, numRuns: 60 });
});

test("past a thousand causes the rest are counted", () => {
  const { findings } = judge({ required: Object.keys(named(3000, () => 0)) }, {});
  expect(findings).toHaveLength(1001);
  expect(findings.at(-1)).toMatchObject({ rule: "more-faults", count: 2000 });
});

test("faults past the places that are kept are counted, each place once", () => {
  const rows = { items: { properties: { a: text, b: text } } };
  const { faults } = judge(
    { allOf: [rows, { items: { properties: { a: { enum: [""] } } } }] },
    Array(260_000).fill({ a: 1, b: 1 }),
  );
  expect(faults.map(({ finding }) => finding.count)).toEqual([260_000, 260_000]);
  expect(faults.map(({ pointers }) => pointers.length)).toEqual([250_000, 250_000]);
});

test.each([
  [{ items: { enum: ["red", "green"] } }, ["rad", "blue", "grean"], "/2", /"grean".*Did you mean "green"/],
  [{ items: { additionalProperties: false } }, [{ a: 1 }, { b: 1 }], "/1/b", /has the field "b",/],
  [{ items: { anyOf: [object({ a: text }), object({ b: text })] } }, [{ a: 1 }, { a: 2 }], "/1/a", /number 2/],
  [{ items: { type: "integer", format: "int32" } }, [3e9, 4e9], "/1", /4000000000, outside int32/],
])("each place of a finding has its own words: %j", (schema, value, pointer, words) => {
  const [finding, other] = judge(schema, value).findings;
  expect(other).toBeUndefined();
  const { message, hint } = wordsAt(finding, pointer);
  expect(`${message} ${hint}`).toMatch(words);
});

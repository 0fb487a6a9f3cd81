import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { MASK } from "../secrets/mask.ts";
import { inferSchema } from "./infer.ts";

const infer = (samples: unknown[]) => {
  const { $schema, $comment, ...schema } = inferSchema(samples as Json[]);
  return schema;
};
const text = { type: "string" };
const integer = { type: "integer" };
const record = (properties: object, required = Object.keys(properties)) => ({ type: "object", properties, required });
const map = (values: object) => ({ type: "object", additionalProperties: values });
const tag = (value: string) => ({ ...text, const: value });

test.each<[string, unknown[], object]>([
  ["required against optional", [{ a: 1, b: "x" }, { a: 2 }], record({ a: integer, b: text }, ["a"])],
  ["nullable", [{ a: null }, { a: "x" }], record({ a: { type: ["string", "null"] } })],
  ["only null", [{ a: null }], record({ a: { $comment: "Only null was seen, so the type is unknown." } })],
  ["only a mask", [{ a: MASK }], record({ a: { $comment: "Only a masked value was seen, so the type is unknown." } })],
  ["a mask among numbers", [{ pin: 1 }, { pin: MASK }], record({ pin: integer })],
  ["a mask is no tag", [{ type: "a", x: 1 }, { type: MASK }], record({ type: text, x: integer }, ["type"])],
  ["a fraction among integers", [1, 2.5], { type: "number" }],
  ["a large integer", [parseJson("9007199254740993")], integer],
  ["an empty list beside a full one", [[], [1]], { type: "array", items: integer }],
  ["only empty lists", [[]], { type: "array", items: {} }],
  ["a timestamp", ["2027-01-02T03:04:05Z"], { ...text, format: "date-time" }],
  ["a timestamp with no offset", ["2027-01-02T03:04:05"], text],
  ["a date that does not exist", ["2027-01-02", "2027-02-30"], text],
  ["an address", ["https://example.com/a"], { ...text, format: "uri" }],
  ["text with a colon", ["note:1"], text],
  ["a format in only some", ["a@example.com", "nobody"], text],
  ["a map by id", [{ 17: { n: 1 }, 23: { n: 2 } }], map(record({ n: integer }))],
  ["a map by date", [{ "2027-01-01": 3 }], map(integer)],
  ["a map whose keys vary", [{ en: "a", fr: "b" }, { de: "c" }, { es: "d", en: "e" }], map(text)],
  ["a map by code", [{ USD: 1, EUR: 0.9, GBP: 0.8, JPY: 150 }], map({ type: "number" })],
  ["numbered fields", [{ line1: "a", line2: "b" }], record({ line1: text, line2: text })],
  [
    "a tagged union",
    [
      { type: "a", x: 1 },
      { type: "b", y: "s" },
      { type: "c", y: "t" },
    ],
    {
      type: "object",
      anyOf: [record({ type: tag("a"), x: integer }), record({ type: { ...text, enum: ["b", "c"] }, y: text })],
    },
  ],
  [
    "a tag under any name, once it repeats",
    [
      { is: "a", v: 1 },
      { is: "a", v: 2 },
      { is: "b", v: "x" },
      { is: "b", v: "y" },
    ],
    { type: "object", anyOf: [record({ is: tag("a"), v: integer }), record({ is: tag("b"), v: text })] },
  ],
  [
    "a reply that came twice has no tag",
    [{ city: "a", x: 1 }, { city: "b" }, { city: "a", x: 1 }, { city: "b" }],
    record({ city: text, x: integer }, ["city"]),
  ],
  [
    "nor has a record that changed in between",
    [
      { id: "a", n: 1, x: 1 },
      { id: "b", n: 1 },
      { id: "a", n: 2, x: 1 },
      { id: "b", n: 2 },
    ],
    record({ id: text, n: integer, x: integer }, ["id", "n"]),
  ],
  ["a name is no tag", [{ name: "a", x: 1 }, { name: "b" }], record({ name: text, x: integer }, ["name"])],
  [
    "a type that foretells nothing",
    [
      { type: "a", x: 1 },
      { type: "b", x: 2 },
    ],
    record({ type: text, x: integer }),
  ],
])("%s", (_, samples, expected) => expect(infer(samples)).toEqual(expected));

test("says how many samples it saw, and needs one", () => {
  expect(inferSchema([1, 2, 3]).$comment).toBe("Inferred from 3 samples.");
  expect(() => inferSchema([])).toThrow("no samples");
});

test("keeps a field named __proto__", () => {
  expect(Object.keys(inferSchema([parseJson('{"__proto__":1}')]).properties as object)).toEqual(["__proto__"]);
});

test("accepts every sample", () => {
  const key = fc.constantFrom("type", "kind", "a", "b", "c", "d", "17", "23", "u1", "u2", "2027-01-01");
  const scalar = fc.oneof(
    fc.constantFrom(null, true, false, 1, 2.5, "", "a", "b", "2027-01-02", "2027-02-30", "::1", "P1DT2H", "10.0.0.1"),
    fc.constantFrom("2027-01-02T03:04:05Z", "2027-01-02T03:04:05", "03:04:05Z", "https://a b"),
    fc.oneof(fc.uuid(), fc.emailAddress(), fc.webUrl()),
  );
  const { value } = fc.letrec<{ value: unknown }>((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      scalar,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
      fc.record({ type: fc.constantFrom("a", "b", "c"), a: tie("value"), b: scalar }, { requiredKeys: ["type"] }),
    ),
  }));
  const ajv = addFormats(new Ajv2020({ strict: false }));
  const accepts = fc.property(fc.array(value, { minLength: 1, maxLength: 8 }), (samples) => {
    const validate = ajv.compile(inferSchema(samples as Json[]));
    expect(samples.filter((sample) => !validate(sample))).toEqual([]);
  });
  fc.assert(accepts, { seed: 6, numRuns: 400 });
});

import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "../json/text.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { type ExampleOptions, exampleOf } from "./example.ts";

const string = { type: "string" };
const all = (properties: JsonObject) => ({ type: "object", properties, required: Object.keys(properties) });
const FORMATS =
  "date-time date time duration email hostname ipv4 ipv6 uri uri-reference uri-template url uuid regex byte json-pointer";

function example(schema: Json, options?: ExampleOptions): Json {
  const view = viewOfSchema(schema);
  return exampleOf(view, view.root, options);
}

const SCHEMAS: Json[] = [
  ...FORMATS.split(" ").map((format) => ({
    type: "array",
    items: { ...string, format },
    minItems: 3,
    uniqueItems: true,
  })),
  { ...string, minLength: 20 },
  { ...string, maxLength: 2 },
  { ...string, pattern: "^AC[0-9a-fA-F]{32}$", minLength: 34, maxLength: 34 },
  { ...string, pattern: "^[a-z]+(-[a-z]+)*$", minLength: 30, maxLength: 40 },
  { ...string, pattern: "^(GET|POST) /\\S+$" },
  { ...string, pattern: "^\\p{Lu}[\\p{L} ]+$" },
  { ...string, pattern: "^sk-", minLength: 12 },
  { type: "integer", exclusiveMinimum: 10, multipleOf: 7 },
  { type: "integer", exclusiveMaximum: -3 },
  { type: "integer", multipleOf: 1.5, minimum: 1 },
  { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
  { type: "number", exclusiveMinimum: 5.1, maximum: 5.2 },
  { type: "integer", default: "10", examples: [99], maximum: 5 },
  { type: "string", enum: [1, "one"], default: "two" },
  { type: "array", prefixItems: [string, { type: "integer" }], items: false, minItems: 2 },
  { type: "array", items: { type: "integer" }, contains: { minimum: 100 }, minContains: 2 },
  { type: "array", items: all({ id: { type: "integer" } }), minItems: 3, uniqueItems: true },
  { type: "object", minProperties: 2, propertyNames: { pattern: "^[A-Z]{2}$" }, additionalProperties: string },
  { type: "object", patternProperties: { "^x-": { type: "integer" } }, additionalProperties: false, minProperties: 1 },
  { ...all({ a: string }), dependentRequired: { a: ["b"] }, dependentSchemas: { a: all({ c: { const: 3 } }) } },
  { allOf: [all({ a: { minimum: 5 } }), all({ a: { type: "integer", multipleOf: 4 }, b: string })] },
  { ...all({ id: string }), oneOf: [all({ kind: { const: "a" } }), all({ kind: { const: "b" } })] },
  { allOf: [{ oneOf: [all({ a: string }), all({ b: string })] }, { oneOf: [all({ c: string }), all({ d: string })] }] },
  { ...all({ kind: string }), if: { properties: { kind: { const: "git" } } }, then: all({ url: string }), else: false },
  { oneOf: [all({ left: { $ref: "#" }, right: { $ref: "#" } }), { type: "number" }] },
  all({ children: { type: "array", items: { $ref: "#" } }, parent: { anyOf: [{ $ref: "#" }, { type: "null" }] } }),
];

test.each(SCHEMAS)("stock Ajv accepts the examples of %j", (schema) => {
  const accepts = addFormats(new Ajv({ strict: false })).compile(schema as object);
  for (const fields of ["required", "all"] as const) {
    const value = example(schema, { fields });
    expect(accepts(value), stringifyJson(value)).toBe(true);
  }
});

test("the author's values come first, and optional fields come on request", () => {
  const schema = {
    properties: { a: { ...string, default: "x" }, b: { type: "integer", examples: [7] } },
    required: ["b"],
  };
  expect(example(schema)).toEqual({ b: 7 });
  expect(example(schema, { fields: "all" })).toEqual({ a: "x", b: 7 });
});

test("a bound beyond a double is met digit for digit", () => {
  expect(stringifyJson(example(parseJson('{"type":"integer","exclusiveMinimum":9007199254740992}')))).toBe(
    "9007199254740993",
  );
});

test.each<Json>([
  { ...string, pattern: "^(a+)+$", default: `${"a".repeat(60)}!` },
  { ...string, pattern: "^((a{9999}){9999}){9999}$" },
  { ...string, minLength: 1e9 },
  { type: "array", minItems: 1e9, items: { type: "array", minItems: 1e9, items: { type: "array", minItems: 1e9 } } },
  all({ self: { $ref: "#" } }),
])("%j ends with a small value", (schema) => {
  expect(stringifyJson(example(schema, { fields: "all" })).length).toBeLessThan(500_000);
});

test("500 required levels are filled in", () => {
  let schema: Json = { const: "end" };
  for (let level = 0; level < 499; level += 1) schema = all({ a: schema });
  expect(stringifyJson(example(schema))).toBe(`${'{"a":'.repeat(499)}"end"${"}".repeat(499)}`);
});

test.each([
  ["input", ["name", "password", "both"]],
  ["output", ["id", "name", "both"]],
  [undefined, ["id", "name", "password", "both"]],
] as const)("as an %s, a value has the fields that are sent", (side, keys) => {
  const view = viewOfSchema({
    properties: {
      id: { type: "integer", readOnly: true },
      name: { type: "string" },
      password: { $ref: "#/$defs/Password" },
      both: { type: "string", readOnly: true, writeOnly: true },
    },
    required: ["both"],
    $defs: { Password: { type: "string", writeOnly: true } },
  });
  expect(Object.keys(exampleOf(view, view.root, { fields: "all", side }) as object)).toEqual(keys);
});

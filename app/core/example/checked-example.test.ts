import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import type { Json } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { checkedExample } from "./checked-example.ts";

const string = { type: "string" };

test.each<Json>([
  { ...string, pattern: "^[0-9]+$", examples: ["not a number"] },
  { ...string, pattern: "^(?=.*[A-Z])(?=.*\\d)(?=.*[a-z]).{8,}$" },
  { type: "integer", not: { enum: [0, 1, 2] } },
  { oneOf: [{ type: "integer" }, { type: "number" }] },
  { type: "object", properties: { a: string, b: string }, oneOf: [{ required: ["a"] }, { required: ["b"] }] },
  { type: "object", properties: { a: string, b: string }, not: { required: ["a", "b"] } },
  {
    properties: { kind: { enum: ["a", "b"] } },
    required: ["kind"],
    if: { properties: { kind: { const: "a" } } },
    then: false,
  },
])("the validator guides the example of %j", (schema) => {
  const { value, valid } = checkedExample(viewOfSchema(schema));
  expect(valid).toBe(true);
  expect(new Ajv({ strict: false }).validate(schema as object, value)).toBe(true);
});

test("an optional field with a missing definition is left out", () => {
  const view = viewOfSchema({ properties: { a: { const: 1 }, b: { $ref: "#/$defs/Gone" } } });
  expect(checkedExample(view)).toEqual({ value: { a: 1 }, valid: true });
});

test.each<Json>([
  false,
  { type: "integer", minimum: 5, maximum: 4 },
  { oneOf: [string, string] },
  { type: "object", properties: { self: { $ref: "#" } }, required: ["self"] },
  { type: "object", properties: { a: { $ref: "#/$defs/Gone" } }, required: ["a"] },
])("nothing is offered as valid for %j", (schema) => {
  expect(checkedExample(viewOfSchema(schema)).valid).toBe(false);
});

import { expect, test } from "vitest";
import { z } from "zod";
import type { Json } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { zodOf } from "./zod.ts";

function run(schema: object): z.ZodType {
  const code = zodOf(viewOfSchema(schema as Json), "root").replace(
    /^import .*|^export type .*|^export |: z\.ZodType(?= =)/gm,
    "",
  );
  return new Function("z", `${code}; return Root;`)(z);
}

const text = { type: "string" };

test.each<[string, object, good: unknown, bad: unknown]>([
  [
    "a required field with a default",
    { type: "object", properties: { a: { ...text, default: "x" } }, required: ["a"] },
    { a: "y" },
    {},
  ],
  ["a closed object", { properties: { a: text }, additionalProperties: false }, {}, { b: 1 }],
  ["a map", { type: "object", additionalProperties: text }, { a: "x" }, { a: 1 }],
  [
    "recursion",
    { type: "object", properties: { next: { $ref: "#" }, v: text } },
    { next: { v: "a" } },
    { next: { v: 1 } },
  ],
  ["a definition", { type: "array", items: { $ref: "#/$defs/a-b" }, $defs: { "a-b": text } }, ["a"], [1]],
  ["null", { type: ["integer", "null"], minimum: 1 }, null, 0],
  ["a nullable enum", { type: ["string", "null"], enum: ["a", null] }, null, "b"],
  [
    "oneOf beside fields",
    {
      properties: { id: text },
      required: ["id"],
      oneOf: [
        { required: ["a"], properties: { a: text } },
        { required: ["b"], properties: { b: text } },
      ],
    },
    { id: "1", b: "x" },
    { id: "1" },
  ],
  [
    "a tuple",
    { type: "array", prefixItems: [text, { type: "number" }], minItems: 2, items: false },
    ["a", 1],
    ["a", "b"],
  ],
  ["an address", { ...text, format: "ipv4" }, "10.0.0.1", "ten"],
  ["a constant list", { const: [1] }, [1], [2]],
  [
    "quotes in names and prose",
    { properties: { '"}); throw 1; //': { ...text, description: '"); throw 1; //\n*/' } } },
    {},
    { '"}); throw 1; //': 1 },
  ],
])("%s", (_, schema, good, bad) => {
  expect([good, bad].map((value) => run(schema).safeParse(value).success)).toEqual([true, false]);
});

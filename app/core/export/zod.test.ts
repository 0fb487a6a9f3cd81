import fc from "fast-check";
import { transformWithOxc } from "vite";
import { expect, test } from "vitest";
import { z } from "zod";
import type { Json } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { checkValue } from "../verdict/check-value.ts";
import { FORMAT_EXAMPLES } from "../verdict/formats.ts";
import { schemas, values } from "./testing/arbitraries.ts";
import { zodOf } from "./zod.ts";

const codeOf = (schema: unknown) => zodOf(viewOfSchema(schema as Json), "root");

async function run(schema: unknown): Promise<z.ZodType> {
  const { code } = await transformWithOxc(codeOf(schema), "schema.ts");
  return new Function("z", `${code.replace(/^import .*|^export /gm, "")}; return Root;`)(z);
}

const text = { type: "string" };

test.each([...FORMAT_EXAMPLES])(
  "the format %s refuses no valid text, and no more unless it says so",
  async (format, example) => {
    const schema = { ...text, format };
    const [zod, view] = [await run(schema), viewOfSchema(schema)];
    const isExact = !codeOf(schema).includes(`the format ${format}`);
    const edit = fc.tuple(fc.nat(example.length), fc.nat(2), fc.constantFrom("", ...'01269azTZ-+:./~@%[] \n"é'));
    const changed = fc
      .array(edit, { maxLength: 2 })
      .map((edits) => edits.reduce((each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut), example));
    const agrees = (value: string) => {
      const isValid = checkValue(view, value, { formats: "assert" }).faults.length === 0;
      return zod.safeParse(value).success === isValid || (!isValid && !isExact);
    };
    fc.assert(fc.property(changed, agrees), { seed: 13, numRuns: 1000 });
  },
);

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
  ["letters of any script", { ...text, pattern: "^\\p{L}+$" }, "Oslo", "0"],
  ["a UUID with no version", { ...text, format: "uuid" }, "00000000-0000-0000-0000-000000000001", "1"],
  ["a timestamp in nanoseconds", { type: "integer", format: "int64" }, 1.7e18, 1.5],
  ["a bounce address", { ...text, format: "email" }, "bounce=ann=example.com@mail.example.org", "ann"],
  ["a leap second", { ...text, format: "date-time" }, "2016-12-31t23:59:60z", "2016-12-31T23:59:59"],
  ["an absent constructor", { type: "object", properties: { constructor: text } }, {}, { constructor: 1 }],
  ["a required valueOf", { type: "object", required: ["valueOf"] }, { valueOf: 1 }, {}],
  ["closed parts", { allOf: [{ additionalProperties: false }, { properties: { a: text } }] }, {}, { a: "x" }],
])("%s", async (_, schema, good, bad) => {
  const zod = await run(schema);
  expect([good, bad].map((value) => zod.safeParse(value).success)).toEqual([true, false]);
});

test("fields that the schema allows are kept, and the MCP SDK can list it", async () => {
  const zod = await run({ type: "object", properties: { at: { type: "integer" }, id: { ...text, format: "uuid" } } });
  expect(zod.parse({ at: 1, more: 2 })).toEqual({ at: 1, more: 2 });
  expect(z.toJSONSchema(zod)).toMatchObject({
    type: "object",
    properties: { at: { type: "integer" }, id: { format: "uuid" } },
    additionalProperties: {},
  });
});

test("the first comment lists what is not checked", () => {
  const code = codeOf({ allOf: [{ not: { format: "email" } }], unevaluatedProperties: false });
  expect(code.split("*/")[0]).toMatch(/unevaluatedProperties.*format email.*not,/s);
});

test("a chain of thousands of definitions has code", () => {
  const link = (index: number) => [`d${index}`, { allOf: [{ $ref: `#/$defs/d${index + 1}` }, { required: ["a"] }] }];
  const $defs = { ...Object.fromEntries(Array.from({ length: 5000 }, (_, index) => link(index))), d5000: text };
  expect(codeOf({ $ref: "#/$defs/d0", $defs }).match(/^export const/gm)).toHaveLength(5001);
});

test("Zod and the verdict agree, except that Zod accepts more where its comment says so", async () => {
  const seen = { valid: 0, invalid: 0 };
  const agree = fc.asyncProperty(schemas, fc.array(values, { minLength: 40, maxLength: 40 }), async (schema, list) => {
    const view = viewOfSchema(schema as Json);
    const zod = await run(schema);
    const hasGaps = codeOf(schema).startsWith("/**");
    for (const value of list) {
      const { faults, unchecked } = checkValue(view, value as Json, { formats: "assert" });
      const isValid = faults.every(({ finding }) => finding.severity !== "error");
      if (unchecked || (hasGaps && !isValid)) continue;
      seen[isValid ? "valid" : "invalid"] += 1;
      if (zod.safeParse(value).success !== isValid) {
        expect.fail(`${JSON.stringify(value)} is ${isValid ? "valid" : "invalid"}:\n${codeOf(schema)}`);
      }
    }
  });
  await fc.assert(agree, { seed: 13, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 400) });
  expect(Math.min(seen.valid, seen.invalid)).toBeGreaterThan(2000);
}, 600_000);

import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, test } from "vitest";
import { schemas } from "../../app/core/export/testing/arbitraries.ts";
import { LIBRARY_PATH } from "../../app/core/export/testing/library.ts";
import { typeScriptOf } from "../../app/core/export/typescript.ts";
import { zodOf } from "../../app/core/export/zod.ts";
import { viewOfSchema } from "../../app/core/schema/standalone.ts";
import { folderWith, outshape } from "./testing/calling.ts";
import { compile } from "./testing/compile.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const text = { type: "string" };
const object = (properties: object, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
const tool = (name: string, outputSchema?: object, more = {}) => ({
  name,
  inputSchema: object({ id: { type: "integer" } }),
  outputSchema,
  ...more,
});
const withItem = (item: object) => object({ item: { $ref: "#/$defs/Item" } }, { $defs: { Item: item } });
const HOSTILE = '*/ oops(); /* "`\n\u2028';

const TOOLS = [
  tool("typed", object({ name: text, unit: { ...text, default: "kg" }, size: { enum: ["s", "m"] } })),
  tool("untyped"),
  tool("tree", object({ name: text, children: { type: "array", items: { $ref: "#" } } })),
  tool("a-b", withItem(text)),
  tool("a_b", withItem({ type: "number" })),
  tool("either", {
    type: "object",
    oneOf: [object({ kind: { const: "a" }, a: text }), object({ kind: { const: "b" } })],
  }),
  tool("empty", object({}, { additionalProperties: false })),
  tool("map", { type: "object", additionalProperties: { type: "number" } }),
  tool(
    "globals",
    object(
      { a: { $ref: "#/$defs/Promise" }, b: { $ref: "#/$defs/Tools" } },
      { $defs: { Promise: text, Tools: { ...text, title: "Record" } } },
    ),
  ),
  tool("__proto__", object({ [HOSTILE]: { const: HOSTILE, description: HOSTILE, tsType: "oops(" } }), {
    description: HOSTILE,
  }),
  tool(HOSTILE),
  tool("inherited", { type: "object", properties: { constructor: text, toString: text } }),
  tool("chosen", {
    type: "object",
    properties: { a: text, b: text },
    oneOf: [{ required: ["a"] }, { required: ["b"] }],
  }),
  tool("pair", object({ at: { type: "array", prefixItems: [text, { type: "number" }], minItems: 1, items: false } })),
  tool("mixed", object({ id: text }, { additionalProperties: { type: "number" } })),
  tool("loop", withItem({ anyOf: [text, { allOf: [{ $ref: "#/$defs/Item" }, { minLength: 1 }] }] })),
];
const RIGHT = `{ name: "a", unit: "g", size: "s" }`;

const HANDLERS: [compiles: boolean, tool: string, returned: string][] = [
  [true, "typed", `structuredResult({ name: input.id.toFixed(), unit: "g", size: "s" })`],
  [true, "typed", `input.id > 0 ? structuredResult(${RIGHT}) : errorResult("no")`],
  [true, "untyped", `"# Title"`],
  [true, "untyped", `[{ type: "text", text: "a" }]`],
  [true, "untyped", `({ content: [{ type: "image", data: "", mimeType: "image/png" }] })`],
  [true, "untyped", `defineTool("typed", () => structuredResult(${RIGHT})).handler(input)`],
  [true, "untyped", "structuredResult({ any: 1 })"],
  [true, "tree", `structuredResult({ name: "a", children: [{ name: "b", children: [] }] })`],
  [true, "a-b", `structuredResult({ item: "a" })`],
  [true, "a_b", "structuredResult({ item: 1 })"],
  [true, "either", `structuredResult({ kind: "a", a: "x" })`],
  [true, "empty", "structuredResult({})"],
  [true, "map", "structuredResult({ any: 1 })"],
  [true, "inherited", "structuredResult({})"],
  [true, "inherited", `structuredResult({ constructor: "a" })`],
  [true, "chosen", `structuredResult({ a: "x" })`],
  [true, "pair", `structuredResult({ at: ["a"] })`],
  [true, "mixed", `structuredResult({ id: "a", more: 1 })`],
  [true, "loop", `structuredResult({ item: "a" })`],
  [false, "inherited", "structuredResult({ constructor: 1 })"],
  [false, "chosen", "structuredResult({})"],
  [false, "chosen", "structuredResult({ a: undefined })"],
  [false, "chosen", `structuredResult({ a: "x", b: "y" })`],
  [false, "pair", "structuredResult({ at: [] })"],
  [false, "pair", `structuredResult({ at: ["a", 1, 2] })`],
  [false, "mixed", `structuredResult({ id: "a", more: true })`],
  [true, HOSTILE, `"text"`],
  [false, "typed", `structuredResult({ name: 1, unit: "g", size: "s" })`],
  [false, "typed", `structuredResult({ unit: "g", size: "s" })`],
  [false, "typed", `structuredResult({ name: "a", size: "s" })`],
  [false, "typed", `structuredResult({ name: "a", unit: "g", size: "l" })`],
  [false, "typed", `structuredResult({ name: "a", unit: "g", size: "s", more: 1 })`],
  [false, "typed", `"# Title"`],
  [false, "typed", `(${RIGHT})`],
  [false, "typed", `({ structuredContent: ${RIGHT} })`],
  [false, "typed", `({ ...structuredResult<ToolOutput<"typed">>(${RIGHT}), content: [] })`],
  [false, "typed", `structuredResult({ name: input.nope, unit: "g", size: "s" })`],
  [false, "tree", `structuredResult({ name: "a", children: [{ name: "b", children: [], more: 1 }] })`],
  [false, "a_b", `structuredResult({ item: "a" })`],
  [false, "either", `structuredResult({ kind: "a" })`],
  [false, "either", `structuredResult({ kind: "b", more: 1 })`],
  [false, "empty", "structuredResult({ more: 1 })"],
  [false, "map", `structuredResult({ any: "a" })`],
  [false, "__proto__", `"text"`],
  [false, "unknown", `"text"`],
];

test("right handlers compile and wrong ones do not, whether or not they are async", async () => {
  const cwd = folderWith({ "tools.json": { tools: TOOLS } });
  const { stdout } = await outshape(["types", "tools.json"], { cwd });
  expect(stdout).not.toMatch(/^import /m);
  const cases = HANDLERS.flatMap(([compiles, name, returned]) =>
    ["", "async "].map((manner) => ({
      compiles,
      code: `defineTool(${JSON.stringify(name).replace("\u2028", "\\u2028")}, ${manner}(input) => ${returned});`,
    })),
  );
  const imports = `import { defineTool, errorResult, structuredResult, type ToolOutput } from "./tools.js";`;
  writeFileSync(join(cwd, "tools.ts"), stdout);
  writeFileSync(join(cwd, "use.ts"), [imports, ...cases.map(({ code }) => code)].join("\n"));
  const complaints = compile(cwd, {
    noEmit: false,
    declaration: true,
    outDir: "out",
    exactOptionalPropertyTypes: true,
    erasableSyntaxOnly: true,
  });
  expect(complaints.filter((line) => !line.startsWith("use.ts"))).toEqual([]);
  const compiled = (index: number) => !complaints.some((line) => line.startsWith(`use.ts(${index + 2},`));
  expect(cases.filter(({ compiles }, index) => compiles !== compiled(index))).toEqual([]);
});

test("a chain of thousands of schemas has types, whatever they are called", async () => {
  const names = ["Map", "set", "k8s.io", "K8SIo", ...Array.from({ length: 3000 }, (_, index) => `v${index}a`)];
  const next = (index: number) => ({ $ref: `#/components/schemas/${names[(index + 1) % names.length]}` });
  const schemas = Object.fromEntries(names.map((name, index) => [name, object({ [`to${index}`]: next(index) })]));
  const cwd = folderWith({
    "api.json": { openapi: "3.1.0", info: { title: "t" }, components: { schemas } },
    "use.ts": `import type { Map2 } from "./tools.js";
      export const reach = (map: Map2) => map.to0.to1.to2.to3.to4;
      export const miss = (map: Map2) => map.to0.to1.to3;`,
  });
  writeFileSync(join(cwd, "tools.ts"), (await outshape(["types", "api.json"], { cwd })).stdout);
  expect(compile(cwd)).toEqual([expect.stringMatching(/^use.ts\(3,.*'to3' does not exist/)]);
});

test("the TypeScript and the Zod of generated schemas compile", () => {
  const views = fc.sample(schemas, { seed: 17, numRuns: 60 }).map((schema) => viewOfSchema(schema));
  const files = views.flatMap((view, index) => [
    [`types${index}.ts`, typeScriptOf(view, "root")],
    [`zod${index}.ts`, zodOf(view, "root")],
  ]);
  const cwd = folderWith(Object.fromEntries(files));
  symlinkSync(inProject("node_modules"), join(cwd, "node_modules"), "junction");
  expect(compile(cwd)).toEqual([]);
}, 90_000);

test("a long chain of allOf has types", async () => {
  const link = (index: number) => ({
    allOf: [{ $ref: `#/components/schemas/S${index + 1}` }, object({ [`f${index}`]: text })],
  });
  const schemas = Object.fromEntries(Array.from({ length: 900 }, (_, index) => [`S${index}`, link(index)]));
  const cwd = folderWith({
    "api.json": {
      openapi: "3.0.3",
      info: { title: "t" },
      components: { schemas: { ...schemas, S900: object({ end: text }) } },
    },
    "use.ts": `import type { S0 } from "./tools.js";
      export const last = (first: S0): string => first.f899;
      export const wrong = (first: S0): number => first.f0;`,
  });
  writeFileSync(join(cwd, "tools.ts"), (await outshape(["types", "api.json"], { cwd })).stdout);
  expect(compile(cwd)).toEqual([expect.stringMatching(/^use.ts\(3,.*'string' is not assignable/)]);
});

test.each([1, 100])("among %i schemas, an output that is a named schema has a type of its own", async (count) => {
  const api = JSON.parse(readFileSync(LIBRARY_PATH, "utf8"));
  api.definitions.Volume = { $ref: "#/definitions/v1Book" };
  api.definitions.Loop = { $ref: "#/definitions/Loop" };
  for (let index = 0; index < count; index++)
    api.definitions[`Pile${index}`] = object({
      top: { $ref: "#/definitions/Volume" },
      loop: { $ref: "#/definitions/Loop" },
    });
  const cwd = folderWith({
    "api.json": api,
    "use.ts": `import type { GetBookOutput, Pile0 } from "./tools.js";
      export const take = ({ top }: Pile0): GetBookOutput => ({ book: top });
      export const wrong: GetBookOutput = {};`,
  });
  writeFileSync(join(cwd, "tools.ts"), (await outshape(["types", "api.json"], { cwd })).stdout);
  expect(compile(cwd)).toEqual([expect.stringMatching(/^use.ts\(3,.*'book' is missing/)]);
});

test("the embedded module compiles as CommonJS too, beside a schema named package", async () => {
  const schemas = { package: object({ 'a"\n`': text }), TSConfig: text };
  const cwd = folderWith({ "api.json": { openapi: "3.1.0", info: { title: "t" }, components: { schemas } } });
  await outshape(["extract", "api.json", "--out", "out", "--embed", "ts"], { cwd });
  expect(readdirSync(join(cwd, "out")).filter((name) => /^(package|tsconfig)\.json$/i.test(name))).toEqual([]);
  expect(compile(cwd, { noEmit: false })).toEqual([]);
  const { getOutputSchema } = createRequire(import.meta.url)(join(cwd, "out/index.js"));
  expect([getOutputSchema("package"), getOutputSchema("other")]).toMatchObject([schemas.package, undefined]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "../json/value.ts";
import { fateIn } from "../lint/testing/sdk-clients.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { loadSource } from "../sources/load.ts";
import { createMatcher } from "../verdict/matcher.ts";
import { abridged } from "./abridge.ts";
import { schemas, values } from "./testing/arbitraries.ts";
import { toolList } from "./tool-list.ts";

const text = { type: "string" };
const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const returns = (schema: object, type = "application/json") => ({
  responses: { 200: { description: "", content: { [type]: { schema } } } },
});
const load = (paths: object, components: object) =>
  loadSource({
    name: "api.json",
    text: JSON.stringify({ openapi: "3.0.3", info: { title: "t" }, paths, components: { schemas: components } }),
  });
const parameters = [{ name: "id", in: "path", required: true, schema: text, example: "a" }];
const Pet = { required: ["id"], properties: { id: { ...text, readOnly: true }, mother: ref("Pet") } };
const api = () =>
  load(
    {
      "/pets": {
        get: { operationId: "pets/list", summary: "List pets", description: "All.", ...returns({ items: ref("Pet") }) },
        post: {
          operationId: "pets_list",
          requestBody: { content: { "application/json": { schema: ref("Pet") } } },
          ...returns(ref("Pet")),
        },
      },
      "/pets/{id}": {
        parameters,
        get: { operationId: `9${"x".repeat(70)}`, ...returns(text, "image/png") },
        delete: { deprecated: true, responses: { 204: { description: "" }, default: returns(text).responses[200] } },
      },
    },
    { Pet },
  );

test("each operation becomes a tool, under a name that clients accept", async () => {
  const { tools, bytes } = toolList(await api());
  expect(tools).toMatchObject([
    {
      name: expect.stringMatching(/^pets_list_\w{8}$/),
      title: "List pets",
      description: "List pets\n\nAll.",
      outputSchema: { type: "object", required: ["result"] },
      annotations: { readOnlyHint: true },
      _meta: { "outshape/route": "GET /pets" },
    },
    { name: "pets_list", description: "POST /pets", annotations: { readOnlyHint: false } },
    { name: expect.stringMatching(/^tool_9x{49}_\w{8}$/), inputSchema: { required: ["id"], properties: { id: text } } },
    { name: "DELETE_pets_id", description: "Deprecated. DELETE /pets/{id}", annotations: { destructiveHint: true } },
  ]);
  expect(tools.map(({ outputSchema }) => Boolean(outputSchema))).toEqual([true, true, false, false]);
  expect(bytes).toBe(JSON.stringify({ tools }).length);
});

test.each(["sdk-ts1", "sdk-ts2"] as const)("%s lists the map's tools, and holds replies to them", async (sdk) => {
  const map = new Map(Object.entries({ add: ["POST /pets"], mother: ["Pet"], remove: ["DELETE /pets/{id}"] }));
  const { tools } = toolList(await api(), { map });
  const fates = (structuredContent: object) =>
    Promise.all(tools.map((tool) => fateIn(sdk, tool as { name: string }, { content: [], structuredContent })));
  expect(tools.map(({ name }) => name)).toEqual([...map.keys()]);
  expect(await fates({ id: "a", mother: { id: "b" } })).toEqual(["passes", "passes", "passes"]);
  expect(await fates({ id: "a", mother: {} })).toEqual(["call fails", "call fails", "passes"]);
});

test("a list that no client could read is abridged, and says so", async () => {
  const many = <T>(count: number, make: (index: number) => [string, T]) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));
  const source = await load(
    many(100, (index) => [`/p${index}`, { get: returns(ref(`S${index}`)) }]),
    many(100, (index) => [
      `S${index}`,
      { description: "x".repeat(1000), properties: { next: ref(`S${(index + 1) % 100}`) } },
    ]),
  );
  const { bytes, findings } = toolList(source);
  expect(bytes).toBeLessThan(8e6);
  expect(findings.map(({ rule }) => rule)).toContain("schema-abridged");
  expect(toolList(source, { map: new Map([["one", ["GET /p0"]]]) }).findings).toEqual([]);
});

test("an abridged schema accepts all that the whole does", () => {
  const accepts = fc.property(schemas, fc.array(values, { minLength: 20, maxLength: 20 }), (schema, list) => {
    const whole = viewOfSchema(schema as Json);
    const fitting = (view: typeof whole) =>
      (list as Json[]).filter((value) => createMatcher(view, value, { formats: "assert" }).accepts(view.root, value));
    expect(fitting(abridged(whole, 0).view)).toEqual(expect.arrayContaining(fitting(whole)));
  });
  fc.assert(accepts, { seed: 15, numRuns: 200 });
});

test("arguments get names that clients accept, and keep the names to send", async () => {
  const parameters = ["filter[a]", "filter_a", "$top", "page.size"].map((name) => ({
    name,
    in: "query",
    required: true,
  }));
  const [{ inputSchema, _meta }] = toolList(await load({ "/a": { get: { parameters } } }, {})).tools;
  const names = [expect.stringMatching(/^filter_a_\w+$/), "filter_a", "top", "page.size"];
  expect([Object.keys(inputSchema.properties), inputSchema.required]).toEqual([names, names]);
  expect(_meta["outshape/arguments"]).toEqual({ [inputSchema.required[0]]: "filter[a]", top: "$top" });
});

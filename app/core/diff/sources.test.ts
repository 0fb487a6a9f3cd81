import { expect, test } from "vitest";
import { DiffTree } from "./rows.ts";
import { compareSources } from "./sources.ts";
import { linesOf, sourceChanges, sourceOf, worstOf } from "./testing/changes.ts";

const text = { type: "string" };
const object = (properties: object, required = Object.keys(properties)) => ({ type: "object", properties, required });
const tools = (...list: object[]) => ({
  tools: list.map((tool) => ({ name: "t", inputSchema: { type: "object" }, ...tool })),
});

test.each<[string, object, object, string[]]>([
  ["a tool is removed", tools({}, { name: "u" }), tools({}), ['error: The tool "u" was removed.']],
  ["a tool is added", tools({}), tools({ name: "u" }, {}), ['info: The tool "u" was added.']],
  [
    "an output schema is removed",
    tools({ outputSchema: object({}) }),
    tools({}),
    ["error: Output no longer has a schema."],
  ],
  ["an output schema is added", tools({}), tools({ outputSchema: object({}) }), ["info: Output now has a schema."]],
  [
    "the root's type is written out",
    tools({ inputSchema: { properties: { a: text } } }),
    tools({ inputSchema: object({ a: text }, []) }),
    [],
  ],
  [
    "a tool stops being read-only",
    tools({ annotations: { readOnlyHint: true } }),
    tools({}),
    ['warning: The tool "t" is no longer marked read-only.'],
  ],
])("MCP: %s", async (_, before, after, expected) =>
  expect(linesOf(await sourceChanges(before, after))).toEqual(expected),
);

const content = (schema: object, mediaType = "application/json") => ({ content: { [mediaType]: { schema } } });
const api = (operation: object, path = "/pets", more = {}) => ({
  openapi: "3.0.3",
  info: { title: "Pets", version: "1" },
  paths: { [path]: { post: { operationId: "op", responses: { 200: content(text) }, ...operation } } },
  components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } },
  ...more,
});
const takes = (parameter: object, path?: string) =>
  api({ parameters: [{ name: "a", in: "query", schema: text, ...parameter }] }, path);
const returns = (responses: object) => api({ responses });
const body = (schema: object, more = {}) => api({ requestBody: { ...content(schema), ...more } });
const list = { type: "array", items: text };
const hook = (schema: object) => ({
  openapi: "3.1.0",
  info: { title: "h" },
  webhooks: { born: { post: { requestBody: content(schema) } } },
});

test.each<[string, object, object, forward: string, back: string]>([
  ["an optional parameter", api({}), takes({}), "info", "warning"],
  ["a required parameter", api({}), takes({ required: true }), "error", "warning"],
  ["a parameter's values", takes({}), takes({ schema: { enum: ["x"] } }), "error", "info"],
  ["a parameter's location", takes({}), takes({ in: "header" }), "error", "error"],
  ["a header's case", takes({ in: "header" }), takes({ in: "header", name: "A" }), "none", "none"],
  [
    "a path parameter's name",
    takes({ in: "path", required: true }, "/{a}"),
    takes({ in: "path", required: true, name: "b" }, "/{b}"),
    "none",
    "none",
  ],
  ["how a list is written", takes({ schema: list }), takes({ schema: list, explode: false }), "error", "error"],
  ["how a single value is exploded", takes({}), takes({ explode: false }), "none", "none"],
  ["the route", api({}), api({}, "/animals"), "error", "error"],
  ["the operation's id", api({}), api({ operationId: "other" }), "warning", "warning"],
  ["a required body", body(text), body(text, { required: true }), "error", "info"],
  ["an optional body", api({}), body(text), "info", "warning"],
  ["the body's media type", body(text), api({ requestBody: content(text, "text/plain") }), "error", "error"],
  ["a read-only field in a body", body(object({})), body(object({ id: { ...text, readOnly: true } })), "none", "none"],
  [
    "a field that becomes write-only",
    returns({ 200: content(object({ a: text })) }),
    returns({ 200: content(object({ a: { ...text, writeOnly: true } })) }),
    "error",
    "info",
  ],
  ["nullable", api({}), returns({ 200: content({ ...text, nullable: true }) }), "error", "info"],
  ["the success status", api({}), returns({ 201: content(text) }), "error", "error"],
  ["a second success", api({}), returns({ 200: content(text), 202: {} }), "warning", "error"],
  ["an error status", api({}), returns({ 200: content(text), 404: content(text) }), "info", "info"],
  ["a status and its range", api({}), returns({ "2XX": content(text) }), "none", "none"],
  ["a charset", api({}), returns({ 200: content(text, "application/json; charset=utf-8") }), "none", "none"],
  [
    "a response's media type",
    api({}),
    returns({ 200: { content: { ...content(text).content, "text/csv": {} } } }),
    "info",
    "error",
  ],
  ["a response's body", returns({ 200: {} }), api({}), "info", "error"],
  [
    "a required header",
    api({}),
    returns({ 200: { ...content(text), headers: { ETag: { required: true, schema: text } } } }),
    "info",
    "error",
  ],
  ["credentials", api({}), api({ security: [{ key: [] }] }), "error", "none"],
  ["optional credentials", api({}), api({ security: [{ key: [] }, {}] }), "none", "none"],
  ["a webhook, whose request the user reads", hook(text), hook({ type: ["string", "null"] }), "error", "info"],
  [
    "Swagger against OpenAPI",
    {
      swagger: "2.0",
      info: { title: "Pets" },
      paths: {
        "/pets": { post: { operationId: "op", responses: { 200: { schema: { ...text, "x-nullable": true } } } } },
      },
    },
    { ...returns({ 200: content({ type: ["string", "null"] }) }), openapi: "3.1.0" },
    "none",
    "none",
  ],
])("HTTP: %s", async (_, a, b, forward, back) => {
  expect([worstOf(await sourceChanges(a, b)), worstOf(await sourceChanges(b, a))]).toEqual([forward, back]);
});

const program = (...args: string[]) => ({
  name: "p",
  version: "1",
  commands: [{ name: "go", description: "", args: args.map((name) => ({ name, type: "string" })) }],
});

test.each([
  [["--a"], ["--a", "--b"], "info"],
  [["--a", "--b"], ["--a"], "error"],
  [["--a", "--b"], ["--b", "--a"], "none"],
  [["from", "to"], ["to", "from"], "error"],
])("MTP: %j to %j is %s", async (a, b, expected) =>
  expect(worstOf(await sourceChanges(program(...a), program(...b)))).toBe(expected),
);

test("a change to a shared schema is one finding, at its shortest path", async () => {
  const pet = { $ref: "#/components/schemas/Pet" };
  const operation = (operationId: string, schema: object) => ({
    get: { operationId, responses: { 200: content(schema) } },
  });
  const paths = { "/all": operation("all", { type: "array", items: pet }), "/one": operation("one", pet) };
  const version = (id: object) => api({}, "", { paths, components: { schemas: { Pet: object({ id }) } } });
  expect(await sourceChanges(version(text), version({ type: "integer" }))).toMatchObject([
    {
      message: "Response 200 `id` changed from string to integer.",
      toolId: "one",
      toolIds: ["all", "one"],
      schemaPointer: "/components/schemas/Pet/properties/id",
    },
  ]);
});

test("the merged tree opens along the changes, and ends at recursion", async () => {
  const version = (fields: object) =>
    sourceOf(
      tools(
        {
          outputSchema: object({ same: text, next: { $ref: "#" }, rows: { type: "array", items: object(fields) } }, [
            "rows",
          ]),
        },
        { name: "calm" },
      ),
    );
  const tree = new DiffTree(
    compareSources(await version({ id: text, gone: text }), await version({ id: { type: "integer" }, fresh: text })),
  );
  const print = (onlyChanges: boolean, toggled: string[] = []) =>
    tree
      .rows(new Set(toggled), onlyChanges)
      .map((row) =>
        `${" ".repeat(row.depth)}${row.label} ${row.presence} ${row.worst} ${row.changes.map((change) => change.text)}`.trimEnd(),
      );
  expect(print(true)).toEqual([
    "t kept error",
    " Output kept error",
    "  next kept error",
    "  rows kept error",
    "   [] kept error",
    "    id kept error changed from string to integer",
    "    fresh added info was added as required",
    "    gone removed error was removed",
  ]);
  expect(print(false)).toEqual(expect.arrayContaining(["  same kept undefined", "calm kept undefined"]));
  expect(print(true, ["0."])).toEqual(["t kept error"]);
});

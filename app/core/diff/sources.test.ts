import { expect, test } from "vitest";
import { mapValues } from "../json/value.ts";
import { findingsOf } from "./findings.ts";
import { reportOf } from "./report.ts";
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
    ['warning: The tool "t" is no longer marked read-only: readOnlyHint was true, and is unset.'],
  ],
  [
    "a tool becomes destructive",
    tools({ annotations: { destructiveHint: false, title: "Tidy" } }),
    tools({ annotations: { title: "Wipe", openWorldHint: false } }),
    [
      'warning: The tool "t" is now marked destructive: destructiveHint was false, and is unset.',
      'info: The tool "t" now has the title "Wipe", not "Tidy".',
      'info: The tool "t" is no longer marked open to the outside world: openWorldHint was unset, and is false.',
    ],
  ],
  [
    "a tool must be called as a task",
    tools({}),
    tools({ execution: { taskSupport: "required" } }),
    ['error: The tool "t" is called another way: taskSupport was "forbidden", and is "required".'],
  ],
  [
    "the end of a long description",
    tools({ description: `${"word ".repeat(99)}It reads.` }),
    tools({ description: `${"word ".repeat(99)}It writes.` }),
    [
      `info: The tool "t" now has the description "…d ${"word ".repeat(7)}It writes.", not "…d ${"word ".repeat(7)}It reads.".`,
    ],
  ],
  [
    "a description beside a reference, in a list that may be null",
    ...(["days", "seconds"].map((description) =>
      tools({
        inputSchema: {
          ...object({
            rows: {
              anyOf: [{ type: "array", items: object({ age: { $ref: "#/$defs/N", description } }) }, { type: "null" }],
            },
          }),
          $defs: { N: { type: "integer", description: "A count" } },
        },
      }),
    ) as [object, object]),
    ['info: Input `rows[].age` now has the description "seconds", not "days".'],
  ],
  [
    "a description that moves to a definition",
    tools({ inputSchema: object({ a: { ...text, description: "A name" } }) }),
    tools({
      inputSchema: { ...object({ a: { $ref: "#/$defs/A" } }), $defs: { A: { ...text, description: "A name" } } },
    }),
    [],
  ],
  [
    "an old error in a tool that has moved down the list",
    tools({ inputSchema: { type: "array" } }),
    tools({ name: "u" }, { inputSchema: { type: "array" } }),
    ['info: The tool "u" was added.'],
  ],
  [
    "a new tool that spoils the list",
    tools({}),
    tools({}, { name: "u", inputSchema: { type: "array" } }),
    [expect.stringMatching(/^error: The tool "u" has a new error: .*inputSchema/), 'info: The tool "u" was added.'],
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
const integer = { type: "integer" };
const at = (path: string, ...urls: string[]) => api({}, path, { servers: urls.map((url) => ({ url })) });
const versioned = (version: string, others?: string[]) =>
  api({}, "/pets", {
    servers: [{ url: "https://a.example/{v}", variables: { v: { default: version, enum: others } } }],
  });
const form = (schema: object, type = "application/x-www-form-urlencoded") =>
  api({ requestBody: content(object({ a: schema }), type) });
const tagged = (mapping: object | undefined, ...names: string[]) => ({
  ...body({
    oneOf: names.map((name) => ({ $ref: `#/components/schemas/${name}` })),
    discriminator: { propertyName: "kind", mapping },
  }),
  components: { schemas: { A: object({ kind: text }), B: object({ kind: text }), C: object({ kind: text }) } },
});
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
  ["every URL", at("/pets", "/v1"), at("/pets", "/v2"), "error", "error"],
  ["the host", at("/pets", "https://a.example"), at("/pets", "https://b.example"), "error", "error"],
  ["a host's spelling", at("/pets", "https://A.example:443/"), at("/pets", "https://a.example"), "none", "none"],
  ["a prefix's place", at("/v1/pets", "https://a.example"), at("/pets", "https://a.example/v1"), "none", "none"],
  ["a second server", at("/pets", "/v1"), at("/pets", "/v2", "/v1"), "info", "warning"],
  ["a first server", api({}), at("/pets", "https://a.example/v1"), "info", "warning"],
  ["a server's variable", versioned("v1"), versioned("v2"), "error", "error"],
  ["a variable's values", versioned("v1"), versioned("v2", ["v1", "v2"]), "info", "warning"],
  ["a parameter's type", takes({ schema: integer }), takes({}), "info", "error"],
  [
    "a flag as text",
    takes({ schema: { type: "boolean" } }),
    takes({ schema: { enum: ["true", "false"] } }),
    "info",
    "info",
  ],
  [
    "listed numbers as text",
    takes({ schema: { enum: [1, 2] } }),
    takes({ schema: { enum: ["1", "2", "x"] } }),
    "info",
    "error",
  ],
  [
    "digits as text",
    takes({ schema: { ...integer, minimum: 0 } }),
    takes({ schema: { ...text, pattern: "^\\d+$" } }),
    "warning",
    "warning",
  ],
  ["a parameter that may be null", takes({ schema: { ...text, nullable: true } }), takes({}), "info", "info"],
  ["one value and a list", takes({}), takes({ schema: list }), "info", "error"],
  ["text and a list of numbers", takes({}), takes({ schema: { ...list, items: integer } }), "error", "error"],
  ["a joined list and text", takes({ schema: list, explode: false }), takes({}), "info", "info"],
  [
    "a header's list",
    takes({ in: "header", schema: list }),
    takes({ in: "header", schema: list, explode: true }),
    "none",
    "none",
  ],
  ["an exploded object", takes({ name: "filter", schema: object({ a: text }, []) }), takes({}), "none", "none"],
  [
    "a type inside JSON content",
    takes({ schema: undefined, ...content(integer) }),
    takes({ schema: undefined, ...content(text) }),
    "error",
    "error",
  ],
  ["a form's field", form(integer), form(text), "info", "error"],
  ["a JSON body's field", form(integer, "application/json"), form(text, "application/json"), "error", "error"],
  ["a tagged branch", tagged(undefined, "A", "B", "C"), tagged(undefined, "A", "B"), "error", "info"],
  ["a tag", tagged({ a: "A" }, "A", "B"), tagged({ first: "A" }, "A", "B"), "error", "error"],
  ["a tagged branch's name", tagged({ a: "A" }, "A", "B"), tagged({ a: "C" }, "C", "B"), "none", "none"],
  ["a range of media types", returns({ 200: content(text, "*/*") }), api({}), "info", "info"],
  ["a reference with no target", api({}), returns({ 200: content({ $ref: "#/gone" }) }), "error", "warning"],
  [
    "a link to the release's manual",
    takes({ description: "See https://a.example/3.8/x" }),
    takes({ description: "See\nhttps://a.example/3.10/x" }),
    "none",
    "none",
  ],
  [
    "a number in a description",
    takes({ description: "At most 8" }),
    takes({ description: "At most 10" }),
    "info",
    "info",
  ],
  ["a summary", api({ summary: "a" }), api({ summary: "b" }), "info", "info"],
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
  ["credentials", api({}), api({ security: [{ key: [] }] }), "error", "info"],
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

test("a server that moves is one finding and one row", async () => {
  const paths = { "/a": { get: { responses: {} } }, "/b": { get: { responses: {} } } };
  const version = (url: string) => sourceOf(api({}, "", { paths, servers: [{ url }] }));
  const comparison = compareSources(await version("/v1"), await version("/v2"));
  expect(reportOf(findingsOf(comparison))).toBe(
    'error: The description moved its URLs from "/v1" to "/v2". [route-changed]\n  tools: GET /a and GET /b\n',
  );
  expect(new DiffTree(comparison).rows(new Set(), true)).toMatchObject([{ kind: "source", worst: "error" }]);
});

test("a report names every tool and field of a shared schema, which is found behind untouched ones", async () => {
  const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
  const names = ["a", "b", "c", "d", "e", "f", "g"];
  const get = (operationId: string) => ({ operationId, responses: { 200: content(ref("Order")) } });
  const paths = Object.fromEntries(names.map((name) => [`/${name}`, { get: get(name) }]));
  const Order = object({ from: ref("Place"), to: ref("Place"), next: ref("Order") }, ["to"]);
  const version = (zip: object) => api({}, "", { paths, components: { schemas: { Order, Place: object({ zip }) } } });
  expect(reportOf(await sourceChanges(version(text), version(integer))).split("\n")).toEqual([
    "error: Response 200 `from.zip` changed from string to integer. [type-changed]",
    "  tools: a, b, c, d, e, f and g",
    "  also at: Response 200 `to.zip`",
    "  schema: /components/schemas/Place/properties/zip",
    '  example: {"to":{"zip":1},"from":{"zip":1}} (the new version accepts it, and the old refuses it)',
    "",
  ]);
});

test("a schema that is sent as JSON and as a form has one finding", async () => {
  const pet = { schema: { $ref: "#/components/schemas/Pet" } };
  const requestBody = { content: { "application/json": pet, "application/x-www-form-urlencoded": pet } };
  const version = (Pet: object) => api({ requestBody }, "/pets", { components: { schemas: { Pet } } });
  expect(await sourceChanges(version(object({})), version(object({ a: text })))).toHaveLength(1);
});

test("a branch that only its tag tells apart has an example by the discriminator", async () =>
  expect(await sourceChanges(tagged(undefined, "A", "B", "C"), tagged(undefined, "A", "B"))).toMatchObject([
    { example: { kind: "C" }, acceptedBy: "old", byTag: true },
  ]));

test("a parent's discriminator leads to its children", async () => {
  const craft = { $ref: "#/definitions/Craft" };
  const version = (children: Record<string, object>) => ({
    swagger: "2.0",
    info: { title: "Boats" },
    paths: { "/boats": { get: { responses: { 200: { schema: { type: "array", items: craft } } } } } },
    definitions: {
      Craft: { ...object({ kind: text }), discriminator: "kind" },
      ...mapValues(children, (fields) => ({ allOf: [craft, object(fields)] })),
    },
  });
  const before = version({ Yacht: { rig: { enum: ["sloop"] } }, Barge: { load: integer } });
  const after = version({ Yacht: { rig: { enum: ["sloop", "ketch"] } }, Barge: { load: integer }, Raft: {} });
  expect(await sourceChanges(before, before)).toEqual([]);
  expect(await sourceChanges(before, after)).toMatchObject([
    { message: 'Response 200 `[]` has a new alternative, kind: "Raft".', example: [{ kind: "Raft" }] },
    { message: 'Response 200 `[]<kind: "Yacht">.rig` can now be "ketch".', example: [{ kind: "Yacht", rig: "ketch" }] },
  ]);
});

test("a doubt that an example settles is breaking all the way up the tree", async () => {
  const version = (pattern: string) =>
    sourceOf(tools({ inputSchema: object({ a: { ...text, pattern, description: pattern } }) }));
  const comparison = compareSources(await version("^[a-z-]+$"), await version("^[a-z]+$"));
  expect(findingsOf(comparison)).toMatchObject([
    { severity: "error", example: { a: expect.stringContaining("-") } },
    { rule: "description-changed" },
  ]);
  const rows = new DiffTree(comparison).rows(new Set(), true);
  expect(rows.map(({ worst }) => worst)).toEqual(["error", "error", "error"]);
  expect(rows[2]?.changes).toMatchObject([
    { example: { caption: expect.stringMatching(/^t, Input: the old/) } },
    { severity: "info" },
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

import { describe, expect, it } from "vitest";
import { loadSource } from "../sources/load.ts";
import { checkSource } from "./check.ts";
import { checkExamples } from "./examples.ts";
import { objectWith, sourceFrom, toolWith } from "./testing/sources.ts";

async function check(document: unknown) {
  const source = await sourceFrom(document);
  return checkSource(source, checkExamples(source));
}

const told = async (document: unknown) =>
  (await check(document)).findings.map(({ severity, rule }) => `${severity} ${rule}`);

describe("an MCP tool", () => {
  const REVISIONS = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28", undefined];
  const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
  const input = (inputSchema: unknown) => toolWith({ inputSchema });
  const output = (outputSchema: unknown) => toolWith({ outputSchema });
  const header = (schema: object) => input(objectWith({ a: schema }));

  // The worst finding under each revision, in the order above: Error, warning or none.
  it.each<[string, unknown, string]>([
    ["that is well formed", toolWith({ description: "", annotations: { readOnlyHint: true }, _meta: {} }), "------"],
    ["that is no object", "probe", "EEEEEE"],
    ["without a name", toolWith({ name: undefined }), "EEEEEE"],
    ["with a number for a name", toolWith({ name: 7 }), "EEEEEE"],
    ["with a space in its name", toolWith({ name: "get tide" }), "wwwwww"],
    ["with a null description", toolWith({ description: null }), "EEEEEE"],
    ["without an input schema", input(undefined), "EEEEEE"],
    ["with an empty input schema", input({}), "EEEEEE"],
    ["with true for an input schema", input(true), "EEEEEE"],
    ["with an input schema as text", input('{"type":"object"}'), "EEEEEE"],
    ["with a list of types at the root", input({ type: ["object"] }), "EEEEEE"],
    ["with a reference for a root", input({ $ref: "#/$defs/a", $defs: { a: { type: "object" } } }), "EEEEEE"],
    [
      "with a union at the root",
      input({ type: "object", oneOf: [{ required: ["a"] }, { required: ["b"] }] }),
      "------",
    ],
    ["with a boolean property", input(objectWith({ a: true })), "EEEE-w"],
    ["with a boolean property further down", input(objectWith({ a: objectWith({ b: true }) })), "------"],
    ["with a word for a property", input(objectWith({ a: "string" })), "EEEEEE"],
    ["with a list for properties", input({ type: "object", properties: [] }), "EEEEEE"],
    ["with null for properties", input({ type: "object", properties: null }), "EEEEEE"],
    ["with null for required", input({ type: "object", required: null }), "EEEEEE"],
    ["with true for required", input({ type: "object", required: true }), "EEEEEE"],
    ["with a number among the required", input({ type: "object", required: [1] }), "EEEEEE"],
    ["with an unknown type", input(objectWith({ a: { type: "int" } })), "EEEEEE"],
    ["with a draft-07 tuple", input(objectWith({ a: { items: [{}] } })), "wwwEEE"],
    ["with a dangling reference", input(objectWith({ a: { $ref: "#/$defs/b" } })), "EEEEEE"],
    [
      "with a dangling reference in an unused definition",
      input({ type: "object", $defs: { a: { $ref: "#/$defs/b" } } }),
      "EEEEEE",
    ],
    ["with fields named like keywords", input(objectWith({ $ref: {}, type: {}, "x-mcp-header": {} })), "------"],
    ["with an output schema", output(objectWith({ a: {} })), "ww----"],
    ["with an array output", output({ type: "array" }), "wwEE-w"],
    ["with an empty output schema", output({}), "wwEE-w"],
    ["with a null output schema", output(null), "wwEEEE"],
    ["with true for an output schema", output(true), "wwEEEE"],
    ["with a misspelt output schema", toolWith({ output_schema: {} }), "wwwwww"],
    ["with a hint as text", toolWith({ annotations: { readOnlyHint: "true" } }), "wEEEEE"],
    ["with a number for a title", toolWith({ title: 1 }), "wwEEEE"],
    ["with an icon that has no source", toolWith({ icons: [{ sizes: ["48x48"] }] }), "wwwEEE"],
    ["with an unknown task support", toolWith({ execution: { taskSupport: "always" } }), "wwwEwE"],
    ["with an icon at a relative address", toolWith({ icons: [{ src: "a.png" }] }), "wwwwww"],
    ["with a number for a dialect", input({ type: "object", $schema: 7 }), "wwwEEE"],
    [
      "with a word for required, which its dialect ignores",
      input({ $schema: DRAFT_7, type: "object", $ref: "#/definitions/a", definitions: { a: {} }, required: "a" }),
      "EEEEwE",
    ],
    ["with a good header", header({ type: "string", "x-mcp-header": "Region" }), "------"],
    ["with a space in a header", header({ type: "string", "x-mcp-header": "A B" }), "----Ew"],
    ["with a header on a number", header({ type: "number", "x-mcp-header": "A" }), "----Ew"],
    ["with a header inside an array", header({ items: { type: "string", "x-mcp-header": "A" } }), "----Ew"],
    [
      "with one header twice",
      input(objectWith({ a: { type: "string", "x-mcp-header": "A" }, b: { type: "string", "x-mcp-header": "a" } })),
      "----Ew",
    ],
    [
      "that requires what it forbids",
      input(objectWith({}, { required: ["a"], additionalProperties: false })),
      "wwwwww",
    ],
    [
      "with a closed part",
      input({ type: "object", allOf: [{ additionalProperties: false }, { required: ["a"] }] }),
      "wwwwww",
    ],
    ["with an empty range", input(objectWith({ a: { minimum: 2, maximum: 1 } })), "wwwwww"],
  ])("%s", async (_, tool, expected) => {
    const reports = await Promise.all(REVISIONS.map((protocolVersion) => check({ protocolVersion, tools: [tool] })));
    expect(
      reports
        .map(({ findings: [worst] }) => ({ error: "E", warning: "w", info: "-" })[worst?.severity ?? "info"])
        .join(""),
    ).toBe(expected);
    for (const { findings } of reports)
      expect(findings.filter(({ severity }) => severity === "error").length).toBeLessThan(2);
  });

  it("is blamed alone for a repeated name, and counted for the badges", async () => {
    const report = await check({ tools: [toolWith({}), toolWith({}), toolWith({ name: "__proto__", title: 1 })] });
    expect(report.findings).toMatchObject([
      { rule: "repeated-name", toolId: "probe (2)", schemaPointer: "/tools/1/name" },
      { rule: "mcp-tool-field", toolId: "__proto__" },
    ]);
    expect(Object.entries(report.byTool)).toEqual([
      ["probe (2)", { errors: 1, warnings: 0 }],
      ["__proto__", { errors: 1, warnings: 0 }],
    ]);
  });
});

describe("an OpenAPI description", () => {
  const json = (media: object) => ({ description: "", content: { "application/json": media } });
  const api = (operation: object, more: object = {}) => ({
    openapi: "3.0.3",
    info: { title: "t", version: "1" },
    paths: { "/a": { get: { operationId: "a", responses: { 200: json({}) }, ...operation } } },
    ...more,
  });
  const answering = (media: object) => api({ responses: { 200: json(media) } });
  const naming = (Pet: object) => api({}, { components: { schemas: { Pet } } });
  const withId = { get: { parameters: [{ name: "id", in: "path", required: true }], responses: { 200: json({}) } } };
  const COUNT = objectWith({ n: { type: "integer" } });

  it.each<[string, object, string[]]>([
    ["that is well formed", answering({ schema: COUNT, example: { n: 1 } }), []],
    [
      "with a wrong example",
      answering({ schema: COUNT, examples: { one: { value: { n: "1" } } } }),
      ["warning wrong-example"],
    ],
    ["with an example written as JSON text", answering({ schema: COUNT, example: '{"n":1}' }), []],
    [
      "with a wrong example of a field",
      naming(objectWith({ n: { type: "integer", example: "x" } })),
      ["warning wrong-example"],
    ],
    [
      "with an example of a request",
      naming(objectWith({ id: { readOnly: true } }, { required: ["id"], example: {} })),
      [],
    ],
    [
      "with a wrong example of a parameter",
      api({ parameters: [{ name: "n", in: "query", schema: { type: "integer" }, example: "x" }] }),
      ["warning wrong-example"],
    ],
    [
      "with a path parameter that is not in the path",
      api({ parameters: [{ name: "id", in: "path", required: true }] }),
      ["error unused-path-parameter"],
    ],
    ["with an undefined security scheme", api({}, { security: [{ key: [] }] }), ["error undefined-security-scheme"]],
    ["without responses", api({ responses: {} }), ["warning no-responses"]],
    [
      "with two routes of one form",
      api(
        {},
        {
          paths: {
            "/a/{id}": withId,
            "/a/{key}": { get: { ...withId.get, parameters: [{ name: "key", in: "path" }] } },
          },
        },
      ),
      ["warning repeated-route"],
    ],
  ])("%s", async (_, document, expected) => {
    expect(await told(document)).toEqual(expected);
  });

  it.each([
    ["string", "007391", "007391 is read as a number. Put it in quotes."],
    ["string", "1.10", "1.10 is read as a number. Put it in quotes."],
    ["array", "007391", undefined],
  ])("with a YAML example of a %s that is the bare word %s", async (type, word, hint) => {
    const pet = `{properties: {pin: {type: ${type}}}, example: {pin: ${word}}}`;
    const text = `openapi: 3.1.0\ninfo: {title: t, version: "1"}\ncomponents: {schemas: {Pet: ${pet}}}`;
    expect(checkExamples(await loadSource({ name: "api.yaml", text }))).toMatchObject([{ hint }]);
  });

  it("holds a shared example to each schema that it meets", async () => {
    const examples = { one: { $ref: "#/components/examples/One" } };
    const using = (name: string) => json({ schema: { $ref: `#/components/schemas/${name}` }, examples });
    const responses = { 200: using("Count"), 201: using("Count"), 202: using("List"), 203: using("List") };
    const components = { schemas: { Count: COUNT, List: { type: "array" } }, examples: { One: { value: { n: 1 } } } };
    expect(await told(api({ responses }, { components }))).toEqual(["warning wrong-example"]);
  });

  it("names the schema that a fault lies in, and the target that was meant", async () => {
    const report = await check(naming(objectWith({ mate: { $ref: "#/components/schemas/Pets" } })));
    expect(report.findings).toMatchObject([
      { rule: "dangling-ref", schema: "Pet", hint: expect.stringContaining("Pet") },
    ]);
    expect(report.bySchema).toEqual({ Pet: { errors: 1, warnings: 0 } });
  });
});

it.each<[string, object[], string[]]>([
  ["a repeated command", [{ name: "a" }, { name: "a" }], ["error repeated-name"]],
  ["a repeated argument", [{ name: "a", args: [{ name: "-n" }, { name: "-n" }] }], ["error repeated-name"]],
  ["a nameless argument", [{ name: "a", args: [{}] }], ["error broken-part"]],
  ["an enum without values", [{ name: "a", args: [{ name: "-n", type: "enum" }] }], ["warning mtp-enum-values"]],
  [
    "a wrong example",
    [{ name: "a", stdout: { schema: { type: "array" } }, examples: [{ output: "{}" }] }],
    ["warning wrong-example"],
  ],
  ["an abridged example", [{ name: "a", stdout: { schema: { type: "array" } }, examples: [{ output: "[...]" }] }], []],
])("an MTP program with %s", async (_, commands, expected) => {
  expect(await told({ name: "program", commands })).toEqual(expected);
});

it("tells tools without an output schema from those whose schema says nothing", async () => {
  const outputs = {
    none: undefined,
    anyObject: { type: "object", title: "Result", properties: {}, additionalProperties: {} },
    anyRecord: { type: "object", propertyNames: { type: "string" } },
    anyList: { type: "array", items: { $ref: "#" } },
    fields: objectWith({ a: {} }),
    map: { type: "object", additionalProperties: { type: "number" } },
    empty: { type: "object", additionalProperties: false },
  };
  const { overview } = await check({
    tools: Object.entries(outputs).map(([name, outputSchema]) => toolWith({ name, outputSchema })),
  });
  expect(overview).toEqual({
    tools: 7,
    withSchema: 6,
    withoutSchema: ["none"],
    saysNothing: ["anyObject", "anyRecord", "anyList"],
  });
});

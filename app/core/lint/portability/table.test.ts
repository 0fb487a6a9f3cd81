import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fateIn } from "../testing/sdk-clients.ts";
import { objectWith, sourceFrom, toolWith } from "../testing/sources.ts";
import { effectOn } from "./clients.ts";
import { CLIENT_RULES, clientFindings, portabilityOf } from "./table.ts";

const closed = (properties: object, more?: object) =>
  objectWith(properties, { required: Object.keys(properties), additionalProperties: false, ...more });
const taking = (a: unknown, more?: object) => toolWith({ inputSchema: closed({ a }, more) });
const named = (name: string) => ({ ...taking({ type: "string" }), name });
const returning = (a: unknown, more?: object) => ({ ...named("probe"), outputSchema: objectWith({ a }, more) });
const nested = (levels: number): object => (levels === 0 ? { type: "string" } : closed({ a: nested(levels - 1) }));

const tableOf = async (tool: object, protocolVersion = "2025-11-25") =>
  portabilityOf(await sourceFrom({ protocolVersion, tools: [tool] }));

/** Every closed object trips this, which objects to `additionalProperties` itself. */
const ALWAYS = ["nova-root"];

const CASES: [string, object, string[]][] = [
  ["a plain tool", named("probe"), []],
  ["a dot in the name", named("a.b"), ["claude-name", "openai-name", "bedrock-name", "bedrock-agent-name"]],
  ["a digit first", named("1a"), ["gemini-name", "bedrock-agent-name"]],
  ["a name of 60 characters", named("a".repeat(60)), ["cursor-name-length", "gemini-cli-name"]],
  [
    "a name of 65 characters",
    named("a".repeat(65)),
    ["cursor-name-length", "gemini-cli-name", "openai-name", "bedrock-name", "bedrock-agent-name"],
  ],
  ["a colon in the name", named("a:b"), ["claude-name", "openai-name", "bedrock-name", "bedrock-agent-name"]],
  ["an empty description", { ...named("probe"), description: "" }, ["bedrock-description"]],
  [
    "brackets in an argument",
    toolWith({ inputSchema: closed({ "a[]": {} }) }),
    ["claude-argument-name", "gemini-argument-name"],
  ],
  [
    "a root allOf",
    taking({}, { allOf: [{}] }),
    ["claude-root-combinator", "openai-root", "openai-strict-keyword", "vscode-root"],
  ],
  [
    "a root anyOf",
    taking({}, { anyOf: [{}] }),
    ["claude-root-combinator", "claude-strict-shape", "openai-root", "openai-strict-root", "vscode-root"],
  ],
  ["a nested anyOf", taking({ anyOf: [{ type: "string" }, { type: "null" }] }), []],
  ["an open object", taking({ type: "object" }), ["claude-strict-closed", "openai-strict-closed"]],
  ["an optional argument", taking({}, { required: [] }), ["openai-strict-required"]],
  ["an undescribed required name", taking({}, { required: ["a", "b"] }), ["vscode-required"]],
  ["an array without items", taking({ type: "array" }), ["vscode-array-items", "openai-array-items"]],
  ["the same in a tuple", taking({ prefixItems: [{ type: "array" }] }), ["openai-array-items"]],
  ["a choice of required names", taking({ anyOf: [{ required: ["b"] }] }), []],
  ["unique items", taking({ uniqueItems: true }), ["claude-strict-bounds", "vscode-gpt-4"]],
  ["contains", taking({ contains: {} }), ["claude-strict-bounds", "vscode-gpt-4"]],
  ["a URI", taking({ format: "uri" }), ["openai-strict-format", "vscode-gpt-4"]],
  [
    "a bound as text",
    taking({ minimum: "1" }),
    ["claude-meta-schema", "claude-code-meta-schema", "claude-strict-bounds", "vscode-gpt-4"],
  ],
  [
    "a reference alone in an allOf",
    taking({ allOf: [{ $ref: "#/$defs/b" }] }, { $defs: { b: {} } }),
    ["openai-strict-keyword", "copilot-studio-reference"],
  ],
  [
    "the same with another part",
    taking({ allOf: [{ $ref: "#/$defs/b" }, {}] }, { $defs: { b: {} } }),
    ["claude-strict-shape", "openai-strict-keyword", "copilot-studio-reference"],
  ],
  ["the same in a definition", taking({}, { $defs: { list: { type: "array" } } }), ["openai-array-items"]],
  ["one item at least", taking({ minItems: 1 }), ["vscode-gpt-4"]],
  [
    "an exclusive minimum",
    taking({ exclusiveMinimum: 0 }),
    ["claude-strict-bounds", "gemini-keyword", "copilot-studio-exclusive-minimum"],
  ],
  ["a numeric enum", taking({ enum: [1] }), ["gemini-enum", "copilot-studio-changed"]],
  ["an unlisted format", taking({ format: "regex" }), ["claude-strict-format", "openai-strict-format", "vscode-gpt-4"]],
  ["a lookahead", taking({ pattern: "a(?=b)" }), ["claude-strict-pattern", "vscode-gpt-4"]],
  ["an escaped backslash before b", taking({ pattern: "a\\\\b" }), ["vscode-gpt-4"]],
  [
    "a reference",
    taking({ $ref: "#/$defs/b" }, { $defs: { b: {} } }),
    ["claude-code-reference", "copilot-studio-reference"],
  ],
  [
    "recursion",
    taking({ type: "array", items: { $ref: "#" } }),
    ["claude-strict-recursion", "copilot-studio-reference"],
  ],
  [
    "a draft-07 tuple",
    taking({ type: "array", items: [{}] }),
    ["claude-meta-schema", "claude-code-meta-schema", "vscode-rewritten"],
  ],
  [
    "the same, declared",
    taking({ type: "array", items: [{}] }, { $schema: "http://json-schema.org/draft-07/schema#" }),
    ["claude-meta-schema", "vscode-rewritten"],
  ],
  ["an unknown type", taking({ type: "int" }), ["claude-meta-schema", "claude-code-meta-schema", "vscode-meta-schema"]],
  ["ten levels", toolWith({ inputSchema: nested(10) }), []],
  ["eleven levels", toolWith({ inputSchema: nested(11) }), ["openai-strict-size"]],
  ["fields named like keywords", toolWith({ inputSchema: closed({ oneOf: {}, minimum: {} }) }), []],
  ["a tuple in the output", returning({ prefixItems: [{}] }), ["sdk-ts1-tuple", "cursor-draft-07"]],
];

const SDK_CASES: [string, { name: string; [field: string]: unknown }, string[]][] = [
  ["a plain output", returning({ type: "string" }), []],
  ["an array output", { ...named("probe"), outputSchema: { type: "array" } }, ["sdk-object-root"]],
  [
    "a list for properties",
    { ...named("probe"), outputSchema: { type: "object", properties: [] } },
    ["sdk-properties-object", "sdk-ts1-compile", "sdk-ts2-compile", "sdk-python-meta-schema"],
  ],
  ["a null description", { ...named("probe"), description: null }, ["sdk-ts1-field", "sdk-ts2-field"]],
  [
    "an icon without a source",
    { ...named("probe"), icons: [{}] },
    ["sdk-ts1-field", "sdk-ts2-field", "sdk-python-field"],
  ],
  ["a Unicode class", returning({ pattern: "\\p{L}" }), ["sdk-python-pattern"]],
  ["a boolean property", returning(true), ["sdk-boolean-property"]],
  [
    "a dangling reference",
    returning({ $ref: "#/$defs/b" }),
    ["sdk-ts1-compile", "sdk-ts2-compile", "sdk-python-reference"],
  ],
  [
    "a boolean bound",
    returning({ minimum: 0, exclusiveMinimum: true }),
    ["sdk-ts1-compile", "sdk-ts2-compile", "sdk-python-meta-schema"],
  ],
  [
    "a reference to the 2020-12 meta-schema",
    returning({ $ref: "https://json-schema.org/draft/2020-12/schema" }),
    ["sdk-ts1-compile"],
  ],
  ["a bound on no format", returning({ formatMinimum: "a" }), ["sdk-ts1-compile", "sdk-ts2-compile"]],
  ["a needless escape", returning({ pattern: "\\:" }), ["sdk-ts1-compile", "sdk-ts2-compile"]],
  ["draft-04", returning({}, { $schema: "http://json-schema.org/draft-04/schema#" }), ["sdk-ts2-compile"]],
];

it.each([...CASES, ...SDK_CASES])("%s trips just its rules", async (_, tool, expected) => {
  const { rules } = await tableOf(tool);
  expect(Object.keys(rules).sort()).toEqual([...expected, ...ALWAYS].sort());
});

describe.each(["sdk-ts1", "sdk-ts2"] as const)("the column of the real %s", (sdk) => {
  it.each(SDK_CASES)("is right for %s", async (_, tool) => {
    const { tools, rules } = await tableOf(tool);
    const effect = effectOn(sdk, tools[0]?.hits ?? [], rules);
    const promised = effect === "blocks-all" ? "list fails" : effect === "refuses" ? "call fails" : "passes";
    expect(await fateIn(sdk, tool, { content: [], structuredContent: {} })).toBe(promised);
  });
});

it("follows the revision, and counts the tools", async () => {
  const tool = { ...taking({ type: "number", "x-mcp-header": "A" }), outputSchema: { type: "array" } };
  expect(Object.keys((await tableOf(tool, "2026-07-28")).rules)).toEqual(["sdk-ts2-header", ...ALWAYS]);
  const { tools } = portabilityOf(
    await sourceFrom({ tools: Array.from({ length: 140 }, (_, index) => named(`t${index}`)) }),
  );
  expect(tools.filter(({ hits }) => hits.some(({ rule }) => rule === "vscode-tool-count")).map(({ id }) => id)).toEqual(
    ["t128"],
  );
});

it("makes only a known refusal an error for the client that is asked about", async () => {
  const table = await tableOf(taking({ enum: [1], const: 1 }));
  expect(clientFindings(table, "gemini")).toMatchObject([
    { rule: "gemini-enum", severity: "error", schemaPointer: "/tools/0/inputSchema/properties/a" },
    { rule: "gemini-keyword", severity: "warning" },
  ]);
  expect(clientFindings(table, "copilot-studio")).toMatchObject([{ severity: "warning" }]);
  expect(clientFindings(table, "openai")).toEqual([]);
});

it("names the version of a client, where only one refuses", async () => {
  const table = await tableOf({ ...named("probe"), outputSchema: { type: "array" } });
  expect(clientFindings(table, "sdk-python")).toMatchObject([
    { message: expect.stringMatching(/^Python SDK 2 fails/) },
  ]);
});

it("has every rule in the manual, with its link", () => {
  const manual = readFileSync(new URL("../../../../docs/clients.md", import.meta.url), "utf8");
  expect(CLIENT_RULES.filter(({ id, link }) => !manual.includes(`[\`${id}\`](${link})`)).map(({ id }) => id)).toEqual(
    [],
  );
});

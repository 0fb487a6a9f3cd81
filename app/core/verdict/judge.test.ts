import { describe, expect, test } from "vitest";
import { viewOfSchema } from "../schema/standalone.ts";
import { object, returning } from "../sources/testing/load.ts";
import { borrowedContract } from "./contract.ts";
import { judgeReply } from "./judge.ts";
import { judge, judgeAgainst, pointersOf, rulesOf, toolWith } from "./testing/judge.ts";

const [text, count] = [{ type: "string" }, { type: "integer" }];
const N = object({ n: count });
const summary = (judgement) => [judgement.outcome, ...rulesOf(judgement)].join(" ");

describe("numbers are compared digit for digit", () => {
  test.each([
    ['{"maximum":9007199254740992}', "9007199254740993", "invalid"],
    ['{"maximum":9007199254740993}', "9007199254740993", "valid"],
    ['{"exclusiveMinimum":0.1}', "0.10000000000000000001", "valid"],
    ['{"const":9007199254740993}', "9007199254740992", "invalid"],
    ['{"enum":[[9007199254740993]]}', "[9007199254740993]", "valid"],
    ['{"multipleOf":2}', "9007199254740993", "invalid"],
    ['{"multipleOf":0.01}', "19.99", "valid"],
    ['{"uniqueItems":true}', "[9007199254740993,9007199254740992]", "valid"],
    ['{"type":"integer"}', "9007199254740993.5", "invalid"],
    ['{"type":"object"}', "9007199254740993", "invalid"],
    ['{"required":["a"],"minProperties":1}', "9007199254740993", "valid"],
    ['{"required":["a"]}', '{"b":9007199254740993}', "invalid"],
  ])("%s with %s is %s", async (schema, value, outcome) => {
    expect((await judge(`{"name":"t","outputSchema":${schema}}`, { kind: "pasted" }, value)).outcome).toBe(outcome);
  });
});

describe("notes on a valid reply", () => {
  test.each([
    [N, '{"n":9007199254740993}', "unsafe-integer", ["/n"]],
    [
      { items: N },
      [
        { n: 1, token: "" },
        { n: 1, debug: { a: 1 } },
      ],
      "undeclared-field",
      ["/0/token", "/1/debug"],
    ],
    [{ anyOf: [object({ a: N }), text] }, { a: { n: 1, z: 1 } }, "undeclared-field", ["/a/z"]],
    [{ additionalProperties: N }, { key: { n: 1, z: 1 } }, "undeclared-field", ["/key/z"]],
  ])("%j with %j", async (schema, value, rule, dataPointers) => {
    expect(await judgeAgainst(schema, value)).toMatchObject({ outcome: "valid", findings: [{ rule, dataPointers }] });
  });

  test.each([
    [{ type: "object" }, { a: 1 }],
    [
      { ...N, additionalProperties: text },
      { n: 1, a: "" },
    ],
    [
      { allOf: [N, object({ a: text })], patternProperties: { "^x-": true } },
      { n: 1, a: "", "x-b": 1 },
    ],
    [N, '{"n":10000000000000000000}'],
  ])("none for %j with %j", async (schema, value) => {
    expect(summary(await judgeAgainst(schema, value))).toBe("valid");
  });
});

test("formats are asserted unless they are turned off, and unknown ones never", async () => {
  const outcomes = [
    ["email", "assert"],
    ["email", "ignore"],
    ["uint64", "assert"],
  ].map(([format, mode]) => judgeAgainst({ format }, '"x"', mode));
  expect((await Promise.all(outcomes)).map(summary)).toEqual(["invalid wrong-format", "valid", "valid"]);
});

test.each([
  [{ anyOf: [{ $ref: "#" }] }, "1", /without end/],
  [{}, `${"[".repeat(1100)}${"]".repeat(1100)}`, /nested over 1000/],
  [{ properties: { unused: { $ref: "#/$defs/Gone" } } }, "{}", /schema is broken/],
])("what cannot be checked is unchecked: %j", async (schema, value, reason) => {
  expect(await judgeAgainst(schema, value)).toMatchObject({
    outcome: "unchecked",
    reason: expect.stringMatching(reason),
    noSchema: undefined,
  });
});

describe("MCP", () => {
  const block = (value) => [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }];
  const right = { content: [{ type: "text", text: "One." }], structuredContent: { n: 1 } };
  test.each([
    ["2025-11-25", { result: right }, "valid"],
    ["2025-11-25", { result: { ...right, content: block("One.") } }, "valid"],
    ["2025-11-25", { result: { ...right, content: block('{ "n": 1.0 }') } }, "valid"],
    ["2025-11-25", { result: { ...right, content: block({ n: 2 }) } }, "valid text-disagrees"],
    ["2025-11-25", { result: { content: block({ n: 1 }) } }, "invalid missing-structured-content"],
    ["2025-03-26", { result: { content: block({ n: 1 }) } }, "unchecked"],
    ["2025-11-25", { result: { structuredContent: { n: 1 } } }, "invalid wrong-envelope"],
    ["2025-11-25", { result: { ...right, isError: "no" } }, "invalid wrong-envelope"],
    ["2025-11-25", { result: { ...right, content: [{ type: "json", json: {} }] } }, "invalid wrong-envelope"],
    [
      "2025-03-26",
      { result: { ...right, content: [{ type: "resource_link", uri: "a:b", name: "" }] } },
      "invalid wrong-envelope",
    ],
    ["2025-06-18", { result: { ...right, content: [{ type: "resource_link", uri: "a:b", name: "" }] } }, "valid"],
    ["2025-11-25", { result: { content: [], structuredContent: [] } }, "invalid wrong-envelope"],
    ["2026-07-28", { result: { resultType: "complete", content: [], structuredContent: [] } }, "invalid wrong-type"],
    ["2026-07-28", { result: right }, "invalid wrong-envelope"],
    ["2025-11-25", { result: null }, "invalid wrong-envelope"],
    ["2025-11-25", { result: { content: block("No."), structuredContent: {}, isError: true } }, "tool-error"],
    ["2025-11-25", { error: { code: -32602, message: "No." } }, "tool-error"],
  ])("%s %j is %s", async (protocol, message, expected) => {
    expect(
      summary(await judge(toolWith(N, protocol), { kind: "mcp", protocol }, { jsonrpc: "2.0", id: 1, ...message })),
    ).toBe(expected);
  });

  test.each([
    [{ n: "" }],
    [{ content: [], structuredContent: { n: "" } }],
    [{ jsonrpc: "2.0", result: { content: [], structuredContent: { n: "" } } }],
  ])("a pasted reply may be %j", async (pasted) => expect(pointersOf(await judgeAgainst(N, pasted))).toEqual([["/n"]]));

  test("a pasted value may have a content field of its own", async () => {
    expect(summary(await judgeAgainst(object({ content: { type: "array" } }), { content: block("") }))).toBe("valid");
  });
});

describe("HTTP", () => {
  const api = (responses) => ({ openapi: "3.2.0", paths: { "/x": { get: { responses } } } });
  const as = (mediaType, media) => ({ 200: { content: { [mediaType]: media } } });
  const head = (status, mediaType, ...headers) => ({
    kind: "http",
    status,
    statusText: "",
    headers: [...(mediaType ? [["Content-Type", mediaType]] : []), ...headers],
  });
  const json = as("application/json", { schema: N });
  const event = object({ data: { ...text, contentMediaType: "application/json", contentSchema: N } });

  test.each([
    [json, 200, "application/json; charset=utf-8", '{"n":1}', "valid"],
    [json, 200, "application/json", "", "invalid not-json"],
    [json, 200, "text/html", "<p>", "invalid undocumented-media-type"],
    [json, 404, "application/json", "{}", "invalid undocumented-status"],
    [{ "4XX": json[200] }, 404, "application/json", '{"n":1}', "valid"],
    [{ 204: {} }, 204, undefined, "", "valid"],
    [{ 200: {} }, 200, "application/json", "{}", "unchecked"],
    [as("text/plain", { schema: { ...text, maxLength: 2 } }), 200, "text/plain", "123", "invalid wrong-size"],
    [as("image/*", { schema: { ...text, format: "binary" } }), 200, "image/png", "\0", "valid"],
    [as("application/xml", { schema: N }), 200, "application/xml", "<n/>", "unchecked"],
    [as("application/jsonl", { itemSchema: N }), 200, "application/jsonl", '{"n":1}\r\n\n{"n":2}', "valid"],
    [
      as("application/x-ndjson", { schema: N }),
      200,
      "application/x-ndjson",
      '{"n":1}\noops\n{}',
      "invalid not-json missing-field",
    ],
    [as("text/event-stream", { schema: N }), 200, "text/event-stream", 'data: {"n":1}\n\ndata: [DONE]', "valid"],
    [
      as("text/event-stream", { schema: N }),
      200,
      "text/event-stream",
      ': hi\n\ndata: {"n":""}\n\n',
      "invalid wrong-type",
    ],
    [as("text/event-stream", { itemSchema: event }), 200, "text/event-stream", 'data: {"n":1}\n\n', "valid"],
    [as("text/event-stream", { itemSchema: event }), 200, "text/event-stream", "data: {}\n\n", "invalid wrong-content"],
  ])("%j answered with %s %s %j is %s", async (responses, status, mediaType, body, expected) => {
    expect(summary(await judge(api(responses), head(status, mediaType), body))).toBe(expected);
  });

  test.each([
    [[["x-left", "3"]], "valid"],
    [[["x-left", "many"]], "invalid wrong-header"],
    [[], "invalid wrong-header"],
  ])("headers %j are %s", async (headers, expected) => {
    const responses = { 204: { headers: { "X-Left": { required: true, schema: count } } } };
    expect(summary(await judge(api(responses), head(204, undefined, ...headers), ""))).toBe(expected);
  });

  test("a broken part spoils only the replies that reach it", async () => {
    const description = returning({ properties: { a: { $ref: "#/nowhere" }, n: count } });
    const outcomes = await Promise.all(
      [{ n: 1 }, { n: "" }, { a: 1 }].map((value) => judge(description, { kind: "pasted" }, value)),
    );
    expect(outcomes.map(({ outcome }) => outcome)).toEqual(["valid", "invalid", "unchecked"]);
  });
});

describe("MTP", () => {
  test.each([
    [{ contentType: "application/json", schema: N }, 0, '{"n":1}\n', "valid"],
    [{ schema: N }, 0, 'Loading\n{"n":1}', "invalid not-json"],
    [{ contentType: "application/x-ndjson", schema: N }, 0, '{"n":1}\n{"n":""}', "invalid wrong-type"],
    [{ contentType: "application/json" }, 0, "oops", "invalid not-json"],
    [undefined, 0, "words", "unchecked"],
    [{ schema: N }, 3, "", "tool-error"],
  ])("%j with exit %s and %j is %s", async (stdout, exitCode, body, expected) => {
    expect(
      summary(await judge({ commands: [{ name: "c", stdout }] }, { kind: "mtp", exitCode, stderr: "" }, body)),
    ).toBe(expected);
  });
});

test("no reply at all is failed, with the runner's reason", async () => {
  const findings = [{ rule: "timeout", severity: "error", message: "Too slow." }];
  expect(await judge(toolWith(N), { kind: "failed", findings }, "")).toMatchObject({
    outcome: "failed",
    reason: "Too slow.",
  });
});

test.each([
  [N, [{ n: 1 }, { n: "2" }], "invalid wrong-type"],
  [N, [{ n: 1 }, { n: 2 }], "valid"],
  [{ type: "array", items: N }, [{ n: 1 }, { n: 2 }], "valid"],
  [{ type: "array", items: N }, [{ n: 1 }], "valid"],
])("a mapped tool's text blocks are all read: %j with %j", (schema, items, expected) => {
  const content = items.map((item) => ({ type: "text", text: JSON.stringify(item) }));
  const contract = borrowedContract("probe", viewOfSchema(schema));
  expect(summary(judgeReply(contract, { kind: "pasted" }, JSON.stringify({ content }), { formats: "assert" }))).toBe(
    expected,
  );
});

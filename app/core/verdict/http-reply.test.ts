import { describe, expect, test } from "vitest";
import { load, object, ref, returning } from "../sources/testing/load.ts";
import { contractFor } from "./contract.ts";
import { decodeReply } from "./decode.ts";
import { judgeReply } from "./judge.ts";
import { judge, rulesOf } from "./testing/judge.ts";

const text = { type: "string" };
const answering = (response, more = {}) => ({
  openapi: "3.2.0",
  paths: { "/x": { get: { responses: { 200: response } } } },
  ...more,
});
const summary = (judgement) => [judgement.outcome, ...rulesOf(judgement)].join(" ");

async function sent(content, mediaType, body, encoding = "utf8") {
  const raw = { kind: "http", status: 200, statusText: "", headers: mediaType ? [["Content-Type", mediaType]] : [] };
  const { head, text } = decodeReply(raw, Buffer.from(body, encoding));
  const contract = contractFor(await load(answering({ content })), { tool: "GET /x" }, head);
  return summary(judgeReply(contract, head, text, { formats: "assert" }));
}

describe("bytes", () => {
  const content = {
    "text/plain": { schema: { type: "string", enum: ["Zürich", "€"] } },
    "application/json": { schema: { type: "object" } },
    "image/png": { schema: text },
  };
  test.each([
    ["text/plain; charset=ISO-8859-1", "Zürich", "latin1", "valid"],
    ['text/plain;charset="windows-1252"', "\x80", "latin1", "valid"],
    ["text/plain; charset=utf-16le", "Zürich", "utf16le", "valid"],
    ["text/plain; charset=nonsense", "Zürich", "utf8", "valid"],
    ["text/plain; charset=utf-8", "Zürich", "latin1", "invalid not-listed wrong-encoding"],
    ["application/json", '{"c":"Zürich"}', "latin1", "invalid wrong-encoding"],
    ["application/json; charset=iso-8859-1", '{"c":"Zürich"}', "latin1", "invalid wrong-encoding"],
    ["application/json; charset=iso-8859-1", '{"c":"Zürich"}', "utf8", "valid"],
    ["application/json", '{"c":"\ufffd"}', "utf8", "valid"],
    ["image/png", "\x89PNG\xff", "latin1", "valid"],
    [undefined, "{}", "utf8", "valid no-media-type"],
  ])("%s with %j in %s", async (mediaType, body, encoding, expected) => {
    expect(await sent(content, mediaType, body, encoding)).toBe(expected);
  });
});

test.each([
  ["application/json; charset=utf-8; V=2", { b: "" }, "valid"],
  ['application/json;v="1"', { a: "" }, "valid"],
  ["application/json", { c: "" }, "valid"],
  ["application/json; v=3", { c: "" }, "valid"],
  ["application/xml+json; v=3", { a: "" }, "valid media-type-parameters"],
])("the parameters of %s choose its content", async (mediaType, value, expected) => {
  const content = {
    "application/json; v=1": { schema: object({ a: text }) },
    "application/json; v=2": { schema: object({ b: text }) },
    "application/json": { schema: object({ c: text }) },
    "application/xml+json; v=1": { schema: object({ a: text }) },
  };
  expect(await sent(content, mediaType, JSON.stringify(value))).toBe(expected);
});

test.each([
  ['{"n":""}', "valid"],
  ['{"n":1}', "invalid wrong-type"],
  ['{"n":""}\n{"n":""}', "invalid wrong-size"],
])("schema and itemSchema both hold: %j", async (body, expected) => {
  const content = { "application/jsonl": { schema: { type: "array", maxItems: 1 }, itemSchema: object({ n: text }) } };
  expect(await sent(content, "application/jsonl", body)).toBe(expected);
});

test.each([
  [{ pin: { ...text, writeOnly: true } }, { pin: "1" }, "valid write-only-field"],
  [{ n: { type: "integer", format: "int32" } }, { n: -(2 ** 31) }, "valid"],
  [{ n: { type: "integer", format: "int32" } }, { n: 2 ** 31 }, "valid format-overflow"],
  [{ n: { type: "integer", format: "uint64" } }, { n: -1 }, "valid format-overflow"],
  [{ n: { type: "integer", format: "int64" } }, '{"n":9223372036854775807}', "valid unsafe-integer"],
  [{ id: text }, { message: "gone", errors: [] }, "valid no-declared-field"],
  [{ id: text }, {}, "valid"],
  [{ port: { ...text, format: "int-or-string" } }, { port: 80 }, "valid"],
])("the fields %j with %j", async (properties, value, expected) => {
  expect(summary(await judge(returning({ properties }), { kind: "pasted" }, value))).toBe(expected);
});

describe("what authors write", () => {
  const Topic = object({ name: text });
  const components = { schemas: { Topic } };
  const schemaOf = (schema) => ({ content: { "application/json": { schema } } });
  const $self = "https://example.com/apis/main";

  test.each([
    ["a schema in a response's place", answering(ref("Topic"), { components })],
    [
      "a reference for all the fields",
      answering(schemaOf({ properties: { $ref: "#/x-fields" } }), { "x-fields": Topic.properties }),
    ],
    [
      "a reference through $self",
      answering(schemaOf({ $ref: `${$self}#/components/schemas/Topic` }), { components, $self }),
    ],
    ["a relative one", answering(schemaOf({ $ref: "main#/components/schemas/Topic" }), { components, $self })],
    ["a neighbour of $self", answering(schemaOf({ $ref: "https://example.com/apis/topic.json" }), { $self })],
    [
      "an operation beside a path item's reference",
      {
        openapi: "3.1.0",
        paths: { "/x": { $ref: "#/x-item", get: { responses: { 200: schemaOf(Topic) } } } },
        "x-item": { post: {} },
      },
    ],
  ])("%s", async (_, description) => {
    const head = { kind: "pasted" };
    const contract = contractFor(await load(description, { "topic.json": Topic }), { tool: "GET /x" }, head);
    const outcomes = ['{"name":""}', '{"name":7}'].map(
      (body) => judgeReply(contract, head, body, { formats: "assert" }).outcome,
    );
    expect(outcomes).toEqual(["valid", "invalid"]);
  });

  test.each(["[01, 1.10, True]", "\n  - 01 # one\n  - 1.10\n  - True"])(
    "a YAML enum of strings keeps its spelling: %j",
    async (list) => {
      const yaml = `${"openapi: 3.0.3\npaths: {/x: {get: {responses: {200: {$ref: '#/x-v'}}}}}"}\nx-v:\n type: string\n enum: ${list}`;
      const outcomes = ["01", "1.10", "True", "1"].map(
        async (word) => (await judge(yaml, { kind: "pasted", mediaType: "text/plain" }, word)).outcome,
      );
      expect(await Promise.all(outcomes)).toEqual(["valid", "valid", "valid", "invalid"]);
    },
  );
});

import { expect, test } from "vitest";
import { contractOfMapping } from "../export/mapping.ts";
import { samplesOfReply } from "../infer/samples.ts";
import { load, object, ref, returning } from "../sources/testing/load.ts";
import { judgeReply } from "./judge.ts";
import { judge, judgeAgainst, pointersOf } from "./testing/judge.ts";

const item = object({ id: { type: "integer" } });
const blocks = (...values) => values.map((value) => ({ type: "text", text: JSON.stringify(value) }));

test.each([
  ["a result with an extra key", { content: blocks({ id: 1 }), structuredContent: { id: 1 }, traceId: "a" }, { id: 1 }],
  ["a reply of another version", { jsonrpc: "1.0", result: { content: [], structuredContent: { id: 1 } } }, { id: 1 }],
  ["an empty page of records", { content: [], total: 0 }],
  ["records with a type", { content: [{ type: "book" }], total: 1 }],
  ["rich text", { type: "paragraph", content: [{ type: "text", text: "a" }] }],
])("the verdict and inference read the same value in %s", async (_, pasted, value = pasted) => {
  expect((await judgeAgainst({ type: "object" }, pasted)).value).toEqual(value);
  expect(samplesOfReply({ kind: "pasted" }, JSON.stringify(pasted))).toEqual([value]);
});

test.each([
  ["text/event-stream", 'data: {"id":1}\n\n: ping\n\ndata: {"id":2}\n\ndata: [DONE]\n\n'],
  ["application/jsonl", '\uFEFF{"id":1}\r\n\r\n{"id":2}\r\n'],
  ["application/json-seq", '\u001e{"id":\n1}\n\u001e{"id":2}\n'],
])("the verdict and inference read the same items in %s", async (mediaType, text) => {
  const responses = { 200: { content: { [mediaType]: { schema: item } } } };
  const head = { kind: "http", status: 200, headers: [["content-type", mediaType]] };
  const items = [{ id: 1 }, { id: 2 }];
  const judged = await judge({ openapi: "3.0.3", paths: { "/x": { get: { responses } } } }, head, text);
  expect(judged).toMatchObject({ outcome: "valid", value: items });
  expect(samplesOfReply(head, text)).toEqual(items);
});

test.each([
  ["Item", 2, []],
  ["List", 2, []],
  ["Item", "2", [["/1/id"]]],
  ["List", "2", [["/1/id"]]],
])("several text blocks are one list: mapped to %s, with the second id %j", async (target, id, pointers) => {
  const source = await load(returning({}, { Item: item, List: { type: "array", items: ref("Item") } }));
  const head = { kind: "mcp", protocol: "2025-11-25" };
  const text = JSON.stringify({ jsonrpc: "2.0", id: 1, result: { content: blocks({ id: 1 }, { id }) } });
  const judged = judgeReply(contractOfMapping(source, "tool", [target]), head, text, { formats: "assert" });
  expect(pointersOf(judged)).toEqual(pointers);
  expect(judged.value).toEqual([{ id: 1 }, { id }]);
  expect(samplesOfReply(head, text)).toEqual([judged.value]);
});

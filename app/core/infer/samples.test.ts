import { expect, test } from "vitest";
import { fateIn } from "../lint/testing/sdk-clients.ts";
import type { ReplyHead } from "../verdict/model.ts";
import { inferOutputSchema, inferSchema } from "./infer.ts";
import { samplesOfReply } from "./samples.ts";

const mcp = (...texts: string[]) =>
  JSON.stringify({ jsonrpc: "2.0", id: 1, result: { content: texts.map((text) => ({ type: "text", text })) } });
const MCP = { kind: "mcp" } as ReplyHead;
const http = (type: string) => ({ kind: "http", status: 200, headers: [["content-type", type]] }) as ReplyHead;

test.each<[string, ReplyHead, string, unknown[]]>([
  ["a number", MCP, mcp("42"), [42]],
  ["a flag", MCP, mcp("true"), [true]],
  ["one block for each item", MCP, mcp("1", "2"), [[1, 2]]],
  ["JSON beside prose", MCP, mcp("Found:", "2", '{"a":1}'), [{ a: 1 }]],
  ["prose", MCP, mcp("Done."), []],
  ["events", http("text/event-stream"), 'data: {"a":1}\n\ndata: {"b":2}\n\ndata: [DONE]\n\n', [{ a: 1 }, { b: 2 }]],
  ["decimals in text", http("application/json"), '{"v":"1.0, \\"2.0]","n":1}', [{ v: '1.0, "2.0]', n: 1 }]],
])("samples of %s", (_, head, text, expected) => expect(samplesOfReply(head, text)).toEqual(expected));

test.each<[ReplyHead, string]>([
  [http("application/json"), '{"price": 10.0, "count": 10}'],
  [http("text/event-stream"), ': say "\ndata: {"price":10.00,"count":10}\n\n'],
  [MCP, mcp('{"price": 10.0, "count": 10}')],
  [MCP, '{"content":[],"structuredContent":{"count":10,"price":-0.0}}'],
])("10.0 is a number and 10 an integer: %j %s", (head, text) => {
  expect(inferSchema(samplesOfReply(head, text)).properties).toEqual({
    price: { type: "number" },
    count: { type: "integer" },
  });
});

test.each([[[[{ a: null }]]], [[42, "a"]], [[null]], [[{ a: 1 }, [1]]], [[{ a: null }]]])(
  "both SDK clients list the output schema inferred from %j, and accept the samples",
  async (samples) => {
    const { schema, isWrapped } = inferOutputSchema(samples);
    const tool = { name: "t", inputSchema: { type: "object" }, outputSchema: schema };
    for (const sample of samples) {
      const result = { content: [], structuredContent: isWrapped ? { result: sample } : sample };
      expect([await fateIn("sdk-ts1", tool, result), await fateIn("sdk-ts2", tool, result)]).toEqual([
        "passes",
        "passes",
      ]);
    }
  },
);

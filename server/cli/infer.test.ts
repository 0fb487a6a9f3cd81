import { expect, test } from "vitest";
import { exchangeLine, headerLine } from "../../app/core/evidence/recording-lines.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const said = (text: string, more = {}) => ({ content: [{ type: "text", text }], ...more });

test("samples come from values, lines and MCP results, and errors are left out", async () => {
  const cwd = folderWith({
    "value.json": { id: 1, content: "prose" },
    "lines.jsonl": '{"id":2}\r\n\r\n{"id":3}\n',
    "text.json": { jsonrpc: "2.0", id: 1, result: said('{"id":4}') },
    "structured.json": said("", { structuredContent: { id: 5 } }),
    "error.json": said('{"error":1}', { isError: true }),
  });
  const { json, stderr } = await outshape(
    ["infer", "value.json", "lines.jsonl", "text.json", "structured.json", "error.json"],
    { cwd },
  );
  expect([Object.keys(json().properties), json().required]).toEqual([["id", "content"], ["id"]]);
  expect(stderr).toMatch(/5 samples.*Left out 1 reply/);
});

test("a saved MCP event stream gives an output schema with an object root", async () => {
  const events = [
    { jsonrpc: "2.0", method: "notifications/progress", params: { progress: 1 } },
    { jsonrpc: "2.0", id: 1, result: said('[{"id":4}]') },
  ];
  const stdin = events.map((event) => `event: message\r\ndata: ${JSON.stringify(event)}\r\n\r\n`).join("");
  expect((await outshape(["infer", "-", "--json"], { stdin })).json()).toMatchObject({
    schema: { type: "object", properties: { result: { type: "array" } }, required: ["result"] },
    samples: 1,
    wrapped: true,
  });
});

test("a recording of an HTTP API gives the successes of one operation", async () => {
  const line = (toolId: string, status: number, text: string) =>
    exchangeLine({
      time: 1,
      toolId,
      head: { kind: "http", status, headers: [] },
      body: new TextEncoder().encode(text),
    });
  const lines = [headerLine(1, "api"), line("list", 200, "[1.0]"), line("list", 404, "{}"), line("get", 200, "{}")];
  const cwd = folderWith({ "calls.jsonl": `${lines.join("\n")}\n` });
  expect((await outshape(["infer", "calls.jsonl"], { cwd })).stderr).toContain("Choose one with --tool");
  expect((await outshape(["infer", "calls.jsonl", "--tool", "list", "--json"], { cwd })).json()).toMatchObject({
    schema: { type: "array", items: { type: "number" } },
    skipped: 1,
  });
});

test.each([
  ['{\n"a": }', "-: Line 2, column 6"],
  ['{"a":1}\n{"a"', "-: Line 2 is not JSON"],
])("broken input is placed: %j", async (stdin, message) => {
  const { code, stderr } = await outshape(["infer", "-"], { stdin });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

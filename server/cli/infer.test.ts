import { expect, test } from "vitest";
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

test.each([
  ['{\n"a": }', "-: Line 2, column 6"],
  ['{"a":1}\n{"a"', "-: Line 2 is not JSON"],
])("broken input is placed: %j", async (stdin, message) => {
  const { code, stderr } = await outshape(["infer", "-"], { stdin });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

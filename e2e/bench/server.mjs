// The MCP server that both sides talk to. It uses no SDK, so that its own start-up hides no difference between them.
import { createInterface } from "node:readline";

/** The reply comes to 10 MB, just under the 10 MiB at which Inspector drops the connection. */
const LARGE_ROWS = 80_000;

const row = {
  type: "object",
  properties: {
    id: { type: "integer" },
    name: { type: "string" },
    owner: { type: "string" },
    updated: { type: "string", format: "date-time" },
    labels: { type: "array", items: { type: "string" } },
  },
  required: ["id", "name", "owner", "updated", "labels"],
};

/** With a number as its argument, it has that many small tools instead. */
const count = Number(process.argv[2]);
const names = count ? Array.from({ length: count }, (_, index) => `rows_${index}`) : ["few_rows", "many_rows"];

const tools = names.map((name) => ({
  name,
  annotations: { readOnlyHint: true },
  inputSchema: { type: "object", properties: {} },
  outputSchema: { type: "object", properties: { rows: { type: "array", items: row } }, required: ["rows"] },
}));

function callTool({ name }) {
  const rows = Array.from({ length: name === "many_rows" ? LARGE_ROWS : 3 }, (_, id) => ({
    id,
    name: `repository-${id}`,
    owner: `organisation-${id % 97}`,
    updated: "2026-01-02T03:04:05Z",
    labels: ["public", "active"],
  }));
  return { content: [{ type: "text", text: `Found ${rows.length} rows.` }], structuredContent: { rows } };
}

const methods = new Map([
  [
    "initialize",
    () => ({ protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "rows", version: "1" } }),
  ],
  ["ping", () => ({})],
  ["tools/list", () => ({ tools })],
  ["tools/call", callTool],
]);

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const handler = methods.get(method);
  const answer = handler ? { result: handler(params) } : { error: { code: -32601, message: "Method not found" } };
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer })}\n`);
});

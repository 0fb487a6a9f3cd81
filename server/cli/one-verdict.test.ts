import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRecording } from "../../app/core/mcp/recording.ts";
import { ENTRY } from "../../e2e/support/launch.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const say = (text) => `{"type":"text","text":"${text}"}`;
const result = (value, block = say("Done.")) => `"result":{"content":[${block}],"structuredContent":${value}}`;

/** The members of each reply after its id. The server writes them as ISO-8859-1. */
const REPLIES = {
  right: [result('{"n":1}'), "valid"],
  wrongType: [result('{"n":"1"}'), "invalid"],
  repeatsMethod: [`"method":"tools/call",${result('{"n":1}')}`, "invalid"],
  nullAnnotations: [result('{"n":1}', '{"type":"text","text":"","annotations":null}'), "invalid"],
  notUtf8: [result('{"n":1}', say("Zürich")), "invalid"],
  toolError: [`"result":{"content":[${say("No.")}],"isError":true}`, "tool-error"],
};

const SERVER = `
const replies = ${JSON.stringify(REPLIES)};
const outputSchema = { type: "object", properties: { n: { type: "integer" } } };
const tools = Object.keys(replies).map((name) => ({ name, inputSchema: { type: "object" }, outputSchema }));
const results = {
  initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
  "tools/list": { tools },
};
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const other = results[method] ? '"result":' + JSON.stringify(results[method]) : '"error":{"code":-32601,"message":"No"}';
  const members = method === "tools/call" ? replies[params.name][0] : other;
  if (id !== undefined) process.stdout.write('{"jsonrpc":"2.0","id":' + JSON.stringify(id) + "," + members + "}\\n", "latin1");
});`;

const names = Object.keys(REPLIES);
const expected = Object.values(REPLIES).map(([, outcome]) => outcome);
const command = [process.execPath, "server.cjs"];

async function watched(cwd) {
  const watch = spawn(process.execPath, [ENTRY, "watch", "--record", "calls.jsonl", "--", ...command], { cwd });
  const requests = [["initialize"], ["tools/list"], ...names.map((name) => ["tools/call", { name }])];
  for (const [id, [method, params]] of requests.entries()) {
    watch.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    await once(watch.stdout, "data");
  }
  watch.stdin.end();
  await once(watch, "close");
  return readRecording(readFileSync(join(cwd, "calls.jsonl"), "utf8")).calls.map(({ outcome }) => outcome);
}

test("call, test and watch give each reply one verdict", async () => {
  const calls = names.map((name) => ({ name, source: "s", tool: name }));
  const cwd = folderWith({ "server.cjs": SERVER, "outshape.json": { version: 1, sources: { s: { command } }, calls } });
  const called = [];
  for (const name of names)
    called.push((await outshape(["call", "--json", "--tool", name, "--", ...command], { cwd })).json());
  const tested = (await outshape(["test", "--json"], { cwd })).json().results;
  const outcomes = (results) => results.map(({ outcome }) => outcome);
  expect({ call: outcomes(called), test: outcomes(tested), watch: await watched(cwd) }).toEqual({
    call: expected,
    test: expected,
    watch: expected,
  });
}, 60_000);

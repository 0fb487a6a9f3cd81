import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ENTRY } from "../../support/launch.ts";
import { type Figures, MCP_SERVER, REPORT_MEMORY } from "../setting.ts";
import { dangling, description, ROWS_SCHEMA, range, recording, rows, toolList, write, writeSplit } from "./inputs.ts";
import type { Job } from "./job.ts";

function run(args: string[], exitCode: number, input?: string): Figures {
  const started = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ["--require", REPORT_MEMORY, ENTRY, ...args], {
    input,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
    maxBuffer: 2 ** 30,
  });
  const time = performance.now() - started;
  if (status !== exitCode) throw new Error(`Exit code ${status}, not ${exitCode}: ${stderr.subarray(0, 500)}`);
  return { time, heap: Number.parseInt(String(output[3]), 10) };
}

type Arguments = (folder: string, size: number) => string[];

const command = (id: string, size: number, unit: string, words: Arguments, exitCode = 0): Job => ({
  id,
  size,
  unit,
  prepare(folder, size) {
    const args = words(folder, size);
    return async () => run(args, exitCode);
  },
});

const api = (folder: string, size: number, name = "api.json") => write(folder, name, description(size));
const tools = (folder: string, size: number) => write(folder, "tools.json", toolList(size));

const validate = (faulty: boolean): Arguments => {
  return (folder, size) => {
    const reply = write(folder, "reply.json", rows(size, faulty));
    return ["validate", write(folder, "schema.json", ROWS_SCHEMA), "--response", reply];
  };
};

function savedCalls(folder: string, size: number): string[] {
  const calls = range(size).map((index) => ({ name: `Call ${index}`, source: "rows", tool: "few_rows" }));
  return ["test", write(folder, "outshape.json", { version: 1, sources: { rows: { command: MCP_SERVER } }, calls })];
}

const watch: Job = {
  id: "watch",
  size: 1000,
  unit: "calls",
  prepare(folder, size) {
    const call = { method: "tools/call", params: { name: "few_rows" } };
    const requests = [{ method: "initialize" }, { method: "tools/list" }, ...range(size).map(() => call)];
    const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`).join("");
    return async () => run(["watch", "--record", join(folder, "calls.jsonl"), "--", ...MCP_SERVER], 0, input);
  },
};

const changed = (folder: string, size: number) => write(folder, "changed.json", description(size, true));

const withReplies =
  (name: string): Arguments =>
  (folder, size) => [name, api(folder, 100), "--replies", write(folder, "calls.jsonl", recording(size, 100))];

export const COMMANDS: Job[] = [
  command("list", 1000, "operations", (folder, size) => ["list", api(folder, size)]),
  command("list-yaml", 1000, "operations", (folder, size) => ["list", api(folder, size, "api.yaml")]),
  command("list-files", 300, "files", (folder, size) => ["list", writeSplit(folder, size)]),
  command("validate", 80_000, "rows", validate(false)),
  command("validate-faulty", 80_000, "rows", validate(true), 1),
  command("check", 1000, "operations", (folder, size) => ["check", api(folder, size)]),
  command("check-mcp", 1000, "tools", (folder, size) => ["check", tools(folder, size)]),
  command("extract", 1000, "schemas", (folder, size) => ["extract", api(folder, size), "--out", join(folder, "out")]),
  command("types", 1000, "operations", (folder, size) => ["types", api(folder, size)]),
  command("diff", 1000, "operations", (folder, size) => ["diff", api(folder, size), changed(folder, size)], 1),
  command("infer", 80_000, "rows", (folder, size) => ["infer", write(folder, "reply.json", rows(size))]),
  command("test", 200, "calls", savedCalls),
  watch,
  command("dangling", 1000, "references", (folder, size) => ["check", write(folder, "api.json", dangling(size))], 1),
  command("sweep", 1000, "tools", (_, size) => ["sweep", "--", ...MCP_SERVER, String(size)]),
  command("validate-replies", 10_000, "calls", withReplies("validate"), 1),
  command("fit", 10_000, "calls", withReplies("fit")),
];

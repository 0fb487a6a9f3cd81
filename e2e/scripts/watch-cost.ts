// Measures what `outshape watch --record` adds to a call: the delay that the client sees, and its own CPU time.
// Usage: npm run watch-cost
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { readRecording } from "../../app/core/mcp/recording.ts";
import { lineSplitter } from "../../server/runners/mcp/lines.ts";
import { serverFile } from "../fixtures/mcp/listen.ts";
import { ENTRY } from "../support/launch.ts";

/** A row is about 100 bytes. */
const LOADS = [
  { calls: 1000, rows: 1 },
  { calls: 4000, rows: 1 },
  { calls: 16_000, rows: 1 },
  { calls: 3, rows: 10_000 },
  { calls: 3, rows: 100_000 },
  { calls: 3, rows: 400_000 },
];
const ROW = { type: "object", required: ["id"], properties: { id: { type: "integer" }, text: { type: "string" } } };
const outputSchema = { type: "object", required: ["rows"], properties: { rows: { type: "array", items: ROW } } };

const folder = await mkdtemp(join(tmpdir(), "outshape-watch-"));
const [tools, recording] = [join(folder, "tools.json"), join(folder, "calls.jsonl")];
await writeFile(tools, JSON.stringify([{ name: "rows", inputSchema: { type: "object" }, outputSchema }]));
const SERVER = [serverFile("raw"), "--tools", tools];
const PROBE = ["--import", new URL("./probes/cpu.mjs", import.meta.url).href];
const WATCHED = [...PROBE, ENTRY, "watch", "--record", recording, "--", process.execPath, ...SERVER];

/** Makes the calls one after another. */
async function converse(args: string[], calls: number, rows: number) {
  const child = spawn(process.execPath, args);
  const [stderr, closed] = [text(child.stderr), once(child, "close")];
  let onReply = (_size: number) => {};
  const lines = lineSplitter(
    (line) => onReply(line.length),
    () => {},
  );
  child.stdout.on("data", lines.write);
  const ask = (id: number, method: string, params: object) =>
    new Promise<number>((resolve) => {
      onReply = resolve;
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    });

  await ask(0, "tools/list", {});
  const times: number[] = [];
  let size = 0;
  for (let id = 1; id <= calls; id += 1) {
    const start = performance.now();
    size = await ask(id, "tools/call", { name: "rows", arguments: { rows } });
    times.push(performance.now() - start);
  }
  child.stdin.end();
  await closed;
  const cpuMs = Number(/cpu-ms (\S+)/.exec(await stderr)?.[1]);
  return { size, cpuMs, medianMs: times.sort((a, b) => a - b)[calls >> 1] ?? 0 };
}

try {
  const idle = await converse(WATCHED, 0, 0);
  console.log(`Starting takes ${idle.cpuMs.toFixed(0)} ms of CPU time, which is left out below.\n`);
  console.log(
    "| Calls | Reply, bytes | Direct, median ms | Watched, median ms | CPU ms a call |\n|---|---|---|---|---|",
  );
  for (const { calls, rows } of LOADS) {
    await rm(recording);
    const [direct, watched] = [await converse(SERVER, calls, rows), await converse(WATCHED, calls, rows)];
    const valid = readRecording(await readFile(recording, "utf8")).calls.filter(({ outcome }) => outcome === "valid");
    if (valid.length !== calls) throw new Error(`Only ${valid.length} of ${calls} calls were recorded as valid.`);
    const times = [direct.medianMs, watched.medianMs, (watched.cpuMs - idle.cpuMs) / calls].map((ms) => ms.toFixed(2));
    console.log(`| ${[calls, watched.size, ...times].join(" | ")} |`);
  }
} finally {
  await rm(folder, { recursive: true });
}

// Opens 200 connections and makes 2,000 calls through the built proxy, as the page does. Exits 1 if a server's process
// is left or the proxy's memory has grown.
// Usage: npm run soak
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Call } from "../../app/core/call/model.ts";
import { type ProxySource, TOKEN_HEADER } from "../../app/core/wire/protocol.ts";
import { isRunning, listen, serverFile } from "../fixtures/mcp/listen.ts";
import { launch } from "../support/launch.ts";

const WARM_UP = 100;
const CONNECTIONS = 200;
const CALLS_EACH = 10;
const REPLY_BYTES = 20_000;
/** The replies come to 40 MB. Compiled code and the bounded backlog of events take a little. */
const MOST_GROWTH_MB = 2;

const folder = await mkdtemp(join(tmpdir(), "outshape-soak-"));
const starts = join(folder, "starts");
const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const probed = once(probe, "connection");
const proxy = await launch(folder, [], {
  env: {
    NODE_OPTIONS: `--expose-gc --import ${new URL("./probes/memory.mjs", import.meta.url)}`,
    PROBE_PORT: String((probe.address() as AddressInfo).port),
  },
});
const [socket] = (await probed) as [Socket];
const remote = await listen([serverFile("raw"), "--transport", "http"]);

async function megabytes(): Promise<number> {
  socket.write("?");
  return Number(String(await once(socket, "data"))) / 2 ** 20;
}

async function api(method: string, path: string, body?: string | FormData): Promise<string> {
  const response = await fetch(`${proxy.origin}/api${path}`, {
    method,
    body,
    headers: { [TOKEN_HEADER]: proxy.token },
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
  return text;
}

async function run(source: string): Promise<void> {
  const argsText = JSON.stringify({ size: REPLY_BYTES });
  const call: Call = { kind: "mcp", name: "large", argsText, timeoutMs: 60_000, secrets: [] };
  const [path, form] = [`/runs/${randomUUID()}`, new FormData()];
  form.set("source", source);
  form.set("call", JSON.stringify(call));
  await api("POST", path, form);
  const body = await api("GET", `${path}/body`);
  if (body.length < REPLY_BYTES) throw new Error(`A call failed: ${await api("GET", path)}`);
  await api("DELETE", path);
}

/** Every fourth connection is over HTTP. Returns how many processes were started. */
async function visit(count: number): Promise<number> {
  const program = { command: process.execPath, args: [serverFile("raw"), "--starts", starts] };
  let started = 0;
  for (let done = 0; done < count; done += 1) {
    const request = done % 4 === 0 ? { kind: "mcp-http", url: remote.url } : { kind: "mcp-stdio", program };
    if (request.program) started += 1;
    const { id }: ProxySource = JSON.parse(await api("POST", "/sources", JSON.stringify(request)));
    for (let call = 0; call < CALLS_EACH; call += 1) await run(id);
    await api("DELETE", `/sources/${encodeURIComponent(id)}`);
  }
  return started;
}

try {
  const warmed = await visit(WARM_UP);
  const before = await megabytes();
  const expected = warmed + (await visit(CONNECTIONS));
  const after = await megabytes();
  const pids = (await readFile(starts, "utf8")).trim().split("\n").map(Number);
  const left = pids.filter(isRunning);
  console.log(`${CONNECTIONS} connections and ${CONNECTIONS * CALLS_EACH} calls, after ${WARM_UP} to warm up`);
  console.log(`Processes: ${pids.length} started (${expected} expected), ${left.length} left`);
  console.log(`Memory of the proxy: ${before.toFixed(1)} MB before, ${after.toFixed(1)} MB after`);
  process.exitCode = left.length === 0 && pids.length === expected && after - before < MOST_GROWTH_MB ? 0 : 1;
} finally {
  remote.child.kill();
  await proxy.stop();
  probe.close();
  await rm(folder, { recursive: true });
}

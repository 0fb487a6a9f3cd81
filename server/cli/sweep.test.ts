import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../open/testing/scratch.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const record = { type: "object", properties: { id: { type: "integer" } } };
const read = (operationId, parameters = [], type = "application/json") => ({
  get: { operationId, parameters, responses: { 200: { description: "", content: { [type]: { schema: record } } } } },
});
const apiOf = (paths) => ({ openapi: "3.1.0", info: { title: "Pets", version: "1" }, paths });
const numbered = (count) =>
  apiOf(Object.fromEntries(Array.from({ length: count }, (_, n) => [`/n${n}`, read(`n${n}`)])));
const byId = [{ name: "id", in: "path", required: true, schema: { type: "integer" } }];
const PETS = apiOf({ "/pets": read("listPets"), "/pets/{id}": read("getPet", byId) });

const send = (response, value, status = 200, headers = {}) =>
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));

async function served(api, respond) {
  const arrivals = [];
  const server = createServer((request, response) => {
    arrivals.push({ url: request.url, at: performance.now() });
    respond(request, response, arrivals.length);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const cwd = folderWith({ "api.json": api });
  const sweep = (...options) =>
    outshape(["sweep", "api.json", "--server", `http://127.0.0.1:${server.address().port}`, ...options], { cwd });
  return { arrivals, cwd, sweep };
}

const pets = ({ url }, response) =>
  send(response, url === "/pets" ? { pets: [{ id: 58 }] } : { id: "58" }, /pets(\/58)?$/.test(url) ? 200 : 404);
const outcomes = (result) => Object.fromEntries(result.json().tools.map(({ id, outcome }) => [id, outcome]));

test("prints the causes, and writes files that hold no secret and that other commands read", async () => {
  const { sweep, cwd } = await served(PETS, pets);
  const files = ["--record", "calls.jsonl", "--junit", "junit.xml", "--markdown", "report.md", "--save"];
  const { stdout, stderr, code } = await sweep("-H", "Authorization: Bearer Zq81xT4mWk", ...files);
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(/"id" is the string "58".*getPet \{"id":58\}.*1 fault in 1 tool/s),
  ]);
  for (const name of ["calls.jsonl", "junit.xml", "report.md", "outshape.json"])
    expect(readFileSync(join(cwd, name), "utf8")).toEqual(expect.not.stringContaining("Zq81xT4mWk"));
  expect((await outshape(["validate", "api.json", "--replies", "calls.jsonl"], { cwd })).code).toBe(1);
  const env = { [/will need (\w+)/.exec(stderr)[1]]: "Zq81xT4mWk" };
  expect((await outshape(["test", "--json"], { cwd, env })).json()).toMatchObject({ passed: 1, failed: 1 });
});

test("makes the same calls however the replies are delayed", async () => {
  const api = apiOf({ ...numbered(12).paths, "/things/{id}": read("getThing", byId) });
  const callsWith = async (delay) => {
    const respond = ({ url }, response) =>
      setTimeout(send, delay(url), response, { things: [{ id: Number(url.replace(/\D/g, "")) }] });
    const { sweep, arrivals } = await served(api, respond);
    await sweep();
    return arrivals.map(({ url }) => url).sort();
  };
  const [first, second] = await Promise.all([callsWith(() => 0), callsWith((url) => (/n[01]$/.test(url) ? 80 : 0))]);
  expect([first.length > 12, first]).toEqual([true, second]);
});

test("keeps to the rate, and sends nothing while the server asks for a pause", async () => {
  const { sweep, arrivals } = await served(numbered(3), (_, response, count) =>
    count === 1 ? send(response, {}, 429, { "retry-after": "1" }) : send(response, {}),
  );
  expect(Object.values(outcomes(await sweep("--rate", "4", "--json")))).toEqual(["valid", "valid", "valid"]);
  // Arrivals can only be late, so these are lower bounds.
  expect(arrivals.at(-1).at - arrivals[0].at).toBeGreaterThan(1400);
  expect(arrivals).toHaveLength(4);
});

test("waits as long as a busy MCP server asks, also when it says so in a JSON-RPC error", async () => {
  const calledAt = [];
  const tools = [{ name: "count", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }];
  const results = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
    "tools/list": { tools },
    "tools/call": { content: [] },
  };
  const { origin } = await serve(async (request, response) => {
    const { id, method } = request.method === "POST" ? JSON.parse(Buffer.concat(await request.toArray())) : {};
    if (id === undefined) return void response.writeHead(method ? 202 : 405).end();
    const error = { jsonrpc: "2.0", id, error: { code: -32601, message: "Not now" } };
    if (method === "tools/call" && calledAt.push(Date.now()) === 1) send(response, error, 429, { "retry-after": "2" });
    else send(response, results[method] ? { jsonrpc: "2.0", id, result: results[method] } : error);
  });
  expect(outcomes(await outshape(["sweep", `${origin}/mcp`, "--json"]))).toEqual({ count: "unchecked" });
  expect(calledAt[1] - calledAt[0]).toBeGreaterThan(1900);
});

test("stops early when every call is refused, and leaves the baseline alone", async () => {
  const { sweep, arrivals, cwd } = await served(numbered(200), (_, response) =>
    send(response, { message: "Sign in" }, 401),
  );
  const { stdout, code } = await sweep("--baseline", "known.json", "--accept");
  expect([code, arrivals.length < 60, existsSync(join(cwd, "known.json"))]).toEqual([2, true, false]);
  expect(stdout).toMatch(/Every call was refused.*401.*Sign in/);
});

test("cuts a stream that stays open, and judges what came", async () => {
  const { sweep } = await served(apiOf({ "/events": read("events", [], "text/event-stream") }), (_, response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).write('data: {"id":1}\n\ndata: {"i'),
  );
  expect(outcomes(await sweep("--json"))).toEqual({ events: "valid" });
});

test.skipIf(process.platform === "win32")("Ctrl+C keeps the report so far", async () => {
  const { sweep } = await served(PETS, (request, response) =>
    request.url === "/pets" ? pets(request, response) : run.child.kill("SIGINT"),
  );
  const run = sweep("--json");
  const result = await run;
  expect([result.code, outcomes(result), result.json().stopped]).toEqual([
    2,
    { listPets: "valid", getPet: "unreached" },
    "The sweep was cancelled.",
  ]);
});

test.each([
  ["dies", "process.exit(1)"],
  ["hangs", "for (;;);"],
])(
  "a tool that %s fails alone",
  async (_, trouble) => {
    const server = `
    const tools = ["first", "bad", "last"].map((name) => ({ name, inputSchema: { type: "object" }, outputSchema: { type: "object" }, annotations: { readOnlyHint: true } }));
    require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { id, method, params } = JSON.parse(line);
      if (params?.name === "bad") { ${trouble} }
      const result = {
        initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } },
        "tools/list": { tools },
        "tools/call": { content: [{ type: "text", text: "{}" }], structuredContent: {} },
      }[method];
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No" } }) }));
    });`;
    const result = await outshape(["sweep", "--json", "--timeout", "2", "--", process.execPath, "server.cjs"], {
      cwd: folderWith({ "server.cjs": server }),
    });
    expect([result.code, outcomes(result)]).toEqual([1, { first: "valid", bad: "failed", last: "valid" }]);
  },
  60_000,
);

test("a remote host is slowed, and an operation of another host is skipped", async () => {
  const elsewhere = { ...read("elsewhere"), servers: [{ url: "https://other.example.invalid" }] };
  const api = { ...apiOf({ ...PETS.paths, "/far": elsewhere }), servers: [{ url: "https://api.example.invalid/v1" }] };
  const plan = (
    await outshape(["sweep", "api.json", "--dry-run", "--json"], { cwd: folderWith({ "api.json": api }) })
  ).json();
  expect([plan.destination, plan.rate, plan.tools.map(({ role }) => role)]).toEqual([
    "https://api.example.invalid/v1",
    5,
    ["call", "call", "skip"],
  ]);
});

test("an MTP command runs only when it is allowed", async () => {
  const [refused, allowed] = await Promise.all([
    outshape(["sweep", "demo:mtp", "--json"]),
    outshape(["sweep", "demo:mtp", "--allow", "list", "--json"]),
  ]);
  expect([refused.code, refused.json().requests]).toEqual([2, 0]);
  expect(
    allowed
      .json()
      .tools.filter(({ calls }) => calls > 0)
      .map(({ id }) => id),
  ).toEqual(["list"]);
});

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../open/testing/scratch.ts";
import { listen } from "../proxy/listen.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const returning = (operationId, schema, rest) => ({
  operationId,
  responses: { 200: { description: "", content: { "application/json": { schema } } } },
  ...rest,
});
const describing = (name) => ({
  openapi: "3.1.0",
  info: { title: "Pets", version: "1" },
  servers: [{ url: "/v1" }],
  paths: {
    "/pets/{id}": {
      get: returning(
        "getPet",
        { type: "object", properties: { name } },
        { parameters: [{ name: "id", in: "path", schema: { type: "integer" } }] },
      ),
    },
    "/login": {
      post: returning("logIn", { type: "object" }, { requestBody: { content: { "application/json": {} } } }),
    },
  },
});

async function watching(server, ...options) {
  const cwd = folderWith({
    "api.json": describing({ type: "string" }),
    "next.json": describing({ type: ["string", "null"] }),
  });
  const running = outshape(["watch", "api.json", "--server", server, "--record", "calls.jsonl", ...options], { cwd });
  onTestFinished(() => running.child.kill("SIGKILL"));
  const [printed] = await once(running.child.stdout, "data");
  const stop = () => running.child.kill("SIGINT") && running;
  return { cwd, address: String(printed).trim().split("\n")[1], stop };
}

const JSON_TYPE = { "content-type": "application/json" };

test("a client's calls are judged and recorded, and can be held to another description", async () => {
  const { origin } = await serve(({ url, headers }, response) => {
    const reply = url.includes("login")
      ? { access_token: "issued-Lm55pR2nVb" }
      : { name: url.endsWith("/1") ? "Rex" : null };
    response.writeHead(200, JSON_TYPE).end(JSON.stringify({ ...reply, echo: headers["x-api-key"] }));
  });
  const { cwd, address, stop } = await watching(origin, "-H", "X-Api-Key: given-Hh09sD7cXe");
  expect(await (await fetch(`${address}/pets/1`)).json()).toEqual({ name: "Rex", echo: "given-Hh09sD7cXe" });
  for (let id = 2; id < 300; id++) await (await fetch(`${address}/pets/${id}`)).text();
  await (await fetch(`${address}/login`, { method: "POST", body: '{"password":"typed-Zq81xT4mWk"}' })).text();
  await (await fetch(`${address}/health`)).text();

  const { code, stdout, stderr } = await stop();
  expect([code, stderr.match(/getPet: invalid/g)]).toEqual([0, ["getPet: invalid"]]);
  expect(stdout).toMatch(/1 call matched no tool.*300 requests/s);
  expect(readFileSync(join(cwd, "calls.jsonl"), "utf8") + stdout + stderr).not.toMatch(
    /Hh09sD7cXe|Lm55pR2nVb|Zq81xT4mWk/,
  );

  const validate = (source) => outshape(["validate", source, "--replies", "calls.jsonl", "--json"], { cwd });
  const [now, next] = [await validate("api.json"), await validate("next.json")];
  expect([now.code, next.code]).toEqual([1, 0]);
  expect(now.json()).toMatchObject({
    requests: 300,
    tools: [
      { id: "getPet", outcome: "invalid" },
      { id: "logIn", outcome: "valid" },
    ],
  });
  expect(now.json().findings.filter(({ severity }) => severity === "error")).toMatchObject([
    { count: 298, dataPointers: ["/name"], call: { toolId: "getPet", argumentsText: '{"id":2}' } },
  ]);
});

test("bytes and repeated headers pass unchanged, and a redirect stays behind the watch", async () => {
  const packed = gzipSync('{ "name":\t7 }');
  const arrivals = [];
  const { origin } = await serve(async (incoming, response) => {
    arrivals.push([incoming.headersDistinct["x-tag"], await buffer(incoming)]);
    const headers = { "content-encoding": "gzip", "set-cookie": ["a=1", "b=2"], location: `${origin}/v1/pets/2?x=1` };
    response.writeHead(200, { ...JSON_TYPE, ...headers }).end(packed);
  });
  const { address, stop } = await watching(`${origin}/v1`);
  const sent = Buffer.from([0, 255, 128]);
  const headers = { "x-tag": ["a", "b"], "transfer-encoding": "chunked" };
  const [reply] = await once(request(`${address}/pets/1`, { headers }).end(sent), "response");
  expect(await buffer(reply)).toEqual(packed);
  expect(reply.headers).toMatchObject({ "set-cookie": ["a=1", "b=2"], location: `${address}/pets/2?x=1` });
  expect(arrivals).toEqual([[["a", "b"], sent]]);
  expect((await stop()).stderr).toContain('"name" is');
});

test("a reply that was cut short is told of, and is no fault of the schema", async () => {
  const { origin } = await serve((_, response) =>
    response.writeHead(200, JSON_TYPE).write('{"name":', () => response.destroy()),
  );
  const { address, stop } = await watching(origin);
  await expect(fetch(`${address}/pets/1`).then((reply) => reply.text())).rejects.toThrow();
  const { code, stderr } = await stop();
  expect([code, stderr]).toEqual([2, expect.stringMatching(/cut short.*1 call was passed on/s)]);
  expect(stderr).not.toContain("invalid");
});

test.each(["validate", "fit"])(
  "%s shows no secret that a HAR file's request had and its reply echoes",
  async (command) => {
    const entry = (name, request) => ({
      request: { method: "GET", url: "http://localhost/v1/pets/1", ...request },
      response: { status: 200, content: { mimeType: "application/json", text: JSON.stringify({ name }) } },
    });
    const entries = [
      entry("Hh09sD7cXe", { headers: [{ name: "Authorization", value: "Bearer Hh09sD7cXe" }] }),
      entry("Zq81xT4mWk", { postData: { text: "user=ann&password=Zq81xT4mWk" } }),
    ];
    const cwd = folderWith({ "api.json": describing({ enum: ["Rex"] }), "calls.har": { log: { entries } } });
    const { stdout, stderr } = await outshape([command, "api.json", "--replies", "calls.har"], { cwd });
    expect(stdout + stderr).toContain("name");
    expect(stdout + stderr).not.toMatch(/Hh09sD7cXe|Zq81xT4mWk/);
  },
);

test("a WebSocket passes through", async () => {
  const server = createServer().on("upgrade", (_, socket) => {
    socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
    socket.pipe(socket);
  });
  onTestFinished(() => void server.close());
  const { address } = await watching(await listen(server, 0));
  const { host, port } = new URL(address);
  const socket = connect(Number(port), "127.0.0.1");
  socket.write(`GET /live HTTP/1.1\r\nHost: ${host}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n`);
  expect(String(await once(socket, "data"))).toMatch(/^HTTP\/1.1 101/);
  socket.write("frame");
  expect(String(await once(socket, "data"))).toBe("frame");
  socket.destroy();
});

test.each([
  [["validate", "api.json", "--replies", "none.har"], /no such file/],
  [["validate", "api.json", "--replies", "api.json"], /neither a recording nor a HAR file/],
  [["validate", "api.json"], /--response.*--replies/],
  [["watch", "api.json"], /--server/],
])("%j is refused with its reason", async (args, words) => {
  const { code, stderr } = await outshape(args, { cwd: folderWith({ "api.json": describing({}) }) });
  expect([code, stderr]).toEqual([2, expect.stringMatching(words)]);
});

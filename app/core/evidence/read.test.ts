import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { loadSource } from "../sources/load.ts";
import { Evidence } from "./read.ts";
import { exchangeLine, headerLine, readLine } from "./recording-lines.ts";

const answers = { responses: { 200: { description: "", content: { "application/json": { schema: {} } } } } };
const inPath = (name, type = "string") => ({ name, in: "path", required: true, schema: { type } });
const get = (operationId, ...parameters) => ({ get: { operationId, parameters, ...answers } });
const PATHS = {
  "/pets": {
    ...get("list", { name: "tag", in: "query", schema: { type: "array", items: { type: "integer" } } }),
    post: { operationId: "add", requestBody: { content: { "application/json": {} } }, ...answers },
  },
  "/pets/{id}": get("one", inPath("id", "integer")),
  "/pets/mine": get("mine"),
  "/pets/{id}.{format}": get("export", inPath("id"), inPath("format")),
  "/owners/{name}": get("owner", inPath("name")),
  "/files/{filepath}": get("file", inPath("filepath")),
  "/rpc?action=count": get("count"),
};
const describing = (url) =>
  loadSource({ name: "api", text: JSON.stringify({ openapi: "3.1.0", info: {}, servers: [{ url }], paths: PATHS }) });

function entry(line, { status = 200, type = "application/json", text = "{}", sent, ...content } = {}) {
  const [method, url] = line.split(" ");
  return {
    startedDateTime: "2026-03-04T05:30:00.000Z",
    request: { method, url, postData: sent && { text: sent } },
    response: {
      status,
      headers: [{ name: "Content-Type", value: type }],
      content: { size: text?.length ?? 9, text, ...content },
    },
  };
}
const har = (...entries) => JSON.stringify({ log: { version: "1.2", entries } }, null, 1);

async function read(text, { url = "https://api.test/v1", server, source } = {}) {
  const evidence = new Evidence(source ?? (await describing(url)), [new File([text], "calls")], { server });
  const calls = [];
  for await (const { tool, exchange } of evidence) calls.push({ id: tool.id, ...exchange });
  return { calls, ids: calls.map(({ id }) => id), findings: evidence.findings() };
}

describe("matching", () => {
  it.each([
    ["/pets?tag=1&tag=2", "list", { tag: [1, 2] }],
    ["/pets/", "list", {}],
    ["/pets/7", "one", { id: 7 }],
    ["/pets/mine", "mine", {}],
    ["/pets/a.b.csv", "export", { id: "a.b", format: "csv" }],
    ["/owners/a%2Fb%20c", "owner", { name: "a/b c" }],
    ["/owners/100%", "owner", { name: "100%" }],
    ["/files/src/main.go", "file", { filepath: "src/main.go" }],
    ["/rpc?x=1&action=count", "count", {}],
  ])("%s is %s", async (path, id, args) => {
    const { calls } = await read(har(entry(`GET https://api.test/v1${path}`)));
    expect(calls.map((call) => [call.id, JSON.parse(call.argumentsText)])).toEqual([[id, args]]);
  });

  it.each(["GET /pets/search", "GET /owners/ann/pets", "DELETE /pets/7", "GET /rpc?action=drop", "GET /shops/1/pets"])(
    "%s matches nothing, and is counted",
    async (line) => {
      const { ids, findings } = await read(har(entry(line.replace(" ", " https://api.test/v1"))));
      expect([ids, findings]).toMatchObject([[], [{ rule: "unmatched-call", count: 1 }]]);
    },
  );

  it("takes a JSON body as an argument, and a refused word as a bad id", async () => {
    const { calls } = await read(
      har(
        entry("POST https://api.test/v1/pets", { sent: '{"n":9007199254740993}' }),
        entry("GET https://api.test/v1/pets/x", { status: 400 }),
      ),
    );
    expect(calls.map(({ argumentsText }) => argumentsText)).toEqual(['{"body":{"n":9007199254740993}}', '{"id":"x"}']);
  });

  it("takes neither a slash's redirect, a cache check nor a preflight for an operation's answer", async () => {
    const { ids, findings } = await read(
      har(
        entry("GET https://api.test/v1/pets/", { status: 307 }),
        entry("GET https://api.test/v1/pets", { status: 304 }),
        entry("OPTIONS https://api.test/v1/pets"),
      ),
    );
    expect([ids, findings]).toMatchObject([[], [{ count: 1 }]]);
  });

  const browsing = har(
    entry("GET http://localhost:3000/pets", { type: "text/html" }),
    entry("GET http://localhost:3000/pets/7", { type: "text/html" }),
    entry("GET https://tracker.test/owners/9"),
    entry("GET http://localhost:3000/api/pets"),
    entry("GET http://localhost:3000/api/pets/7"),
  );

  it("finds the API among a site's pages and other hosts", async () => {
    const { calls, findings } = await read(browsing);
    expect(calls.map(({ http }) => new URL(http.url).pathname)).toEqual(["/api/pets", "/api/pets/7"]);
    expect(findings[0].count).toBe(3);
  });

  it("prefers the server that is given, and then the one that is described", async () => {
    expect((await read(browsing, { server: "https://tracker.test" })).ids).toEqual(["owner"]);
    expect((await read(browsing, { url: "https://tracker.test" })).ids).toEqual(["owner"]);
    expect((await read(har(entry("GET http://h/shop/pets")), { server: "h/shop" })).ids).toEqual(["list"]);
    expect((await read(har(entry("GET http://h/acme/pets")), { url: "/{tenant}" })).ids).toEqual(["list"]);
  });

  it("names no part of an unmatched URL that could be a secret", async () => {
    const { findings } = await read(har(entry("GET https://me:pw@hooks.test/services/T0ab91Xz?key=abc")));
    expect(findings[0].message).toBe("1 call matched no tool of this source, such as GET hooks.test/services/….");
  });
});

describe("a HAR file", () => {
  const one = (options) => har(entry("GET https://api.test/v1/pets", options));

  it("gives the bytes that were sent, however they were saved", async () => {
    const bodyOf = async (text) =>
      (await read(text)).calls.map(({ body, head }) => [Buffer.from(body).toString("hex"), head.headers[0][1]]);
    const type = "text/plain; charset=latin1";
    expect(await bodyOf(one({ type, text: "/A==", encoding: "base64" }))).toEqual([["fc", type]]);
    expect(await bodyOf(one({ type, text: "ü" }))).toEqual([["c3bc", "text/plain; charset=utf-8"]]);
    expect(await bodyOf(`\ufeff${one({ status: 204 }).replaceAll("\n", "\r\n")}`)).toEqual([["", "application/json"]]);
  });

  it.each([
    { text: null },
    { text: "", size: 20 },
    { text: "x".repeat(2 ** 20), size: 2 ** 21 },
    { text: "%", encoding: "base64" },
  ])("never takes a lost body for a faulty one (%#)", async (options) => {
    expect(await read(one(options))).toMatchObject({ ids: [], findings: [{ rule: "body-not-saved", count: 1 }] });
  });

  it("reads a status that is written as text", async () => {
    expect(await read(one({ status: "200" }))).toEqual(await read(one({ status: 200 })));
  });

  it("passes over requests that got no response", async () => {
    expect(await read(har(entry("GET https://api.test/v1/pets", { status: 0 }), null, {}))).toMatchObject({
      ids: [],
      findings: [],
    });
  });

  it.each([
    ["", /is empty/],
    [one().slice(0, -30), /ends in the middle/],
    ['{"pets":[]}', /neither a recording nor a HAR file/],
    ["<html>", /not JSON/],
    [Buffer.from(`\ufeff${one()}`, "utf16le"), /UTF-16/],
  ])("says what is wrong with a file (%#)", (text, words) => expect(read(text)).rejects.toThrow(words));
});

describe("a recording", () => {
  const head = { kind: "http", status: 200, statusText: "OK", headers: [] };
  const call = (toolId, path) => ({
    time: 1,
    toolId,
    http: { method: "GET", url: `http://h${path}` },
    head,
    body: new Uint8Array(),
  });
  const recording = (...lines) => [headerLine(0, "h"), ...lines].join("\n");

  it("keeps any bytes", () => {
    const bodies = fc.oneof(
      fc.uint8Array(),
      fc.string({ unit: "binary" }).map((text) => new TextEncoder().encode(`\ufeff${text}`)),
    );
    fc.assert(
      fc.property(bodies, (body) => {
        const exchange = { ...call("one", "/pets/1"), guess: true, body };
        expect(readLine(exchangeLine(exchange))).toEqual({ exchange });
      }),
      { seed: 15 },
    );
  });

  it("finds a renamed operation by its route, and passes over damaged lines", async () => {
    const lines = [
      call("one", "/pets/mine"),
      call("oldName", "/v1/pets"),
      { ...call("one", "/"), head: { kind: "http" } },
    ];
    expect((await read(recording(...lines.map(exchangeLine), '{"time":1,"he'))).ids).toEqual(["one", "list"]);
  });

  it("gives an MCP client's calls, and is no source if it has only HTTP calls", async () => {
    const line = (channel, message) =>
      JSON.stringify({ time: 0, scope: "a", channel, text: JSON.stringify({ jsonrpc: "2.0", id: 1, ...message }) });
    const text = recording(
      line("sent", { method: "tools/call", params: { name: "sum" } }),
      line("received", { result: { content: [] } }),
    );
    const source = await loadSource({
      name: "tools",
      text: '{"tools":[{"name":"sum","inputSchema":{"type":"object"}}]}',
    });
    expect((await read(text, { source })).calls).toMatchObject([
      { id: "sum", head: { kind: "mcp" }, argumentsText: "{}" },
    ]);
    expect((await read(text)).findings[0].message).toContain("such as sum.");
    await expect(loadSource({ name: "calls", text: recording(exchangeLine(call("one", "/"))) })).rejects.toThrow(
      /--replies/,
    );
  });
});

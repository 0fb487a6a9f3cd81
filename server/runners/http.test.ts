import dns from "node:dns";
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { LIMITS } from "../../app/core/limits.ts";
import { explainNetworkFailure } from "./network-failure.ts";
import { type RunContext, runCall } from "./run.ts";
import { listen, PNG, runContext } from "./testing/wire.ts";

async function get(origin: string, { timeoutMs = 20_000, method = "GET" } = {}, context: Partial<RunContext> = {}) {
  const { head, body } = await runCall(
    { kind: "http", method, url: `${origin}/`, headers: [], timeoutMs, secrets: [] },
    runContext(context),
  );
  return { head, body: Buffer.from(body), why: head.findings?.[0] };
}

test("a reply keeps its status, its repeated headers and its bytes", async () => {
  const { origin } = await listen((response) =>
    response.writeHead(418, "Short and stout", ["X-A", "1", "X-A", "2"]).end(PNG),
  );
  const { head, body } = await get(origin);
  expect(head).toMatchObject({
    kind: "http",
    status: 418,
    statusText: "Short and stout",
    elapsedMs: expect.any(Number),
  });
  expect(head).toMatchObject({
    headers: expect.arrayContaining([
      ["X-A", "1"],
      ["X-A", "2"],
    ]),
  });
  expect(body).toEqual(PNG);
});

test.each([
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
])("%s is undone", async (coding, compress) => {
  const { origin } = await listen((response) => response.setHeader("content-encoding", coding).end(compress("plain")));
  expect((await get(origin)).body.toString()).toBe("plain");
  expect((await get(origin, { method: "HEAD" })).head).toMatchObject({ status: 200 });
});

test.each<[string, (response: ServerResponse) => void, string]>([
  ["hangs up", (response) => response.destroy(), "connection-closed"],
  ["dies in mid-reply", (response) => response.write("{", () => response.destroy()), "connection-closed"],
  ["speaks no HTTP", (response) => response.socket?.end("SSH-2.0\r\n"), "not-http"],
  [
    "lies about compression",
    (response) => response.setHeader("content-encoding", "gzip").end("not gzip at all"),
    "bad-encoding",
  ],
])("a server that %s is a failure", async (_, handle, rule) => {
  const { head, why } = await get((await listen(handle)).origin);
  expect([head.kind, why?.rule]).toEqual(["failed", rule]);
});

test("a refused connection is named", async () => {
  const { origin, close } = await listen();
  await close();
  expect((await get(origin)).why?.message).toBe(`The connection to ${new URL(origin).host} was refused.`);
});

test("a failed DNS look-up is named", async () => {
  const { origin } = await listen();
  const failing = (_host: string, _options: unknown, done: (error: Error) => void) =>
    process.nextTick(done, Object.assign(new Error("getaddrinfo"), { code: "ENOTFOUND" }));
  const lookup = vi.spyOn(dns, "lookup").mockImplementation(failing as never);
  onTestFinished(() => lookup.mockRestore());
  expect((await get(origin.replace("127.0.0.1", "localhost"))).why?.message).toBe(
    "The DNS look-up of localhost failed.",
  );
});

test("TLS to a plain server is named", async () => {
  const { why } = await get((await listen()).origin.replace("http:", "https:"));
  expect(why).toMatchObject({ rule: "tls-failure", hint: expect.stringContaining("http://") });
});

test.each([
  ["DEPTH_ZERO_SELF_SIGNED_CERT", "self-signed"],
  ["UNABLE_TO_VERIFY_LEAF_SIGNATURE", "not trusted"],
  ["CERT_HAS_EXPIRED", "has expired"],
  ["ERR_TLS_CERT_ALTNAME_INVALID", "another name"],
  ["EHOSTUNREACH", "cannot be reached"],
])("%s is put plainly, without the URL's key", (code, words) => {
  const { message } = explainNetworkFailure(
    new TypeError("fetch failed", { cause: { code } }),
    "https://a.test/?key=k3y",
  );
  expect(message).toContain(words);
  expect(message).not.toContain("k3y");
});

test("Cancel closes the server's connection", async () => {
  const cancel = new AbortController();
  let closed: Promise<unknown> | undefined;
  const { origin } = await listen((response) => {
    closed = once(response, "close");
    cancel.abort();
  });
  expect((await get(origin, {}, { signal: cancel.signal })).why?.rule).toBe("cancelled");
  await expect(closed).resolves.toEqual([]);
});

test("a stream that stays open ends at the time limit, with what had come", async () => {
  const { origin } = await listen((response) => response.write("data: 1\n\n"));
  const { why, body } = await get(origin, { timeoutMs: 1000 });
  expect([why?.message, body.toString()]).toEqual([
    "The reply had not ended within the time limit of 1 s.",
    "data: 1\n\n",
  ]);
});

test("an endless stream ends at the size limit", async () => {
  const chunk = Buffer.alloc(2 ** 20, "x");
  const { origin } = await listen((response) => response.on("drain", () => response.write(chunk)).write(chunk));
  const { why, body } = await get(origin);
  expect(why).toMatchObject({
    rule: "reply-too-large",
    message: expect.stringContaining(`${LIMITS.bytes / 2 ** 20} MB`),
  });
  expect(body.length).toBe(64 * 1024);
});

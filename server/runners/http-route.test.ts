import { describe, expect, it } from "vitest";
import { proxyFor } from "./http-proxy.ts";
import { runCall } from "./run.ts";
import { type Handler, sendJson, serve } from "./testing/network.ts";
import { openApi, prepare, runContext } from "./testing/wire.ts";

describe("which proxy", () => {
  const env = { HTTPS_PROXY: "secure.test:3128", http_proxy: "http://plain.test:8080" };
  it.each([
    ["https://a.test", "", "http://secure.test:3128"],
    ["http://a.test", "", "http://plain.test:8080"],
    ["https://a.test", "*", undefined],
    ["https://a.test", "b.test, A.test", undefined],
    ["https://api.a.test", "a.test", undefined],
    ["https://a.test.", ".a.test", undefined],
    ["https://api.a.test", "*.a.test", undefined],
    ["https://data.test", "a.test", "http://secure.test:3128"],
    ["https://a.test", "a.test:443", undefined],
    ["https://a.test:8443", "a.test:443", "http://secure.test:3128"],
    ["https://192.0.2.7", "192.0.2.0/24", undefined],
    ["https://192.0.2.7", "2.7,192.0.2.0/30,192.0.2.0/99", "http://secure.test:3128"],
    ["https://[2001:db8::1]", "2001:db8::/32", undefined],
    ["https://[2001:db8::1]:8443", "[2001:db8::1]:8443", undefined],
    ...["localhost:1", "app.localhost", "127.0.0.1", "127.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"].map(
      (host) => [`https://${host}`, "", undefined] as [string, string, undefined],
    ),
  ])("%s with NO_PROXY=%s", (url, NO_PROXY, proxy) => {
    expect(proxyFor(new URL(url), { ...env, NO_PROXY })?.origin).toBe(proxy);
  });

  it("refuses one that it cannot speak to, and does not show its password", () => {
    const choose = () => proxyFor(new URL("https://a.test"), { HTTPS_PROXY: "socks5://me:hunter2@b.test" });
    expect(choose).toThrow(/^HTTPS_PROXY must be an http or https address\.$/);
  });
});

describe("kept connections", () => {
  async function setUp(handle: Handler) {
    const server = await serve(handle);
    async function call(method: string) {
      const prepared = await prepare(openApi("/x", {}, {}, method), {}, { server: server.origin });
      const { head } = await runCall(prepared.call, runContext());
      return head.kind === "http" ? head.status : head.findings?.[0]?.rule;
    }
    return { ...server, call };
  }

  it("carry reads one after another, but never a write", async () => {
    const { call, sockets } = await setUp((_, __, response) => sendJson(response, {}));
    for (let count = 0; count < 5; count++) await call("get");
    expect(sockets).toHaveLength(1);
    await call("post");
    await call("delete");
    expect(sockets).toHaveLength(3);
  });

  it("are left after a server's error", async () => {
    const { call, sockets } = await setUp((_, __, response) => sendJson(response, {}, 500));
    expect([await call("get"), await call("get"), sockets.length]).toEqual([500, 500, 2]);
  });

  it("do not fail a read when the server closes one just then", async () => {
    const used = new Set();
    const { call } = await setUp((_, { socket }, response) =>
      used.has(socket) ? socket.destroy() : used.add(socket) && sendJson(response, {}),
    );
    expect([await call("get"), await call("get")]).toEqual([200, 200]);
  });

  it("still show that a read has killed the server", async () => {
    let calls = 0;
    const { call, stop } = await setUp((_, __, response) => (++calls > 1 ? stop() : sendJson(response, {})));
    expect([await call("get"), await call("get")]).toEqual([200, "connection-closed"]);
  });
});

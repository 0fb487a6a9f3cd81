import tls from "node:tls";
import { describe, expect, it, onTestFinished, vi } from "vitest";
// @ts-expect-error The fixture is plain JavaScript.
import { createGate } from "../../../e2e/fixtures/mcp/oauth-gate.mjs";
import { fetchOnHttp } from "../http-fetch.ts";
import { createAuthority } from "../testing/certificates.ts";
import { mcpHandler, proxyVariables, REMOTE, serve, serveProxy } from "../testing/network.ts";
import { Callbacks } from "./callbacks.ts";
import { connectMcp } from "./connect.ts";
import { loopbackAgent } from "./loopback-sign-in.ts";
import type { HttpTarget } from "./model.ts";
import { connect, type RawOptions, rawTarget, resultIn, saidIn } from "./testing/servers.ts";

/** A user whose browser follows the redirect at once. */
async function setUp(options: RawOptions, more: Partial<HttpTarget> = {}) {
  const visits: URL[] = [];
  const signIn = await loopbackAgent((url) => {
    visits.push(new URL(url));
    return fetch(url);
  });
  const target = { ...((await rawTarget({ transport: "json", auth: "open", ...options })) as HttpTarget), ...more };
  return { target, signIn, scopes: () => visits.map(({ searchParams }) => searchParams.get("scope")) };
}

describe("signing in", () => {
  it.each<RawOptions>([{ protocol: "2025-11-25" }, { protocol: "2026-07-28" }])(
    "in $protocol: once, then by refresh, then for a wider scope",
    async (options) => {
      const traffic: string[] = [];
      const { target, signIn, scopes } = await setUp(options, { headers: { "X-For-The-Server": "only" } });
      const connection = await connect(target, { signIn, onTraffic: (_, bytes) => traffic.push(String(bytes)) });
      const tokenSeen = async (tool: string) => resultIn(await connection.call(tool, "{}")).headers.authorization;

      const [firstToken] = connection.secrets();
      expect(traffic.join()).not.toContain(firstToken);
      expect(await tokenSeen("expire_token")).toBe(`Bearer ${firstToken}`);
      expect(await tokenSeen("echo")).not.toBe(`Bearer ${firstToken}`);
      expect(scopes()).toEqual(["read"]);
      await Promise.all([tokenSeen("needs_write"), tokenSeen("needs_write")]);
      expect(scopes().slice(0, 2)).toEqual(["read", "read write"]);

      const before = scopes().length;
      await connect(target, { signIn });
      expect(scopes()).toHaveLength(before);
    },
  );

  it("asks for the user's scope in place of the server's, and adds what a call needs", async () => {
    const { target, signIn, scopes } = await setUp({}, { oauth: { scope: "mine" } });
    await (await connect(target, { signIn })).call("needs_write", "{}");
    expect(scopes()).toEqual(["mine", "mine write"]);
  });

  it("refreshes once for all requests that meet an expired token", async () => {
    const notes: string[] = [];
    const { target, signIn, scopes } = await setUp({});
    const connection = await connect(target, { signIn, onTraffic: (_, bytes) => notes.push(String(bytes)) });
    await connection.call("expire_token", "{}");
    const replies = await Promise.all([1, 2, 3].map(() => connection.call("echo", "{}")));
    expect(replies.map(({ head }) => head.kind)).toEqual(["mcp", "mcp", "mcp"]);
    expect([notes.filter((note) => note.startsWith("Sign-in, refresh")).length, scopes().length]).toEqual([1, 1]);
  });

  it("registers again with an authorization server that has forgotten its clients", async () => {
    const { target, signIn, scopes } = await setUp({ auth: "forgets" });
    const connection = await connect(target, { signIn });
    await connection.call("expire_token", "{}");
    expect([(await connection.call("echo", "{}")).head.kind, scopes().length]).toEqual(["mcp", 2]);
  });

  it("blames a token endpoint that hangs, and then signs in anew", async () => {
    const { target, signIn, scopes } = await setUp({ auth: "stalls" });
    const stalled = connectMcp(target, { signIn, timeoutMs: 3000 });
    await expect(stalled).rejects.toThrow(/^Sign-in failed at token exchange: POST .*\/token got no answer within 3 s/);
    await connect(target, { signIn });
    expect(scopes()).toHaveLength(2);
  });

  it("shows a sign-in that fails during a call among the connection's faults, and lets the next call try", async () => {
    const { target, signIn } = await setUp({});
    const connection = await connect(target, { signIn });
    signIn.credentials.tokens = undefined;
    vi.spyOn(signIn, "authorize").mockResolvedValueOnce(new URLSearchParams("error=access_denied"));
    expect((await connection.call("echo", "{}")).head.kind).toBe("failed");
    expect(connection.findings()).toMatchObject([{ message: "Sign-in failed at authorization: access_denied" }]);
    expect((await connection.call("echo", "{}")).head.kind).toBe("mcp");
  });

  it("goes through a proxy, over TLS", async () => {
    const { ca, issue } = createAuthority();
    const gate = createGate("open");
    const { port } = await serve((...asked) => gate(...asked) ?? mcpHandler()(...asked), { tls: issue([REMOTE]) });
    const proxy = await serveProxy(port);
    for (const [name, value] of Object.entries(proxyVariables(proxy.origin))) vi.stubEnv(name, value);
    const secure = tls.connect;
    const trusting = vi.spyOn(tls, "connect").mockImplementation((options) => secure({ ...Object(options), ca }));
    onTestFinished(() => void [vi.unstubAllEnvs(), trusting.mockRestore()]);
    const signIn = await loopbackAgent(async (url) =>
      fetch((await fetchOnHttp(new URL(url), {})).headers.get("location") ?? ""),
    );
    const connection = await connect({ kind: "mcp-http", url: `https://${REMOTE}/mcp` }, { signIn });
    expect([saidIn(await connection.call("op", "{}")), proxy.asked[0]]).toEqual(["done", `CONNECT ${REMOTE}:443`]);
  });

  it("works over SSE", async () => {
    const { target, signIn } = await setUp({ transport: "sse" });
    expect((await connect(target, { signIn })).transport).toBe("SSE");
  });

  it("uses a given client", async () => {
    const { target, signIn } = await setUp(
      { auth: "given" },
      { oauth: { clientId: "given-id", clientSecret: "given-secret" } },
    );
    expect((await connect(target, { signIn })).secrets()).toContain("given-secret");
  });

  it("takes a pasted token instead, and says when it is refused", async () => {
    const { target, signIn, scopes } = await setUp({});
    await connect({ ...target, headers: { Authorization: "Bearer pasted-token" } }, { signIn });
    const refused = connectMcp({ ...target, headers: { Authorization: "Bearer stale" } }, { signIn });
    await expect(refused).rejects.toThrow(/HTTP 401\nHint: The server does not accept the credentials/);
    expect(scopes()).toEqual([]);
  });

  it("says how to sign in when there is nobody to do it", async () => {
    await expect(connectMcp((await setUp({})).target)).rejects.toThrow(/asks for a sign-in.*\n.*Authorization header/);
  });

  it.each([
    ["bad-issuer", /failed at discovery: .*issuer/i, 0],
    ["given", /failed at registration: .*\n.*give a client ID/, 0],
    ["bad-page", /failed at authorization: .*not http or https/, 0],
    ["refuses", /failed at authorization: Not today/, 1],
    ["bad-token", /failed at token exchange: No token for you/, 1],
  ])("names the step at which %s fails", async (auth, message, visits) => {
    const { target, signIn, scopes } = await setUp({ auth });
    await expect(connectMcp(target, { signIn })).rejects.toThrow(message);
    expect(scopes()).toHaveLength(visits);
  });
});

it("takes a callback only with the state that was sent, and only once", async () => {
  const callbacks = new Callbacks();
  const waiting = callbacks.wait("sent", new AbortController().signal);
  const statuses = ["code=1", "code=2&state=other", "code=3&state=sent", "code=4&state=sent"].map(
    (query) => callbacks.answer(new URLSearchParams(query)).status,
  );
  expect([statuses, (await waiting).get("code")]).toEqual([[400, 400, 200, 400], "3"]);
});

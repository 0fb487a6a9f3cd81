// TLS and proxies, through the built command: it alone can be started with a private authority to trust.
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith, outshape } from "../cli/testing/calling.ts";
import { createAuthority } from "./testing/certificates.ts";
import { type Handler, mcpHandler, proxyVariables, REMOTE, sendJson, serve, serveProxy } from "./testing/network.ts";

const authority = createAuthority();
const tls = authority.issue(["127.0.0.1", REMOTE]);
const trusting = () => ({ NODE_EXTRA_CA_CERTS: join(folderWith({ "ca.pem": authority.ca }), "ca.pem") });

const API = {
  openapi: "3.1.0",
  info: { title: "Secure", version: "1" },
  paths: { "/x": { get: { operationId: "op", security: [{}, { o: [] }], responses: { 200: { $ref: "ok.json" } } } } },
  components: {
    securitySchemes: { o: { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/token", scopes: {} } } } },
  },
};
const OK = { description: "", content: { "application/json": { schema: { type: "object" } } } };

const site: Handler = (body, request, response) => {
  if (request.url === "/mcp") return mcpHandler()(body, request, response);
  const files: Record<string, object> = { "/api.json": API, "/ok.json": OK, "/token": { access_token: "won" } };
  const { authorization, host, "proxy-authorization": leaked } = request.headers;
  return sendJson(response, files[request.url ?? ""] ?? { hasToken: authorization === "Bearer won", host, leaked });
};

const call = async (url: string, env: object, ...more: string[]) =>
  (await outshape(["call", url, "--tool", "op", "--json", ...more], { env })).json();

describe("TLS", () => {
  it("reaches an API and an MCP server whose authority is named", async () => {
    const { origin } = await serve(site, { tls });
    expect(await call(`${origin}/api.json`, trusting())).toMatchObject({ outcome: "valid" });
    expect((await call(`${origin}/mcp`, trusting())).raw).toContain("done");
  });

  it.each([
    ["from an unknown authority", createAuthority().issue(["127.0.0.1"]), /not trusted.*NODE_EXTRA_CA_CERTS/s],
    ["that has expired", authority.issue(["127.0.0.1"], -1), /has expired/],
    ["for another name", authority.issue([REMOTE]), /another name/],
  ])("names a certificate %s, and sends nothing", async (_, bad, words) => {
    let arrivals = 0;
    const { origin } = await serve(() => arrivals++, { tls: bad });
    const file = join(folderWith({ "api.json": API, "ok.json": OK }), "api.json");
    const env = trusting();
    const results = [call(`${origin}/api.json`, env), call(`${origin}/mcp`, env), call(file, env, "--server", origin)];
    for (const result of await Promise.all(results)) expect(JSON.stringify(result)).toMatch(words);
    expect(arrivals).toBe(0);
  });
});

describe("a proxy", () => {
  const client = ["--client-id", "me", "--client-secret", "my-secret"];

  it.each([
    ["http", undefined],
    ["https", tls],
  ])("on %s tunnels downloads, tokens, calls and MCP, and its login goes no further", async (_, own) => {
    const { port } = await serve(site, { tls });
    const proxy = await serveProxy(port, { login: "me:p@ss", tls: own });
    const env = { ...trusting(), ...proxyVariables(proxy.origin.replace("//", "//me:p%40ss@")) };
    const { outcome, raw } = await call(`https://${REMOTE}/api.json`, env, ...client);
    expect([outcome, JSON.parse(raw)]).toEqual(["valid", { hasToken: true, host: REMOTE }]);
    expect((await call(`https://${REMOTE}/mcp`, env)).raw).toContain("done");
    expect(new Set(proxy.asked)).toEqual(new Set([`CONNECT ${REMOTE}:443`]));
  });

  it("is asked for a plain address as a whole", async () => {
    const proxy = await serveProxy((await serve(site)).port);
    const { raw } = await call(`http://${REMOTE}/api.json`, proxyVariables(proxy.origin));
    expect(JSON.parse(raw).host).toBe(REMOTE);
    expect(proxy.asked).toEqual(["api.json", "ok.json", "x"].map((path) => `GET http://${REMOTE}/${path}`));
  });

  it("is never used for loopback", async () => {
    const { origin, port } = await serve(site);
    const proxy = await serveProxy(port);
    expect((await call(`${origin}/api.json`, proxyVariables(proxy.origin))).outcome).toBe("valid");
    expect((await call(`${origin}/mcp`, proxyVariables(proxy.origin))).raw).toContain("done");
    expect(proxy.asked).toEqual([]);
  });

  it.each(["https", "http"])("is blamed for its own failures over %s, which are no replies", async (scheme) => {
    const file = join(folderWith({ "api.json": API, "ok.json": OK }), "api.json");
    const through = (proxy: string) => call(file, proxyVariables(proxy), "--server", `${scheme}://${REMOTE}`);
    const proxy = await serveProxy((await serve(site)).port, { login: "me:pass" });
    const failure = (message: RegExp) => ({
      outcome: "failed",
      findings: [{ rule: "proxy-failure", message: expect.stringMatching(message) }],
    });
    expect(await through(proxy.origin)).toMatchObject(failure(/did not connect to api.outshape.test.*407/));
    proxy.server.close();
    expect(await through(proxy.origin)).toMatchObject(failure(/proxy.*127.0.0.1:\d+ was refused/));
  });

  it("that never answers does not outlast the time limit", async () => {
    const silent = await serve(() => {});
    silent.server.on("connect", () => {});
    const file = join(folderWith({ "api.json": API, "ok.json": OK }), "api.json");
    const result = await call(file, proxyVariables(silent.origin), "--server", `https://${REMOTE}`, "--timeout", "0.3");
    expect(result.findings).toMatchObject([{ rule: "timed-out" }]);
  });
});

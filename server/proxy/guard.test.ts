import { existsSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { TOKEN_HEADER } from "../../app/core/wire/protocol.ts";
import { distPath } from "../dist-path.ts";
import { scratch } from "../open/testing/scratch.ts";
import { createApp } from "./app.ts";
import type { ProxyContext } from "./context.ts";
import { startProxy } from "./start.ts";

type Asked = { method?: string; headers?: Record<string, string>; body?: string };

/** `fetch` would not send another Host, nor a path as it is written. */
async function proxy() {
  const at = scratch();
  vi.stubEnv("OUTSHAPE_DATA", at("data"));
  const { address, stop } = await startProxy({ port: 0 });
  onTestFinished(stop);
  const { hostname, port, hash } = new URL(address);
  const ask = (path: string, { body, ...options }: Asked = {}) =>
    new Promise<{ status?: number; headers: Record<string, unknown>; body: string }>((resolve, reject) => {
      request({ hostname, port, path, ...options }, async (reply) =>
        resolve({ status: reply.statusCode, headers: reply.headers, body: await text(reply) }),
      )
        .on("error", reject)
        .end(body);
    });
  return { ask, at, hostname, port, token: hash.replace("#token=", "") };
}

test("each launch has its own long token, on loopback", async () => {
  const [one, two] = [await proxy(), await proxy()];
  expect(one.hostname).toBe("127.0.0.1");
  expect(one.token).toMatch(/^[\w-]{32}$/);
  expect((await one.ask("/api/sources", { headers: { [TOKEN_HEADER]: two.token } })).status).toBe(401);
  expect((await one.ask("/")).body).not.toContain(one.token);
});

test("every route under /api needs the token, and no other route takes input but the sign-in callback", async () => {
  const { ask, token } = await proxy();
  const { routes } = createApp({ origin: "http://127.0.0.1" } as ProxyContext, "");
  const handled = routes.filter(({ method }) => method !== "ALL");
  const guarded = handled.filter(({ path }) => path.startsWith("/api/"));
  expect(guarded.length).toBeGreaterThan(20);
  for (const { method, path } of guarded) {
    const filled = path.replace(/:\w+(\{(\w+)[^}]*\})?\??/g, (_, __, choice) => choice ?? "x");
    expect([method, path, (await ask(`${filled}?token=${token}`, { method })).status]).toEqual([method, path, 401]);
  }
  const open = handled.filter((route) => !guarded.includes(route)).map(({ method, path }) => `${method} ${path}`);
  expect(open).toEqual(["GET /oauth/callback"]);
  expect((await ask("/", { method: "POST" })).status).toBe(404);
});

test("the token is not enough from another host or origin", async () => {
  const { ask, port, token } = await proxy();
  const cases: [Record<string, string>, number][] = [
    [{}, 200],
    [{ origin: `http://127.0.0.1:${port}` }, 200],
    [{ host: `localhost:${port}`, origin: `http://localhost:${port}` }, 200],
    [{ host: `other.test:${port}`, origin: `http://other.test:${port}` }, 403],
    [{ host: `127.0.0.1.other.test:${port}` }, 403],
    [{ host: "127.0.0.1" }, 403],
    [{ origin: "http://other.test" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ origin: "null" }, 403],
    [{ [TOKEN_HEADER]: token.slice(1) }, 401],
    [{ [TOKEN_HEADER]: "" }, 401],
  ];
  for (const [headers, status] of cases) {
    const reply = await ask("/api/sources", { headers: { [TOKEN_HEADER]: token, ...headers } });
    expect([headers, reply.status, reply.headers["access-control-allow-origin"]]).toEqual([headers, status, undefined]);
  }
  expect((await ask("/", { headers: { host: `other.test:${port}` } })).status).toBe(403);
});

test("a program starts only with the token, without a shell, and with a minimal environment", async () => {
  const { ask, at, token } = await proxy();
  vi.stubEnv("NOT_NAMED", "private");
  const script = `require("fs").writeFileSync("started", "");
    console.log(JSON.stringify({ argv: process.argv.slice(1), env: process.env }))`;
  const program = { command: process.execPath, args: ["-e", script, "$HOME; *"], cwd: at(), env: { NAMED: "yes" } };
  const post = { method: "POST", body: JSON.stringify({ kind: "mtp", program }) };
  expect((await ask("/api/sources", post)).status).toBe(401);
  expect(existsSync(at("started"))).toBe(false);

  const headers = { [TOKEN_HEADER]: token };
  const { id } = JSON.parse((await ask("/api/sources", { ...post, headers })).body);
  await expect.poll(async () => (await ask("/api/sources", { headers })).body, { timeout: 20_000 }).toContain('"open"');
  const { argv, env } = JSON.parse((await ask(`/api/sources/${id}/text`, { headers })).body);
  expect(argv).toEqual(["$HOME; *", "--mtp-describe"]);
  expect([env.NAMED, env.NOT_NAMED]).toEqual(["yes", undefined]);
});

test.each(["{", '{"kind":"text","name":"x"}', '{"kind":"url","url":"file:///x"}', '{"kind":"mtp","program":"x"}'])(
  "the request %s is refused with a reason",
  async (body) => {
    const { ask, token } = await proxy();
    const reply = await ask("/api/sources", { method: "POST", body, headers: { [TOKEN_HEADER]: token } });
    expect([reply.status, reply.body]).toEqual([422, expect.stringContaining("cannot be opened")]);
  },
);

test("only the page's own files are served", async () => {
  const { ask } = await proxy();
  expect((await ask("/outshape.schema.json")).status).toBe(200);
  for (const path of [
    "/../server/outshape.js",
    "/%2e%2e/server/outshape.js",
    "/..%2fserver%2foutshape.js",
    "/%",
    "/assets/..",
    "/assets/..\\..\\server\\outshape.js",
    "/assets",
  ]) {
    expect([path, (await ask(path)).status]).toEqual([path, expect.toBeOneOf([400, 404])]);
  }
});

test("only the judging worker may eval, and it can reach nothing", async () => {
  const { ask } = await proxy();
  const policyOf = async (path: string) => String((await ask(path)).headers["content-security-policy"]);
  for (const path of ["/", "/api/sources", "/oauth/callback"]) {
    expect((await ask(path)).headers).toMatchObject({
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "same-origin",
      "cache-control": path === "/" ? "no-cache" : "no-store",
    });
  }
  expect(await policyOf("/")).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  const lenient: string[] = [];
  for (const file of readdirSync(distPath("page", "assets")).filter((name) => name.endsWith(".js"))) {
    const policy = await policyOf(`/assets/${file}`);
    if (policy.includes("unsafe-eval")) lenient.push(`${file.split("-")[0]}: ${policy}`);
  }
  expect(new Set(lenient)).toEqual(new Set(["judge: default-src 'none'; script-src 'self' 'unsafe-eval'"]));
});

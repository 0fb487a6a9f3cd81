import type { RequestListener } from "node:http";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../../app/core/limits.ts";
import { urlOrigin } from "../../app/core/wire/address.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { startHttpServer } from "../../e2e/fixtures/sources/http-server.ts";
import { takeSnapshot } from "../proxy/snapshot.ts";
import { openRequest } from "./open.ts";
import { describing, scratch, serve } from "./testing/scratch.ts";

const PET = { type: "object", title: "Pet" };
const headers = { Authorization: "Bearer abc" };

/** A string is where to redirect to. */
const site =
  (pages: Record<string, unknown>): RequestListener =>
  ({ url = "" }, response) => {
    const page = pages[url];
    if (typeof page === "string") response.writeHead(302, { location: page }).end();
    else response.writeHead(page ? 200 : 404).end(JSON.stringify(page));
  };

async function gathered(request: SourceRequest) {
  const { files, content } = await takeSnapshot(await openRequest(request));
  return { files: Object.values(JSON.parse(new TextDecoder().decode(files) || "{}")), hosts: content.refusedHosts };
}

test("references to its own origin are fetched, with the headers, from where a redirect led", async () => {
  const own = await serve(
    site({ "/api": "/v2/api.json", "/v2/api.json": describing({ $ref: "pet.json" }), "/v2/pet.json": PET }),
  );
  expect((await gathered({ kind: "url", url: `${own.origin}/api`, headers })).files).toEqual([JSON.stringify(PET)]);
  expect(own.seen).toEqual(["GET /api Bearer abc", "GET /v2/api.json Bearer abc", "GET /v2/pet.json Bearer abc"]);
});

test.each(["directly", "by a redirect"])(
  "another host, named %s, needs leave and never gets the headers",
  async (how) => {
    const other = await serve(site({ "/pet.json": PET }));
    const $ref = how === "directly" ? `${other.origin}/pet.json` : "pet.json";
    const own = await serve(site({ "/api.json": describing({ $ref }), "/pet.json": `${other.origin}/pet.json` }));
    const request = { kind: "url", url: `${own.origin}/api.json`, headers } as const;
    expect(await gathered(request)).toEqual({
      files: [{ refused: expect.stringContaining(`--allow-host ${other.host}`) }],
      hosts: [other.host],
    });
    expect(other.seen).toEqual([]);
    expect(await gathered({ ...request, allowHosts: [other.host] })).toEqual({
      files: [JSON.stringify(PET)],
      hosts: [],
    });
    expect(other.seen).toEqual(["GET /pet.json"]);
  },
);

test("a file fetches nothing without leave, and a fetched description never reads the disk", async () => {
  const disk = pathToFileURL(scratch({ "pet.json": PET })("pet.json")).href;
  const own = await serve(site({ "/api.json": describing({ $ref: disk }) }));
  const path = scratch({ "api.json": describing({ $ref: `${own.origin}/api.json` }) })("api.json");
  expect((await gathered({ kind: "file", path })).hosts).toEqual([own.host]);
  expect(own.seen).toEqual([]);
  const { files } = await gathered({ kind: "url", url: `${own.origin}/api.json` });
  expect(files).toEqual([{ refused: expect.stringMatching(/by its path/) }]);
});

test("a password in the URL travels as a header", async () => {
  const own = await serve(site({ "/api.json": describing(PET) }));
  const { origin } = await openRequest(urlOrigin(`http://ann:p%40ss+word@${own.host}/api.json`));
  expect(own.seen).toEqual([`GET /api.json Basic ${btoa("ann:p@ss+word")}`]);
  expect(origin).toMatchObject({ url: `${own.origin}/api.json` });
});

test.each(["/mcp", "/"])("an MCP endpoint at %s is told from a description", async (path) => {
  const server = await startHttpServer();
  onTestFinished(server.close);
  const { origin, bytes, close } = await openRequest({ kind: "url", url: new URL(path, server.url).href });
  await close?.();
  expect(origin.kind).toBe("mcp-http");
  expect(JSON.parse(new TextDecoder().decode(bytes)).tools).toMatchObject([{ name: "count" }]);
});

test.each<[string, string, RequestListener, RegExp]>([
  ["a missing file", "/api.json?key=secret", site({}), /^http:\S+\/api\.json answered 404 Not Found\.$/],
  ["a missing page", "/api", site({}), /answered 404.*also tried as an MCP endpoint/s],
  ["a loop", "/api.json", site({ "/api.json": "/api.json" }), /redirects more than 10 times/],
  ["a redirect to a file", "/api.json", site({ "/api.json": "file:///api.json" }), /Only http and https/],
  ["a web page", "/docs", (_, reply) => reply.end("<!doctype html><html></html>"), /HTML/],
  [
    "too large a file",
    "/api.json",
    (_, reply) => reply.writeHead(200, { "content-length": LIMITS.bytes + 1 }).write("{"),
    /larger than the limit/,
  ],
])("%s is named plainly", async (_, path, listener, message) => {
  await expect(openRequest({ kind: "url", url: (await serve(listener)).origin + path })).rejects.toThrow(message);
});

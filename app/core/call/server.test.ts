import { expect, it } from "vitest";
import type { HttpTool } from "../model.ts";
import { loadSource } from "../sources/load.ts";
import { serverUrl } from "./server.ts";
import { completeSettings } from "./settings.ts";

async function toolOf(root: object) {
  const description = { info: { title: "", version: "" }, paths: { "/x": { get: { responses: {} } } }, ...root };
  return (await loadSource({ name: "api.json", text: JSON.stringify(description) })).catalog.tools[0] as HttpTool;
}

const swagger = (host: string) => ({ swagger: "2.0", host, basePath: "/v1" });
const openapi = (url: string) => ({ openapi: "3.1.0", servers: [{ url, variables: { v: { default: "v2" } } }] });

it.each([
  [swagger("a.test"), { address: "http://docs.test/api.json" }, "http://a.test/v1"],
  [swagger("a.test"), {}, "https://a.test/v1"],
  [swagger("localhost:8080"), {}, "http://localhost:8080/v1"],
  [swagger("a.test"), { server: "//a.test/v1", address: "https://docs.test/" }, "https://a.test/v1"],
  [swagger("a.test"), { server: "localhost:1" }, "http://localhost:1/v1"],
  [swagger("a.test"), { server: "localhost:1/" }, "http://localhost:1/"],
  [swagger("a.test"), { server: "http://localhost:1" }, "http://localhost:1/"],
  [openapi("{scheme}://{tenant}.a.test/api/{v}"), { server: "b.test" }, "https://b.test/api/v2"],
  [openapi("/api"), { server: "http://localhost:1" }, "http://localhost:1/api"],
])("%j with %j is called at %s", async (root, settings, url) => {
  expect(serverUrl(await toolOf(root), settings).href).toBe(url);
});

it("follows a description's redirect, but credentials stay with the address that was given", async () => {
  const tool = await toolOf(openapi("v1"));
  const origin = { kind: "url", url: "https://a.test/api.json", movedTo: "https://b.test/new/api.json" } as const;
  expect(serverUrl(tool, completeSettings(origin, tool, { settings: {}, bound: {} })).href).toBe(
    "https://b.test/new/v1",
  );
  const bound = { credentials: { key: { token: "k3y-for-a-alone" } } };
  expect(() => completeSettings(origin, tool, { settings: {}, bound })).toThrow("another server, https://b.test");
});

// What release 0.1.0 wrote still works. That release wrote the files in e2e/fixtures/released; never renew them.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { serve } from "../open/testing/scratch.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const released = (name) => join(import.meta.dirname, "../../e2e/fixtures/released", name);

test("a project file runs, and sends what it holds", async () => {
  const arrivals = [];
  const { origin } = await serve(async (request, response) => {
    arrivals.push([request.url, request.headers["x-api-key"], await text(request)]);
    const reply = request.url === "/login" ? { user: "member-one", access_token: "abc" } : { id: 42, total: 19.9 };
    response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  const project = readFileSync(released("outshape.json"), "utf8").replaceAll("http://127.0.0.1:47119", origin);
  const cwd = folderWith({ "outshape.json": project });
  const { code, json } = await outshape(["test", "--json"], { cwd, env: { SHOP_KEY: "from-the-environment" } });
  expect(json().results.map(({ name, outcome }) => [name, outcome])).toEqual([
    ["Forecast", "invalid"],
    ["Log in", "valid"],
    ["Order", "valid"],
  ]);
  expect([code, json().passed, json().failed]).toEqual([1, 2, 1]);
  expect(arrivals).toEqual([
    ["/login", undefined, '{"user":"member-one","api_token":"typed-Zq81xT4mWk"}'],
    ["/orders/42", "from-the-environment", ""],
  ]);
});

test.each(["tools.snapshot.json", "calls.jsonl"])("%s lists its tools", async (name) => {
  const { json } = await outshape(["list", released(name), "--json"]);
  expect(json().tools.map(({ id }) => id)).toEqual(expect.arrayContaining(["get_forecast", "get_weather"]));
});

test("an extracted folder is still known as Outshape's own", async () => {
  const cwd = folderWith({ "schema.json": { title: "Other", type: "object" } });
  cpSync(released("extracted"), join(cwd, "out"), { recursive: true });
  const earlier = readdirSync(join(cwd, "out")).filter((name) => name.endsWith(".json"));
  expect(earlier).not.toEqual([]);
  expect((await outshape(["extract", "schema.json", "--out", "out"], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, "out")).filter((name) => earlier.includes(name))).toEqual([]);
});

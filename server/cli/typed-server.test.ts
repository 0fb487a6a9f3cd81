import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { split } from "shlex";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../open/testing/scratch.ts";
import { folderWith, outshape } from "./testing/calling.ts";
import { compile } from "./testing/compile.ts";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const guide = readFileSync(inProject("docs/typed-server.md"), "utf8");
const blocks = (language) =>
  guide
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0]);

const text = { type: "string" };
const object = (properties) => ({ type: "object", properties });
const list = (items) => ({ type: "array", items });
const issue = { $ref: "#/definitions/Issue" };
const ISSUE = { index: 1, title: "Typo", assignee: null };

/** A small forge that, like one written in Go, sends null for what is absent. */
const FORGE = {
  "/repos/search": [object({ data: list(object({ owner: text, repo: text })) }), { data: [{ owner: "o", repo: "r" }] }],
  "/repos/{owner}/{repo}/issues": [list(issue), [ISSUE]],
  "/repos/{owner}/{repo}/issues/{index}": [issue, ISSUE],
  "/repos/{owner}/{repo}/pulls": [list(issue), []],
  "/repos/{owner}/{repo}/branches": [list(object({ name: text })), [{ name: "main" }]],
};

function description() {
  const parameter = ([, name]) => ({ name, in: "path", required: true, type: name === "index" ? "integer" : "string" });
  const paths = Object.entries(FORGE).map(([path, [schema]]) => {
    const parameters = [...path.matchAll(/\{(\w+)\}/g)].map(parameter);
    return [path, { get: { summary: "Reads.", parameters, responses: { 200: { description: "OK", schema } } } }];
  });
  const definitions = { Issue: object({ index: { type: "integer" }, title: text, assignee: object({ login: text }) }) };
  return { swagger: "2.0", info: { title: "Forge", version: "1" }, paths: Object.fromEntries(paths), definitions };
}

test("the guide leads to a server that compiles, passes its own CI, and whose replies the SDK's client accepts", async () => {
  const { origin } = await serve(({ url }, response) => {
    const path = url.split("?")[0].replace("/o/r/", "/{owner}/{repo}/").replace(/1$/, "{index}");
    response.writeHead(FORGE[path] ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(FORGE[path]?.[1] ?? {}));
  });
  const env = { API: origin, TOKEN: "made-up-token" };
  const files = { "swagger.json": description(), "map.json": blocks("json")[0], "server.ts": blocks("ts")[0] };
  const cwd = folderWith({ ...files, "package.json": { type: "module" } });
  symlinkSync(inProject("node_modules"), join(cwd, "node_modules"), "junction");

  const codes = [];
  for (const line of blocks("sh")
    .join("")
    .match(/^outshape .*/gm)) {
    const [command, redirect] = line.replace(/\$(\w+)/g, (_, name) => env[name]).split(/ (?=[>|])/);
    const words = split(command.replace("npx tsx", "node --import tsx")).slice(1);
    const { code, stdout } = await outshape(words, { cwd, env });
    if (redirect?.startsWith(">")) writeFileSync(join(cwd, "tools.ts"), stdout);
    else if (redirect) expect(stdout).toBe(readFileSync(join(cwd, "tools.ts"), "utf8"));
    codes.push(`${words[0]} ${code}`);
  }
  expect(codes.join()).toBe("sweep 1,fit 0,extract 0,types 0,extract 0,types 0,check 0,sweep 0");
  expect(compile(cwd, { types: ["node"], module: "node16" })).toEqual([]);

  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: ["--import", "tsx", "server.ts"], cwd, env }),
  );
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools.filter(({ outputSchema }) => outputSchema)).toHaveLength(5);
  const call = (name, more) => client.callTool({ name, arguments: { owner: "o", repo: "r", ...more } });
  expect((await call("list_issues")).structuredContent).toEqual({ result: [ISSUE] });
  expect((await call("get_issue", { index: 1 })).structuredContent).toEqual(ISSUE);
  for (const index of [9, "one"]) expect(await call("get_issue", { index })).toMatchObject({ isError: true });
}, 120_000);

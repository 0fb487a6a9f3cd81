// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of client configs
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, expect, it, vi } from "vitest";
import { folderWith, outshape } from "../../cli/testing/calling.ts";
import { findConfigs, givenConfig, originFromConfig, serversOf } from "./config.ts";
import { rawArguments } from "./testing/servers.ts";

afterEach(() => vi.unstubAllEnvs());

const configWith = (content: unknown) => join(folderWith({ "config.json": content }), "config.json");

it("reads VS Code's file, with comments, inputs, its workspace and an envFile", async () => {
  const workspace = folderWith({ ".env": "FROM_FILE=1\nKEY=overridden" });
  const path = join(workspace, ".vscode", "mcp.json");
  const text = `{
    // The key is asked for.
    "inputs": [{ "id": "api-key", "description": "API key", "password": true }],
    "servers": { "a": { "command": "node", "args": ["\${workspaceFolder}/s.js",], "env": { "KEY": "\${input:api-key}" }, "envFile": ".env" } },
  }`;
  mkdirSync(join(workspace, ".vscode"));
  writeFileSync(path, text);
  expect(await serversOf(text, workspace)).toMatchObject([{ name: "a", blanks: [{ label: "API key", secret: true }] }]);
  await expect(originFromConfig(path)).rejects.toThrow("Set the environment variable api_key");
  vi.stubEnv("api_key", "given");
  expect(await originFromConfig(path)).toEqual({
    kind: "mcp-stdio",
    program: { command: "node", args: [`${workspace}/s.js`], cwd: workspace, env: { FROM_FILE: "1", KEY: "given" } },
  });
});

it.each([
  [
    "Claude Desktop",
    { mcpServers: { a: { command: "npx", args: ["-y", 8], env: { N: 1 } } } },
    { program: { args: ["-y", "8"], env: { N: "1" } } },
  ],
  [
    "Claude Code",
    { mcpServers: { a: { type: "http", url: "${UNSET_BASE:-http://h}/mcp", headers: { K: "${SET}" } } } },
    { url: "http://h/mcp", headers: { K: "value" } },
  ],
  [
    "Claude Code's project around the working folder, not the one beside it",
    {
      projects: {
        [`${process.cwd()}-other`]: { mcpServers: { a: { command: "y" } } },
        [dirname(process.cwd())]: { mcpServers: { a: { command: "x" } } },
      },
    },
    { program: { command: "x", cwd: dirname(process.cwd()) } },
  ],
  [
    "Cursor",
    { mcpServers: { a: { url: "http://h", auth: { CLIENT_ID: "${env:SET}" } } } },
    { oauth: { clientId: "value" } },
  ],
  ["VS Code's settings", { mcp: { servers: { a: { type: "sse", url: "http://h/sse" } } } }, { url: "http://h/sse" }],
  [
    "paths in the home folder",
    { servers: { a: { command: "~/bin/x", cwd: "~/project" } } },
    { program: { command: `${homedir()}/bin/x`, cwd: join(homedir(), "project") } },
  ],
  [
    "the working folder's project first, however its path is spelt",
    {
      mcpServers: { a: { command: "x" } },
      projects: { [`${process.cwd()}/`]: { mcpServers: { a: { command: "y" } } } },
    },
    { program: { command: "y" } },
  ],
  [
    "a bridge that fills in its own",
    { mcpServers: { a: { command: "x", args: ["K:${SET}"], env: { SET: "own" } } } },
    { program: { args: ["K:${SET}"] } },
  ],
])("reads %s", async (_, config, origin) => {
  vi.stubEnv("SET", "value");
  expect(await originFromConfig(configWith(config), "a")).toMatchObject(origin);
});

it("finds the config of Claude Desktop's Windows package", async () => {
  const home = folderWith({});
  for (const name of ["HOME", "USERPROFILE", "XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA"]) vi.stubEnv(name, home);
  const path = join(home, "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '{ "mcpServers": { "a": { "command": "x" } } }');
  expect(await findConfigs()).toContainEqual(expect.objectContaining({ client: "Claude Desktop", path }));
});

it("takes a config by its path or with its folder, and offers an input's choices", async () => {
  const inputs = [{ id: "db", type: "pickString", options: ["dev", { label: "Live", value: "prod" }] }];
  const text = JSON.stringify({
    inputs,
    servers: { a: { command: "x", args: ["${workspaceFolder}", "${input:db}"] } },
  });
  const folder = folderWith({ ".mcp.json": text });
  const options = [
    { label: "dev", value: "dev" },
    { label: "Live", value: "prod" },
  ];
  const servers = [{ origin: { program: { cwd: folder, args: [folder, "${input:db}"] } }, blanks: [{ options }] }];
  expect(await givenConfig(join(folder, ".mcp.json"))).toMatchObject({ servers });
  expect(await givenConfig(text, folder)).toMatchObject({ servers });
});

const TWO = { mcpServers: { weather: { command: "x" }, broken: {} } };

it.each([
  [TWO, undefined, /with --server: "weather" or "broken"/],
  [TWO, "wether", /Did you mean "weather"/],
  [TWO, "broken", /neither a command nor a URL/],
  [{ projects: { "/elsewhere": TWO } }, "weather", /belongs to another project. Run this in .elsewhere/],
  [{}, "a", /lists no MCP server/],
  ['{\n  "mcpServers": nope\n}', "a", /Line 2, column 17/],
])("says what is wrong with %j and the name %s", async (config, name, message) => {
  await expect(originFromConfig(configWith(config), name)).rejects.toThrow(message);
});

it("is a source on the command line, whose faults are listed", async () => {
  const config = configWith({
    mcpServers: { raw: { command: process.execPath, args: rawArguments({ quirk: "loop" }) } },
  });
  const { tools, findings } = (await outshape(["list", "--json", "--config", config, "--server", "raw"])).json();
  expect({ tools, findings }).toMatchObject({ tools: [{ id: "good_count" }], findings: [{ rule: "cursor-loop" }] });
});

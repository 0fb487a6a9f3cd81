import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { parseEnv } from "node:util";
import { own, setOwn } from "../../../app/core/json/value.ts";
import {
  type Blank,
  type ClientConfig,
  type ConfiguredServer,
  type FoundConfig,
  fillIn,
  fillText,
  type ImportableServer,
  readClientConfig,
} from "../../../app/core/mcp/client-config.ts";
import { messageOf, Problem } from "../../../app/core/problem.ts";
import { nearest } from "../../../app/core/text/nearest.ts";
import { listOf, quote } from "../../../app/core/text/phrases.ts";
import type { McpOrigin } from "../../../app/core/wire/origin.ts";
import { isInside, realPath } from "../../open/disk-policy.ts";
import { readNamedFile } from "../../open/read.ts";
import { expandHome, fullPath } from "../home.ts";

/** Windows gives a packaged app a roaming folder of its own, here under the local one. */
const PACKAGED_CLAUDE = ["Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming"];

/** Where the clients keep their lists: for the user, and for the project in the working folder. */
function knownConfigs(): [client: string, path: string][] {
  const home = homedir();
  const settings =
    process.platform === "win32"
      ? (process.env.APPDATA ?? join(home, "AppData", "Roaming"))
      : process.platform === "darwin"
        ? join(home, "Library", "Application Support")
        : (process.env.XDG_CONFIG_HOME ?? join(home, ".config"));
  const packaged = process.env.LOCALAPPDATA ? [join(process.env.LOCALAPPDATA, ...PACKAGED_CLAUDE)] : [];
  const desktop = (folder: string): [string, string] => [
    "Claude Desktop",
    join(folder, "Claude", "claude_desktop_config.json"),
  ];
  return [
    ["Claude Code", resolve(".mcp.json")],
    ["Cursor", resolve(".cursor", "mcp.json")],
    ["VS Code", resolve(".vscode", "mcp.json")],
    ...[settings, ...packaged].map(desktop),
    ["Claude Code", join(home, ".claude.json")],
    ["Cursor", join(home, ".cursor", "mcp.json")],
    ["VS Code", join(settings, "Code", "User", "mcp.json")],
    ["VS Code", join(settings, "Code", "User", "settings.json")],
  ];
}

/** The configs on this machine that name a server, or that cannot be read. Nothing is started. */
export async function findConfigs(): Promise<FoundConfig[]> {
  const clients = new Map(knownConfigs().map(([client, path]) => [path, client]));
  const found = [...clients].map(async ([path, client]): Promise<FoundConfig> => {
    try {
      return { client, path, servers: await serversOf(await readText(path), workspaceOf(path)) };
    } catch (error) {
      const absent = ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");
      return { client, path, servers: [], problem: absent ? undefined : messageOf(error) };
    }
  });
  return (await Promise.all(found)).filter(({ servers, problem }) => servers.length > 0 || problem);
}

function workspaceOf(path: string): string {
  const folder = dirname(path);
  const isProjectFile = [".vscode", ".cursor"].includes(basename(folder)) && dirname(folder) !== homedir();
  return isProjectFile ? dirname(folder) : basename(path) === ".mcp.json" ? folder : process.cwd();
}

/** What the user gave the page: a config's path, or its text and perhaps the folder that it belongs to. */
export async function givenConfig(given: string, folder?: string): Promise<FoundConfig> {
  const client = "This config";
  if (/[{\n]/.test(given.trim())) return { client, servers: await serversOf(given, fullPath(folder || ".")) };
  const path = fullPath(given.trim().replace(/^(["'])(.*)\1$/, "$2"));
  return {
    client,
    path,
    servers: await serversOf(new TextDecoder().decode(await readNamedFile(path)), workspaceOf(path)),
  };
}

export function serversOf(text: string, workspace = process.cwd()): Promise<ImportableServer[]> {
  const config = readClientConfig(text);
  return Promise.all(config.servers.map((server) => importable(server, config, server.project ?? workspace)));
}

/** The source that `--config FILE --server NAME` names. */
export async function originFromConfig(path: string, name?: string): Promise<McpOrigin> {
  const servers = await readText(path)
    .then((text) => serversOf(text, workspaceOf(resolve(path))))
    .catch((error: unknown) => Promise.reject(new Problem(`${path} cannot be read. ${messageOf(error)}`)));
  const server = choose(servers, path, name);
  if ("problem" in server) throw new Problem(`The server ${quote(server.name)} cannot be used. ${server.problem}`);
  return fillIn(server.origin, (placeholder) => {
    const blank = server.blanks.find((each) => each.placeholder === placeholder);
    if (!blank) return undefined;
    const variable = placeholder
      .slice(2, -1)
      .replace(/^(env|input):/, "")
      .replace(/\W/g, "_");
    const value = process.env[variable] ?? blank.default;
    if (value !== undefined) return value;
    throw new Problem(
      `The server ${quote(server.name)} needs ${placeholder}. Set the environment variable ${variable}.`,
    );
  });
}

function choose(servers: ImportableServer[], path: string, name: string | undefined): ImportableServer {
  const names = [...new Set(servers.map((server) => server.name))];
  if (names.length === 0) throw new Problem(`${path} lists no MCP server under "mcpServers" or "servers".`);
  const named = servers.filter((server) => server.name === (name ?? (names.length === 1 ? names[0] : undefined)));
  // The innermost project around the working folder comes first, and the user's own servers last.
  const [chosen] = named
    .filter(({ project }) => project === undefined || isInside(realPath(project), process.cwd()))
    .sort((a, b) => (b.project?.length ?? 0) - (a.project?.length ?? 0));
  if (chosen) return chosen;
  if (named[0]) {
    const projects = listOf(
      named.map(({ project }) => project ?? ""),
      "or",
    );
    throw new Problem(`The server ${quote(named[0].name)} belongs to another project. Run this in ${projects}.`);
  }
  const all = listOf(names.map(quote), "or", 20);
  if (name === undefined) throw new Problem(`Choose a server of ${path} with --server: ${all}.`);
  const meant = nearest(name, names);
  throw new Problem(
    `${path} has no server ${quote(name)}. ${meant ? `Did you mean ${quote(meant)}?` : `Choose ${all}.`}`,
  );
}

async function importable(
  server: ConfiguredServer,
  { inputs }: ClientConfig,
  workspace: string,
): Promise<ImportableServer> {
  if ("problem" in server) return server;
  const { name, project, origin: written, envFile } = server;
  const places = new Map(
    Object.entries({
      workspaceFolder: workspace,
      workspaceFolderBasename: basename(workspace),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep,
    }),
  );
  const blanks = new Map<string, Blank>();
  const variables: Record<string, string> = {};
  const valueFor = (placeholder: string) => {
    const inner = placeholder.slice(2, -1);
    if (places.has(inner)) return places.get(inner);
    const [, variable = "", fallback] = /^(?:env:)?(\w+)(?::-(.*))?$/.exec(inner) ?? [];
    const value = own(process.env, variable);
    if (value) setOwn(variables, variable, value);
    else if (value === undefined && fallback === undefined) {
      blanks.set(placeholder, inputs.get(placeholder) ?? { placeholder, label: variable || inner, secret: true });
    }
    return value || (fallback ?? value);
  };
  const origin = fillIn(written, valueFor);
  if (origin.kind === "mcp-stdio") {
    const located = (path: string) => resolve(workspace, expandHome(path));
    origin.program.command = expandHome(origin.program.command);
    origin.program.cwd = located(origin.program.cwd ?? ".");
    const file = envFile && located(fillText(envFile, valueFor));
    const text = file ? await readText(file).catch(() => undefined) : "";
    if (text === undefined) return { name, project, problem: `Its envFile ${file} cannot be read.` };
    origin.program.env = { ...(parseEnv(text) as Record<string, string>), ...origin.program.env };
  }
  return { name, project, written, origin, blanks: [...blanks.values()], variables };
}

const readText = async (path: string) => new TextDecoder().decode(await readFile(path));

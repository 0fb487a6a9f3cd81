// How every command names and opens its source.
import { resolve } from "node:path";
import type { Command } from "commander";
import { Problem } from "../../app/core/problem.ts";
import { listOf, quote } from "../../app/core/text/phrases.ts";
import { isWebAddress, parseHeader, parseVariable, urlOrigin } from "../../app/core/wire/address.ts";
import { demoNamed } from "../../app/core/wire/demo.ts";
import type { McpOrigin, Program, SourceRequest } from "../../app/core/wire/origin.ts";
import { fullRoot } from "../runners/home.ts";
import type { Session, SessionOptions } from "../session/model.ts";
import { open } from "../session/open.ts";
import { printError } from "./output.ts";
import { terminalOptions } from "./session-options.ts";

export type SourceOptions = {
  mtp?: boolean;
  overlay?: string[];
  root?: string[];
  allowHost?: string[];
  header?: string[];
  env?: string[];
  cwd?: string;
  protocol?: string;
  clientId?: string;
  clientSecret?: string;
  scope?: string;
  config?: string;
  server?: string;
};

export const gather = (value: string, earlier: string[] = []) => [...earlier, value];

/** The options alone, for a command that declares its own arguments. */
export const withReadingOptions = (command: Command): Command =>
  command
    .option("--mtp", "the command after -- is an MTP program, not an MCP server")
    .option("--overlay <file>", "apply this OpenAPI Overlay to the source (repeatable)", gather)
    .option(
      "--root <folder>",
      "where a description may read other files; a root for an MCP server (repeatable)",
      gather,
    )
    .option("--allow-host <host>", "let a description fetch files from this host (repeatable)", gather)
    .option("-H, --header <line>", 'send "Name: value" (repeatable)', gather)
    .option("-e, --env <variable>", "give the program NAME=value, or with NAME alone your own (repeatable)", gather)
    .option("--cwd <folder>", "the program's working folder")
    .option("--protocol <revision>", "speak this MCP revision, such as 2025-06-18")
    .option("--client-id <id>", "OAuth: a client that is registered already")
    .option("--client-secret <secret>", "OAuth: that client's secret")
    .option("--scope <scopes>", "OAuth: the scopes to ask for");

/** Adds SOURCE and its options. The action's first parameter is the `words` that `openSource` takes. */
export const withSourceOptions = (command: Command): Command =>
  withReadingOptions(command)
    .argument("[source...]", "a file, - for standard input, a URL, demo:api|mcp|mtp, or -- and a command")
    .option("--config <file>", "take the server from an MCP client's configuration")
    .option("--server <name>", "which server of --config; for an HTTP call, the base URL");

const headersOf = ({ header = [] }: SourceOptions) => Object.fromEntries(header.map(parseHeader));

const rootsOf = ({ root }: SourceOptions) => root && { roots: root.map(fullRoot) };

export const variablesOf = ({ env = [] }: SourceOptions): Record<string, string> =>
  Object.fromEntries(
    env.map((line) => {
      if (line.includes("=")) return parseVariable(line);
      const value = process.env[line];
      if (typeof value !== "string") throw new Problem(`--env names ${quote(line)}, which is not set.`);
      return [line, value];
    }),
  );

/** Commander drops the `--`, so only the raw arguments tell where the command starts. */
function trailingWords(): string[] {
  const at = process.argv.indexOf("--");
  return at < 0 ? [] : process.argv.slice(at + 1);
}

/** The command after `--`, if there is one. */
export function programOf(options: SourceOptions): Program | undefined {
  const [command, ...args] = trailingWords();
  if (command === undefined) return undefined;
  return { command, args, cwd: resolve(options.cwd ?? "."), env: variablesOf(options) };
}

const withOverlays = (request: SourceRequest, { overlay }: SourceOptions): SourceRequest =>
  overlay ? { ...request, overlays: overlay.map((path) => resolve(path)) } : request;

/** A source that is named by one word. */
export const requestNamed = (word: string, options: SourceOptions): SourceRequest =>
  withOverlays(plainRequestNamed(word, options), options);

function plainRequestNamed(word: string, options: SourceOptions): SourceRequest {
  const { allowHost: allowHosts, protocol } = options;
  const root = options.root?.at(-1);
  if (word === "-") return { kind: "text", name: "Standard input", allowHosts };
  if (isWebAddress(word)) {
    const origin = { ...urlOrigin(word, headersOf(options)), ...rootsOf(options) };
    const { clientId, clientSecret, scope } = options;
    const oauth = clientId || scope ? { clientId, clientSecret, scope } : undefined;
    return protocol ? { ...origin, kind: "mcp-http", protocol, oauth } : { ...origin, allowHosts, oauth };
  }
  if (word.startsWith("demo:")) return demoNamed(word);
  return { kind: "file", path: resolve(word), root: root && resolve(root), allowHosts };
}

/** What the command line gives goes over what the configuration says. */
async function configured(path: string, options: SourceOptions): Promise<McpOrigin> {
  const { originFromConfig } = await import("../runners/mcp/config.ts");
  const origin = { ...(await originFromConfig(path, options.server)), ...rootsOf(options) };
  const { protocol } = options;
  if (origin.kind === "mcp-http") return { ...origin, protocol, headers: { ...origin.headers, ...headersOf(options) } };
  const { cwd, env } = origin.program;
  const program = {
    ...origin.program,
    cwd: options.cwd ? resolve(options.cwd) : cwd,
    env: { ...env, ...variablesOf(options) },
  };
  return { ...origin, protocol, program };
}

/** With `--mtp`, a file may stand before the command, and then describes that program. */
export async function requestOf(words: string[], options: SourceOptions): Promise<SourceRequest | undefined> {
  const program = programOf(options);
  const named = words.slice(0, words.length - trailingWords().length);
  const [word] = named;
  if (named.length + Number(Boolean(program && !(options.mtp && word))) + Number(Boolean(options.config)) > 1) {
    const given = listOf([...named, ...(program ? [program.command] : [])].slice(0, 3).map(quote), "and");
    throw new Problem(
      `Name one source, not ${given}${options.config ? " and --config" : ""}. A command goes after --.`,
    );
  }
  if (word !== undefined) return requestNamed(word, options);
  if (options.config) return withOverlays(await configured(options.config, options), options);
  if (!program) return undefined;
  const { mtp, protocol } = options;
  return withOverlays(
    mtp ? { kind: "mtp", program } : { kind: "mcp-stdio", program, protocol, ...rootsOf(options) },
    options,
  );
}

/** The caller closes it. */
export async function openInTerminal(request: SourceRequest, options?: Partial<SessionOptions>): Promise<Session> {
  const session = await open(request, { ...terminalOptions(), ...options });
  for (const { rule, message } of session.catalog.findings) if (rule === "overlay-target-gone") printError(message);
  return session;
}

export async function openSource(
  words: string[],
  options: SourceOptions,
  more?: Partial<SessionOptions>,
): Promise<Session> {
  const request = await requestOf(words, options);
  if (!request) throw new Problem("Name a source: a file, - for standard input, a URL, or -- and a command.");
  return openInTerminal(request, more);
}

/** Runs `work` on the source, and closes it whatever happens. */
export async function usingSource<T>(
  words: string[],
  options: SourceOptions,
  work: (session: Session) => T | Promise<T>,
): Promise<T> {
  const session = await openSource(words, options);
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}

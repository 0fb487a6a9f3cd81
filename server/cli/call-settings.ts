// From the options of `outshape call` to a call's settings.

import type { Bound, Credential } from "../../app/core/call/model.ts";
import type { EnteredSettings } from "../../app/core/call/settings.ts";
import { splitWords } from "../../app/core/call/words.ts";
import { own } from "../../app/core/json/value.ts";
import type { Catalog, HttpTool, Tool } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import { listOf, quote } from "../../app/core/text/phrases.ts";
import { parseHeader, parseVariable } from "../../app/core/wire/address.ts";
import type { CallOptions } from "./call.ts";
import { programOf, variablesOf } from "./source.ts";

const KINDS_OF_OPTIONS: [kind: Tool["kind"], name: string, options: (keyof CallOptions)[]][] = [
  ["http", "HTTP operations", ["var", "mediaType", "accept", "tokenUrl"]],
  ["mtp", "MTP commands", ["stdin", "argv"]],
];

function refuseIdleOptions(tool: Tool, options: CallOptions): void {
  for (const [kind, name, keys] of KINDS_OF_OPTIONS) {
    const idle = tool.kind === kind ? undefined : keys.find((key) => options[key] !== undefined);
    if (idle) throw new Problem(`--${idle.replace(/[A-Z]/, "-$&").toLowerCase()} is only for ${name}.`);
  }
  if (tool.kind !== "http" && options.server && !options.config)
    throw new Problem("--server is only for HTTP operations and --config.");
  if (tool.kind === "mcp" && options.auth) throw new Problem("Give an MCP server its token with --header or --env.");
}

export function settingsOfOptions(catalog: Catalog, tool: Tool, options: CallOptions): EnteredSettings {
  refuseIdleOptions(tool, options);
  const { server, mediaType, accept, timeout: timeoutMs, argv, header = [], auth = [] } = options;
  const variables = Object.fromEntries((options.var ?? []).map(parseVariable));
  const program = options.mtp ? programOf(options) : undefined;
  const settings = {
    server,
    variables,
    mediaType,
    accept,
    timeoutMs,
    program,
    argv: argv === undefined ? undefined : splitWords(argv),
  };
  const bound: Bound =
    tool.kind === "http"
      ? { headers: header.map(parseHeader), credentials: credentialsOf(catalog, tool, options) }
      : { token: auth.at(-1), env: Object.entries(variablesOf(options)) };
  return { settings, bound };
}

function credentialsOf(catalog: Catalog, tool: HttpTool, options: CallOptions): Record<string, Credential> {
  const schemes = catalog.kind === "openapi" ? catalog.securitySchemes : {};
  const names = [...new Set(tool.security.flatMap((requirement) => Object.keys(requirement)))];
  const entries = (options.auth ?? []).map((given): [string, Credential] => {
    const named = Object.keys(schemes).find((name) => given.startsWith(`${name}=`));
    const secret = given.slice(named === undefined ? 0 : named.length + 1);
    const name = named ?? onlyScheme(names);
    if (own(schemes, name)?.type !== "basic") return [name, { token: secret }];
    const [username, ...password] = secret.split(":");
    return [name, { username, password: password.join(":") }];
  });
  const { clientId, clientSecret, scope, tokenUrl } = options;
  if (clientId === undefined) return Object.fromEntries(entries);
  const clients = names.flatMap((name): [string, Credential][] => {
    const scheme = own(schemes, name);
    const url = scheme?.type === "oauth2" && (tokenUrl ?? scheme.tokenUrl);
    return url ? [[name, { clientId, clientSecret, scope, tokenUrl: url }]] : [];
  });
  if (clients.length === 0) throw new Problem("This operation has no OAuth client credentials flow for --client-id.");
  return Object.fromEntries([...clients, ...entries]);
}

function onlyScheme(names: string[]): string {
  const [name] = names;
  if (name === undefined) throw new Problem("This operation names no security scheme. Send the secret with --header.");
  if (names.length === 1) return name;
  throw new Problem(
    `Name the scheme, as in --auth ${name}=SECRET. This operation takes ${listOf(names.map(quote), "or")}.`,
  );
}

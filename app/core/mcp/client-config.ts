// The server lists of Claude Desktop, Claude Code, Cursor and VS Code.
import { getNodeValue, type ParseError, parseTree } from "jsonc-parser";
import { positionAt } from "../json/position.ts";
import { asArray, asObject, asText, isObject, type Json, type JsonObject, mapValues, own } from "../json/value.ts";
import { Problem } from "../problem.ts";
import type { McpOrigin } from "../wire/origin.ts";

/** A value that a server's entry leaves to the user: a VS Code input, or a variable that is not set. */
export type Blank = {
  placeholder: string;
  label: string;
  secret: boolean;
  default?: string /** Of a `pickString` input. */;
  options?: { label: string; value: string }[];
};

/** A server as its entry spells it, with each `${…}` still in place. */
export type ConfiguredServer = { name: string; project?: string } & (
  | { origin: McpOrigin; envFile?: string }
  | { problem: string }
);

export type ClientConfig = { servers: ConfiguredServer[]; inputs: Map<string, Blank> };

/** What the page is told of a server that it may import. */
export type ImportableServer = { name: string; project?: string } & (
  | {
      /** As it is written, to show. */
      written: McpOrigin;
      /** With all that is known filled in. */
      origin: McpOrigin;
      blanks: Blank[];
      /** The environment variables that were filled in. */
      variables: Record<string, string>;
    }
  | { problem: string }
);

export type FoundConfig = { client: string; path?: string; servers: ImportableServer[]; problem?: string };

export function readClientConfig(text: string): ClientConfig {
  const root = parseWithComments(text);
  // VS Code's settings hold the same under `mcp`.
  const holder = isObject(root.mcp) ? root.mcp : root;
  const projects = Object.entries(asObject(root.projects)).flatMap(([project, settings]) =>
    serversIn(asObject(settings).mcpServers).map((server) => ({ ...server, project })),
  );
  const servers = [...serversIn(root.mcpServers), ...serversIn(holder.servers), ...projects];
  return { servers, inputs: new Map(asArray(holder.inputs).map(asObject).map(inputOf)) };
}

function parseWithComments(text: string): JsonObject {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return asObject(tree && getNodeValue(tree));
  const position = positionAt(text, errors[0].offset);
  throw new Problem(
    `Line ${position.line}, column ${position.column}: this is not JSON, even with comments.`,
    position,
  );
}

const serversIn = (entries: Json | undefined): ConfiguredServer[] =>
  Object.entries(asObject(entries)).map(([name, entry]) => ({ name, ...serverOf(asObject(entry)) }));

function serverOf(entry: JsonObject) {
  const [command, url] = [asText(entry.command), asText(entry.url)];
  if (command !== undefined) {
    const program = { command, args: asArray(entry.args).map(String), cwd: asText(entry.cwd), env: textsOf(entry.env) };
    return { origin: { kind: "mcp-stdio", program } as const, envFile: asText(entry.envFile) };
  }
  if (url === undefined) return { problem: "It has neither a command nor a URL." };
  if (/^wss?:/i.test(url)) return { problem: "WebSocket is not a transport of MCP." };
  const [oauth, auth] = [asObject(entry.oauth), asObject(entry.auth)];
  const clientId = asText(oauth.clientId ?? auth.CLIENT_ID);
  const client = clientId === undefined ? {} : { oauth: { clientId, clientSecret: asText(auth.CLIENT_SECRET) } };
  return { origin: { kind: "mcp-http", url, headers: textsOf(entry.headers), ...client } as const };
}

const textsOf = (values: Json | undefined): Record<string, string> =>
  Object.fromEntries(
    Object.entries(asObject(values)).flatMap(([key, value]) => (value === null ? [] : [[key, String(value)]])),
  );

function inputOf(input: JsonObject): [string, Blank] {
  const id = asText(input.id) ?? "";
  const placeholder = `\${input:${id}}`;
  const label = asText(input.description) ?? id;
  const options = input.type === "pickString" ? asArray(input.options).map(optionOf) : undefined;
  return [
    placeholder,
    { placeholder, label, secret: input.password === true, default: asText(input.default), options },
  ];
}

function optionOf(option: Json) {
  const value = asText(isObject(option) ? option.value : option) ?? "";
  return { label: asText(asObject(option).label) ?? value, value };
}

type ValueFor = (placeholder: string) => string | undefined;

/** The text with each `${…}` that `valueFor` knows replaced, in one pass. */
export const fillText = (text: string, valueFor: ValueFor): string =>
  text.replace(/\$\{[^{}]+\}/g, (placeholder) => valueFor(placeholder) ?? placeholder);

export function fillIn(origin: McpOrigin, valueFor: ValueFor): McpOrigin {
  const fill = (text: string) => fillText(text, valueFor);
  if (origin.kind === "mcp-http") {
    const oauth = origin.oauth && { oauth: mapValues(origin.oauth, (value) => value && fill(value)) };
    return { ...origin, url: fill(origin.url), headers: mapValues(origin.headers ?? {}, fill), ...oauth };
  }
  const { command, args, cwd, env = {} } = origin.program;
  // `mcp-remote` and shells fill these in themselves, from the server's own variables.
  const fillWord = (word: string) =>
    word.replace(/\$\{([^{}]+)\}/g, (whole, name: string) => (own(env, name) === undefined ? fill(whole) : whole));
  const program = {
    command: fill(command),
    args: args.map(fillWord),
    cwd: cwd && fill(cwd),
    env: mapValues(env, fill),
  };
  return { ...origin, program };
}

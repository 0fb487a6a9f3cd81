import { own } from "../json/value.ts";
import type { HttpTool, Server } from "../model.ts";
import { Problem } from "../problem.ts";
import { quote } from "../text/phrases.ts";
import type { CallSettings } from "./model.ts";

const VARIABLE = /\{([^{}]+)\}/g;
const HAS_SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
/** The scheme and the host of a server, either of which may be a variable. */
const DESCRIBED_HOST = /^([^/]*\/\/[^/]*|\{[^/]*)/;
const LOCAL_HOST = /^([^/@]*@)?(localhost|[\d.]+|\[[\da-f:]+\]|[^./:]+)(:\d+)?(\/|$)/i;

/** The described server that the settings choose, or the one that the user typed. */
export function chosenServer(tool: HttpTool, { server }: CallSettings): Server {
  if (!server) return tool.servers[0] ?? { url: "" };
  return tool.servers.find(({ url }) => url === server) ?? { url: server.trim() };
}

export const variableNames = ({ url }: Server): string[] => [
  ...new Set(Array.from(url.matchAll(VARIABLE), (match) => match[1] as string)),
];

function filled(server: Server, values: CallSettings["variables"]): string {
  return server.url.replace(VARIABLE, (_, name: string) => {
    const value = own(values, name) ?? own(server.variables, name)?.default;
    if (value === undefined) throw new Problem(`The server's variable ${quote(name)} has no value.`);
    return value;
  });
}

/** The base URL of a call. */
export function serverUrl(tool: HttpTool, settings: CallSettings): URL {
  if (!tool.route) throw new Problem("A webhook is a call that the API makes to you, so there is nothing to run.");
  const { address } = settings;
  const server = chosenServer(tool, settings);
  const url = filled(server, settings.variables);
  if (HAS_SCHEME.test(url) && tool.servers.includes(server)) return webUrl(url);
  if (settings.server && !tool.servers.includes(server) && !url.startsWith("/")) return typedUrl(url, tool, settings);
  if (address && /^https?:/i.test(address)) return webUrl(url || "/", address);
  if (url.startsWith("//")) return webUrl(withScheme(url.slice(2)));
  throw new Problem("The description names no server. Give one under Request, or with --server.");
}

const withScheme = (url: string) =>
  HAS_SCHEME.test(url) ? url : `${LOCAL_HOST.test(url) ? "http" : "https"}://${url}`;

/**
 * A bare host stands in for the described one, so the description's base path still applies. An address with a scheme
 * is the whole base URL, unless the description names only a path.
 */
function typedUrl(typed: string, tool: HttpTool, settings: CallSettings): URL {
  const url = webUrl(withScheme(typed));
  const [described] = tool.servers;
  if (url.pathname !== "/" || typed.endsWith("/") || !described) return url;
  const path = described.url.replace(DESCRIBED_HOST, "");
  const keepsPath = path.startsWith("/") && (path === described.url || !HAS_SCHEME.test(typed));
  if (keepsPath) url.pathname = filled({ ...described, url: path }, settings.variables);
  return url;
}

export function webUrl(text: string, base?: string): URL {
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (url && /^https?:$/.test(url.protocol)) return url;
  throw new Problem(`${quote(text.replace(/\/\/.*@/, "//"))} is not an http or https address.`);
}

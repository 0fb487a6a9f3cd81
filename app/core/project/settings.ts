// What a saved call sends: its own settings, over those that its source carries for all its calls.
import { usedCredentials } from "../call/credentials.ts";
import type { Pair } from "../call/model.ts";
import type { EnteredSettings } from "../call/settings.ts";
import { equalJson } from "../json/equal.ts";
import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import { quote } from "../text/phrases.ts";
import type { SavedCall, SavedSource } from "./model.ts";
import { programOf } from "./sources.ts";

/** The fields of a call that its source can carry. */
export type Shared = Pick<SavedCall, "server" | "variables" | "headers" | "credentials" | "token">;

export const isSameOrigin = (a = "", b = ""): boolean =>
  a === b ||
  [a, b].every((url) => /^https?:/i.test(url) && URL.canParse(url) && new URL(url).origin === new URL(a).origin);

export const unlessEmpty = <T extends object>(object: T | undefined) =>
  Object.keys(object ?? {}).length > 0 ? object : undefined;

/** What a source gives to a call to this server. Its headers and credentials never follow a call to another. */
export function sharedBy(source: SavedSource, tool: Tool | undefined, server?: string): Shared {
  if (tool?.kind === "mcp") return {};
  if (tool?.kind === "mtp" || source.mtp) return { token: source.token };
  if (server !== undefined && source.server !== undefined && !isSameOrigin(server, source.server)) return {};
  const credentials = tool ? unlessEmpty(usedCredentials(tool, source.credentials)) : source.credentials;
  // Headers beside a URL alone are the description's, and the server that it names may be anyone's.
  const headers = source.url === undefined || source.server !== undefined ? source.headers : undefined;
  return { server: source.server, variables: source.variables, headers, credentials };
}

const hasHeader = (headers: object, name: string) =>
  Object.keys(headers).some((each) => each.toLowerCase() === name.toLowerCase());

/** The call with all that it takes from its source. */
export function wholeCall(call: SavedCall, source: SavedSource, tool?: Tool): SavedCall {
  const shared = sharedBy(source, tool, call.server);
  const inherited = Object.entries(shared.headers ?? {}).filter(([name]) => !hasHeader(call.headers ?? {}, name));
  const headers = [...inherited, ...Object.entries(call.headers ?? {})].filter(([, value]) => value !== null);
  return {
    ...call,
    server: call.server ?? shared.server,
    variables: unlessEmpty({ ...shared.variables, ...call.variables }),
    headers: unlessEmpty(Object.fromEntries(headers)),
    credentials: call.credentials ?? shared.credentials,
    token: call.token ?? shared.token,
  };
}

/** The least that a call must say for `wholeCall` to give this one. */
export function ownPart(whole: SavedCall, source: SavedSource, tool: Tool): SavedCall {
  const shared = sharedBy(source, tool, whole.server);
  const beyond = (key: "headers" | "variables") =>
    Object.entries(whole[key] ?? {}).filter(([name, value]) => shared[key]?.[name] !== value);
  const dropped = Object.keys(shared.headers ?? {}).filter((name) => !hasHeader(whole.headers ?? {}, name));
  const credentials = whole.credentials ?? {};
  return {
    ...whole,
    server: whole.server === shared.server ? undefined : whole.server,
    variables: unlessEmpty(Object.fromEntries(beyond("variables"))) as SavedCall["variables"],
    headers: unlessEmpty(Object.fromEntries([...beyond("headers"), ...dropped.map((name) => [name, null])])),
    credentials: equalJson(credentials, shared.credentials ?? {}) ? undefined : credentials,
    token: (whole.token ?? "") === (shared.token ?? "") ? undefined : (whole.token ?? ""),
  };
}

const HTTP_FIELDS = ["server", "variables", "headers", "credentials", "mediaType", "accept", "expectStatus"] as const;
const MTP_FIELDS = ["argv", "env", "token"] as const;

/** A field that this kind of tool has no use for would be ignored, and the call would pass without it. */
export function refuseStrayFields(call: SavedCall, { kind }: Tool): void {
  const fields = [...(kind === "http" ? [] : HTTP_FIELDS), ...(kind === "mtp" ? [] : MTP_FIELDS)];
  const stray = fields.find((field) => call[field] !== undefined);
  if (!stray) return;
  const advice = stray === "expectStatus" ? ' To expect a failure, write "expect": { "outcome": "tool-error" }.' : "";
  throw new Problem(`A call of an ${kind.toUpperCase()} tool cannot have ${quote(stray)}.${advice}`);
}

/** The settings of a whole call whose variables are expanded, and what it enters for its origin or program. */
export function settingsOf(call: SavedCall, source: SavedSource, folder: string): EnteredSettings {
  const { server, variables, mediaType, accept, argv, timeoutMs, credentials, token, headers = {}, env = {} } = call;
  const program = source.mtp ? programOf({ ...source, env: undefined }, folder) : undefined;
  return {
    settings: { server, variables, mediaType, accept, argv, timeoutMs, program, marks: source.fields },
    bound: {
      credentials,
      token,
      headers: Object.entries(headers).flatMap(([name, rows]) => [rows ?? []].flat().map((row): Pair => [name, row])),
      env: Object.entries({ ...source.env, ...env }),
    },
  };
}

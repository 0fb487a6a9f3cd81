// Which operation of a description an HTTP exchange was a call of, and with what arguments.
import { stringifyJson, tryParseJson } from "../json/text.ts";
import { asObject, type Json } from "../json/value.ts";
import type { HttpTool, Parameter, Server } from "../model.ts";
import type { Source } from "../sources/source.ts";
import type { SeenCall } from "./exchange.ts";
import { type RouteMatch, Routes } from "./routes.ts";

/** `base` is the origin and the part of the path before the operation's own. */
export type OperationMatch = RouteMatch & { url: URL; base: string; described: "whole" | "path" | "no" };

/** What gateways and development servers put before a path, though the description does not say so. */
const USUAL_PREFIX = /^(api|rest|v\d[\w.]*)$/i;
const MOST_PREFIX_SEGMENTS = 8;

const segmentsOf = (path: string) => path.split("/").filter(Boolean);

/** A server's host and the segments of its path, with a variable's default in its place. */
function partsOf({ url, variables = {} }: Server) {
  const filled = url.replace(/\{([^{}]+)\}/g, (whole, name: string) =>
    Object.hasOwn(variables, name) ? (variables[name]?.default ?? whole) : whole,
  );
  const read = (text: string) => /^(?:[^/]*\/\/([^/]*))?([^?#]*)/.exec(text)?.slice(1) ?? [];
  const [host, path = ""] = read(filled);
  return { host: host?.toLowerCase(), paths: [segmentsOf(path), segmentsOf(read(url)[1] ?? "")] };
}

const isPrefix = (described: string[], prefix: string[]) =>
  described.length === prefix.length && described.every((part, at) => part === prefix[at] || /^\{.*\}$/.test(part));

export class Operations {
  readonly #source: Source;
  readonly #routes: Routes;

  constructor(source: Source) {
    this.#source = source;
    this.#routes = new Routes(source.catalog.kind === "openapi" ? source.catalog.tools : []);
  }

  /** One match for each base under which the exchange could be a call. With `server`, only those under that URL. */
  matches({ http, head }: SeenCall, server?: URL): OperationMatch[] {
    if (!http || !URL.canParse(http.url)) return [];
    const url = new URL(http.url);
    if (server && server.origin !== url.origin) return [];
    const given = segmentsOf(server?.pathname ?? "");
    const segments = url.pathname.split("/").slice(1);
    const status = head.kind === "http" ? head.status : 0;
    const succeeded = status >= 200 && status < 300;
    const found: OperationMatch[] = [];
    for (let length = 0; length <= Math.min(segments.length, MOST_PREFIX_SEGMENTS); length++) {
      const prefix = segments.slice(0, length);
      if (given.length > 0 && !isPrefix(given, prefix)) continue;
      for (const match of this.#routes.matches(http.method, segments.slice(length), url.searchParams, succeeded)) {
        const servers = match.tool.servers
          .map(partsOf)
          .filter(({ paths }) => paths.some((path) => isPrefix(path, prefix)));
        const described = servers.some(({ host }) => host === url.host) ? "whole" : servers.length > 0 ? "path" : "no";
        if (described === "no" && given.length === 0 && !prefix.every((part) => USUAL_PREFIX.test(part))) continue;
        // "Not modified" is a cache's business, unless the description speaks of it.
        if (status === 304 && !match.tool.outputs.some((output) => output.status === "304")) break;
        // A success for /pets/search is an undescribed route's, not that of /pets/{id} with a number for its id.
        if (succeeded && this.#hasWordForNumber(match)) continue;
        found.push({ ...match, url, base: [url.origin, ...prefix].join("/"), described });
        break;
      }
    }
    return found;
  }

  /** The call as the playground would take it: its path, its query and a JSON body. */
  argumentsOf({ tool, values, url }: OperationMatch, requestText?: string): string {
    const entries = tool.parameters.flatMap((parameter): [string, Json][] => {
      const texts = parameter.in === "query" ? url.searchParams.getAll(parameter.name) : [];
      const text = parameter.in === "path" ? values.get(parameter.name) : texts[0];
      if (text === undefined) return [];
      const { type, items } = this.#schemaOf(parameter);
      if (type !== "array") return [[parameter.key, typed(text, type)]];
      const parts = parameter.explode && texts.length > 0 ? texts : text.split(",");
      return [[parameter.key, parts.map((part) => typed(part, asObject(items).type))]];
    });
    const body = requestText && tool.body ? tryParseJson(requestText) : undefined;
    return stringifyJson(Object.fromEntries(body === undefined ? entries : [...entries, ["body", body]]));
  }

  #schemaOf({ schema }: Parameter) {
    return asObject(schema === undefined ? undefined : this.#source.valueAt(schema));
  }

  #hasWordForNumber({ tool, values }: { tool: HttpTool; values: Map<string, string> }): boolean {
    return tool.parameters.some((parameter) => {
      const text = parameter.in === "path" ? values.get(parameter.name) : undefined;
      return text !== undefined && this.#schemaOf(parameter).type === "integer" && Number.isNaN(Number(text));
    });
  }
}

const typed = (text: string, type: Json | undefined): Json =>
  type === "integer" || type === "number" || type === "boolean" ? (tryParseJson(text) ?? text) : text;

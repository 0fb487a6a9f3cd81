import { type JsonObject, own } from "../json/value.ts";
import type { HttpTool } from "../model.ts";
import { Problem } from "../problem.ts";
import { selectOutput } from "../sources/select-output.ts";
import { quote } from "../text/phrases.ts";
import { bodyOf } from "./body.ts";
import { addCredentials, type Schemes } from "./credentials.ts";
import { HTTP_TOKEN } from "./encode.ts";
import { bodyContent } from "./media.ts";
import type { Bound, CallSettings, HttpRequest, Pair } from "./model.ts";
import { fieldsOf, pathOf } from "./parameters.ts";

type HttpContext = {
  server: URL;
  schemes: Schemes;
  settings: CallSettings;
  /** What the user entered for `server`. */
  bound: Bound;
  isUpload(property: string): boolean;
};

export function buildHttpRequest(tool: HttpTool, args: JsonObject, context: HttpContext): HttpRequest {
  if (!HTTP_TOKEN.test(tool.method)) throw new Problem(`${quote(tool.method)} is not an HTTP method.`);
  const { server, settings, bound } = context;
  const fields = fieldsOf(tool, args);
  const login = addCredentials(fields, tool, context.schemes, bound.credentials, server);
  const value = own(args, "body");
  const sendsBody = value !== undefined && !tool.parameters.some(({ key }) => key === "body");
  const content = sendsBody ? bodyOf(value, bodyContent(tool, settings.mediaType), context.isUpload) : undefined;

  const added = (bound.headers ?? []).filter(([name]) => name !== "");
  const cookies = [...fields.cookies, ...added.filter(isCookie).map(([, cookie]) => cookie)].filter(Boolean);
  const headers = mergeHeaders(
    [["Accept", settings.accept ?? selectOutput(tool)?.mediaType ?? "*/*"]],
    content ? [["Content-Type", content.contentType]] : [],
    ...fields.headers.map((header) => [header]),
    added,
    cookies.length > 0 ? [["Cookie", cookies.join("; ")]] : [],
  );
  headers.forEach(checkHeader);

  const [path, ...fixedQuery] = pathOf(tool, args).split("?");
  const query = [server.search.slice(1), fixedQuery.join("?"), ...fields.query].filter(Boolean).join("&");
  const url = `${server.origin}${server.pathname.replace(/\/$/, "")}${path}${query && `?${query}`}`;
  // A header that the user wrote out wins over a scheme.
  const overridden = added.some(([name]) => name.toLowerCase() === "authorization");
  return { kind: "http", method: tool.method, url, headers, body: content?.body, ...(overridden ? {} : login) };
}

const isCookie = ([name]: Pair) => name.toLowerCase() === "cookie";

/** Each layer replaces the headers of the same name in the layers before it. */
function mergeHeaders(...layers: Pair[][]): Pair[] {
  return layers.reduce((merged, layer) => {
    const names = new Set(layer.map(([name]) => name.toLowerCase()));
    return [...merged.filter(([name]) => !names.has(name.toLowerCase())), ...layer];
  });
}

function checkHeader([name, value]: Pair): void {
  if (!HTTP_TOKEN.test(name)) throw new Problem(`${quote(name)} cannot be the name of a header.`);
  if (/(?![\t\x80-\x9f])\p{Cc}/u.test(value)) {
    throw new Problem(`The header ${quote(name)} cannot hold a line break or another control character.`);
  }
}

import { messageOf, Problem } from "../../app/core/problem.ts";
import { nameOf } from "../../app/core/wire/identity.ts";
import type { SourceOrigin } from "../../app/core/wire/origin.ts";
import { type Download, download, statusProblem } from "./download.ts";
import { type OpenOptions, openMcp } from "./open.ts";
import { inputOf, type Opened } from "./opened.ts";
import { referencesUnder } from "./references.ts";

type UrlOrigin = Extract<SourceOrigin, { kind: "url" }>;

const ENDPOINT_NAME = /\/(mcp|sse)\/?$/;
const FILE_NAME = /\.(json|ya?ml)$/i;
/** Some endpoints answer a GET with a short page or a greeting. Anything longer is taken for a description. */
const GREETING_BYTES = 32 * 1024;
/** How MCP endpoints refuse a GET. With these, why connecting failed says more than the status does. */
const ENDPOINT_STATUSES = [200, 405, 406];

/** Why the answer to a GET is no description, or `undefined` when it may be one. */
async function faultOf(answer: Download, opened: Opened): Promise<Error | undefined> {
  if (!answer.bytes) return statusProblem(answer);
  if (answer.bytes.length > GREETING_BYTES) return undefined;
  const { loadSource } = await import("../../app/core/sources/load.ts");
  return loadSource(inputOf(opened)).then(
    () => undefined,
    (error) => new Problem(messageOf(error)),
  );
}

/** Where the path does not tell, a GET comes first, since it changes nothing. If that gives no description, MCP. */
export async function openUrl(origin: UrlOrigin, options: OpenOptions): Promise<Opened> {
  const { signal } = options;
  const asked = new URL(origin.url);
  const asEndpoint = () =>
    openMcp(
      { kind: "mcp-http", url: origin.url, headers: origin.headers, oauth: origin.oauth, roots: origin.roots },
      options,
    );
  if (ENDPOINT_NAME.test(asked.pathname)) return asEndpoint();
  const headersFor = (url: URL) => (url.origin === asked.origin ? (origin.headers ?? {}) : {});
  const answer = await download(asked, { headersFor, signal });
  const web = { origin: answer.url.origin, headersFor };
  const references = referencesUnder({ web, allowHosts: origin.allowHosts, signal });
  const bytes = answer.bytes ?? new Uint8Array();
  const base = answer.url.origin + answer.url.pathname;
  const movedTo = base === asked.origin + asked.pathname ? undefined : base;
  const opened = { origin: { ...origin, movedTo }, name: nameOf(origin), address: answer.url.href, bytes, references };
  if (FILE_NAME.test(asked.pathname)) {
    if (!answer.bytes) throw statusProblem(answer);
    return opened;
  }
  const fault = await faultOf(answer, opened);
  if (!fault) return opened;
  try {
    return await asEndpoint();
  } catch (error) {
    if (!answer.bytes && ENDPOINT_STATUSES.includes(answer.status)) throw error;
    throw new Problem(`${fault.message}\nIt was also tried as an MCP endpoint. ${messageOf(error)}`);
  }
}

// One request and its response, on `node:http`: `fetch` forbids some methods, headers and ports, and rewrites paths.
import http, { type IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import type { Pair } from "../../app/core/call/model.ts";
import { version } from "../../package.json";

export type Outgoing = { method: string; url: string; headers: Pair[]; body?: Uint8Array };

export const headerOf = (headers: Pair[], name: string): string | undefined =>
  headers.find(([each]) => each.toLowerCase() === name)?.[1];

export const withHeader = (headers: Pair[], name: string, value: string): Pair[] => [
  ...headers.filter(([each]) => each.toLowerCase() !== name.toLowerCase()),
  [name, value],
];

/** Resolves when the response's head has come. Redirects are never followed, so nothing reaches a second server. */
export async function exchange(
  { method, url, headers, body }: Outgoing,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const { origin, protocol } = new URL(url);
  const { request } = protocol === "https:" ? await import("node:https") : http;
  return new Promise((resolve, reject) => {
    const path = url.slice(url.indexOf("/", protocol.length + 2));
    // Without an agent no socket is kept, so none is left open or found dead by the next call.
    const outgoing = request(origin, { method, path, signal, agent: false, maxHeaderSize: 2 ** 20 }, resolve);
    outgoing.on("error", reject);
    // Node writes a header's characters as single bytes, and servers read UTF-8.
    for (const [name, value] of headers) outgoing.appendHeader(name, Buffer.from(value).toString("latin1"));
    if (!outgoing.hasHeader("user-agent")) outgoing.setHeader("User-Agent", `outshape/${version}`);
    if (body) outgoing.setHeader("Content-Length", body.length);
    // A switch of protocol is the whole reply: Node hands it over by this event alone.
    outgoing.on("upgrade", (response, socket) => {
      socket.destroy();
      resolve(response);
    });
    outgoing.end(body);
  });
}

export function headersOf({ rawHeaders }: IncomingMessage): Pair[] {
  return rawHeaders.flatMap((name, at): Pair[] => (at % 2 === 0 ? [[name, rawHeaders[at + 1] ?? ""]] : []));
}

/** The body with its `Content-Encoding` undone. */
export async function contentOf(response: IncomingMessage): Promise<Readable> {
  const coding = response.headers["content-encoding"]?.toLowerCase() ?? "";
  if (!/^(x-gzip|gzip|deflate|br)$/.test(coding)) return response;
  const { constants, createBrotliDecompress, createUnzip } = await import("node:zlib");
  // The lenient ending lets an empty body through, as in the answer to HEAD.
  const decoder =
    coding === "br"
      ? createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })
      : createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
  return pipeline(response, decoder, () => {});
}

// One request and its response, on `node:http`: `fetch` forbids some methods, headers and ports, and rewrites paths.
import type { ClientRequest, IncomingMessage } from "node:http";
import { pipeline, type Readable } from "node:stream";
import type { Pair } from "../../app/core/call/model.ts";
import { version } from "../../package.json";
import { refusalByProxy, startRequest } from "./http-route.ts";

export type Outgoing = { method: string; url: string; headers: Pair[]; body?: Uint8Array };

export const headerOf = (headers: Pair[], name: string): string | undefined =>
  headers.find(([each]) => each.toLowerCase() === name)?.[1];

export const withHeader = (headers: Pair[], name: string, value: string): Pair[] => [
  ...headers.filter(([each]) => each.toLowerCase() !== name.toLowerCase()),
  [name, value],
];

const SAFE_METHODS = ["GET", "HEAD", "OPTIONS"];

/** A kept connection was closed before any of the response came. */
class ClosedMeanwhile extends Error {}

/**
 * Resolves when the response's head has come. Redirects are never followed, so nothing reaches a second server.
 *
 * A server may close a kept connection just as a request sets out on it. A safe request is then sent again on a new
 * one, as RFC 9112 allows. No other is ever sent twice, so no other takes that risk, unless `reuse` says so.
 */
export async function exchange(
  outgoing: Outgoing,
  signal: AbortSignal,
  reuse: "when safe" | "always" = "when safe",
): Promise<IncomingMessage> {
  const isSafe = SAFE_METHODS.includes(outgoing.method);
  try {
    return await send(outgoing, signal, isSafe || reuse === "always");
  } catch (error) {
    if (!isSafe || !(error instanceof ClosedMeanwhile)) throw error;
    // If the request has killed the server, the closing says more than the refusal that follows.
    return send(outgoing, signal, false).catch(() => Promise.reject(error));
  }
}

async function send({ method, url, headers, body }: Outgoing, signal: AbortSignal, reuse: boolean) {
  const address = new URL(url);
  const path = url.slice(url.indexOf("/", address.protocol.length + 2));
  const request = await startRequest(address, path, { method, signal, reuse });
  endOnAbort(request, signal);
  return new Promise<IncomingMessage>((resolve, reject) => {
    request.on("error", (cause: NodeJS.ErrnoException) => {
      const wasKept = request.reusedSocket && (cause.code === "ECONNRESET" || cause.code === "EPIPE");
      reject(wasKept ? new ClosedMeanwhile(cause.message, { cause }) : cause);
    });
    request.on("response", (response) => {
      // After an exception some servers, such as uvicorn, close the connection unannounced.
      if ((response.statusCode ?? 0) >= 500) request.shouldKeepAlive = false;
      const refusal = refusalByProxy(address, response.statusCode);
      if (!refusal) return resolve(response);
      response.destroy();
      reject(refusal);
    });
    // A switch of protocol is the whole reply: Node hands it over by this event alone.
    request.on("upgrade", (response, socket) => {
      socket.destroy();
      resolve(response);
    });
    if (headerOf(headers, "host") !== undefined) request.removeHeader("host");
    // Node writes a header's characters as single bytes, and servers read UTF-8.
    for (const [name, value] of headers) request.appendHeader(name, Buffer.from(value).toString("latin1"));
    if (!request.hasHeader("user-agent")) request.setHeader("User-Agent", `outshape/${version}`);
    if (body) request.setHeader("Content-Length", body.length);
    request.end(body);
  });
}

/** Node's own `signal` also destroys a connection whose response is whole, and then throws where nobody listens. */
function endOnAbort(request: ClientRequest, signal: AbortSignal): void {
  let response: IncomingMessage | undefined;
  const end = () => (response?.complete ? response.resume() : (response ?? request).destroy(new Error("Cancelled.")));
  request.on("response", (head) => {
    response = head;
  });
  request.on("close", () => signal.removeEventListener("abort", end));
  signal.addEventListener("abort", end);
  if (signal.aborted) queueMicrotask(end);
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

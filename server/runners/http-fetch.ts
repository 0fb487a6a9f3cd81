// `fetch` for the MCP SDK. Node's own refuses some ports, gives up on a server after 300 s of silence, and knows no proxy.
import { setMaxListeners } from "node:events";
import type { Readable } from "node:stream";
import { contentOf, exchange, headersOf } from "./http-exchange.ts";

const BODILESS = [204, 205, 304];

/** It follows no redirect: the SDK follows those that stay within the origin. */
export async function fetchOnHttp(url: URL, init: RequestInit): Promise<Response> {
  const signal = init.signal ?? new AbortController().signal;
  // All requests of a connection share one signal.
  setMaxListeners(0, signal);
  const headers = new Headers(init.headers);
  if (!headers.has("accept-encoding")) headers.set("accept-encoding", "gzip");
  // The SDK sends only text and forms, and names their type.
  const body = init.body ? Buffer.from(String(init.body)) : undefined;
  const outgoing = { method: init.method ?? "GET", url: url.origin + url.pathname + url.search, body };
  try {
    const response = await exchange({ ...outgoing, headers: [...headers] }, signal, "always");
    const { statusCode: status = 0, statusMessage: statusText } = response;
    const head = { status, statusText, headers: headersOf(response) };
    if (!BODILESS.includes(status)) return new Response(webStream(await contentOf(response)), head);
    response.resume();
    return new Response(null, head);
  } catch (cause) {
    signal.throwIfAborted();
    // By this type the SDK tells a network's failure from a server's refusal.
    throw new TypeError("fetch failed", { cause });
  }
}

/** `Readable.toWeb` can throw, uncaught, when a chunk arrives after its reader has cancelled. */
function webStream(content: Readable): ReadableStream<Uint8Array> {
  const chunks = content[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void content.destroy(),
  });
}

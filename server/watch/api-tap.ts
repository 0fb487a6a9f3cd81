// The thread that stands in front of an HTTP API. It only copies each call, so that judging never delays a client.
import type { Readable } from "node:stream";
import type { MessagePort } from "node:worker_threads";
import type { SeenCall } from "../../app/core/evidence/exchange.ts";
import { LIMITS } from "../../app/core/limits.ts";
import { messageOf } from "../../app/core/problem.ts";
import { isEventStream } from "../../app/core/text/media-type.ts";
import { headersOf } from "../runners/http-exchange.ts";
import { startRelay, type Tap } from "./relay.ts";

export type TapSettings = {
  url: string;
  headers: Record<string, string>;
  port: number;
  /** Counts the bytes that are posted and not yet judged. */
  backlog: Int32Array;
};

export type TapMessage =
  | { type: "listening"; address: string }
  | { type: "problem"; message: string }
  | { type: "failure"; message: string }
  | { type: "call"; call: SeenCall }
  /** A call was passed on, and could not be copied. */
  | { type: "missed"; why: string }
  | { type: "closed" };

const MOST_BACKLOG = 2 * LIMITS.bytes;
const LARGEST_REQUEST = 2 ** 20;

/** Returns a reader of what has come so far, which gives nothing once that is more than `most`. */
function copyOf(stream: Readable, most: number): () => Buffer | undefined {
  let chunks: Buffer[] | undefined = [];
  let size = 0;
  stream.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size > most) chunks = undefined;
    chunks?.push(chunk);
  });
  return () => chunks && Buffer.concat(chunks);
}

/** The client may have left in the middle of an event. */
function wholeEvents(bytes: Buffer): Buffer {
  const ends = ["\n\n", "\r\n\r\n"].map((end) => (bytes.includes(end) ? bytes.lastIndexOf(end) + end.length : 0));
  return bytes.subarray(0, Math.max(...ends));
}

/** Any message on `parent` ends it. */
export async function tapApi({ url, headers, port, backlog }: TapSettings, parent: MessagePort): Promise<void> {
  const post = (message: TapMessage) => parent.postMessage(message);
  const target = { url: new URL(url), headers };
  const underWay = new Set<Promise<unknown>>();

  const tap: Tap = (request, path, requestHeaders) => {
    const time = Date.now();
    const http = { method: request.method ?? "GET", url: target.url.origin + path };
    const requestBody = copyOf(request, LARGEST_REQUEST);
    return {
      onFailure: (message) => post({ type: "failure", message }),
      onReply(reply, content) {
        if (!content) return post({ type: "missed", why: "its Content-Encoding is none of gzip, deflate and br" });
        const replyBody = copyOf(content, LIMITS.bytes);
        const ended = new Promise((resolve) => content.once("close", resolve)).then(() => {
          underWay.delete(ended);
          const isStream = isEventStream(reply.headers["content-type"] ?? "");
          const bytes = replyBody();
          if (!bytes) return post({ type: "missed", why: "it is larger than the limit" });
          if (!reply.complete && !isStream) return post({ type: "missed", why: "it was cut short" });
          if (Atomics.load(backlog, 0) > MOST_BACKLOG) return post({ type: "missed", why: "judging fell behind" });
          const body = new Uint8Array(reply.complete ? bytes : wholeEvents(bytes));
          Atomics.add(backlog, 0, body.length);
          const { statusCode: status = 0, statusMessage: statusText = "" } = reply;
          const head = {
            kind: "http" as const,
            status,
            statusText,
            headers: headersOf(reply),
            elapsedMs: Date.now() - time,
          };
          const call = {
            time,
            http,
            head,
            body,
            request: { headers: requestHeaders, text: requestBody()?.toString() },
          };
          parent.postMessage({ type: "call", call } satisfies TapMessage, [body.buffer]);
        });
        underWay.add(ended);
      },
    };
  };

  try {
    const { address, server } = await startRelay(target, port, tap);
    post({ type: "listening", address });
    parent.once("message", async () => {
      server.close().closeAllConnections();
      await Promise.all(underWay);
      post({ type: "closed" });
    });
  } catch (error) {
    post({ type: "problem", message: messageOf(error) });
  }
}

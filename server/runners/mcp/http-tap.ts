// A `fetch` for the SDK's HTTP transports that takes each message off the network and passes on its stand-in.
import type { FetchLike } from "@modelcontextprotocol/client";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { LIMITS } from "../../../app/core/limits.ts";
import { envelopeOf, readEnvelopes } from "../../../app/core/mcp/envelope.ts";
import { errorFinding, notAccepted, strayBody, tooLarge, wrongId } from "../../../app/core/mcp/faults.ts";
import { textOf } from "../../../app/core/mcp/skim.ts";
import { Problem } from "../../../app/core/problem.ts";
import { collect } from "../collect.ts";
import { fetchOnHttp } from "../http-fetch.ts";
import { explainNetworkFailure } from "../network-failure.ts";
import { statusFinding } from "./http-faults.ts";
import { Failure, type McpHooks, Unreachable } from "./model.ts";
import type { SignIn } from "./oauth.ts";
import { HANDSHAKES } from "./stand-ins.ts";
import type { Wire } from "./wire.ts";

export type Tap = {
  wire: Wire;
  url: URL;
  /** The user's own. They go to the server alone, never to its authorization server. */
  headers: Headers;
  signIn: SignIn | undefined;
  /** Whether this is the SSE transport of 2024-11-05, where all replies come on one stream. */
  legacy: boolean;
  /** The exact text for each body in which the SDK has rounded a number. */
  exactBodies: Map<string, string>;
  onContact: McpHooks["onContact"];
  /** Why the event stream could not be opened. The SSE transport keeps only the words of such an error. */
  streamFailure?: unknown;
};

export function tappedFetch(tap: Tap): FetchLike {
  return async (address, init = {}) => {
    const headers = new Headers(init.headers);
    const body = typeof init.body === "string" ? (tap.exactBodies.get(init.body) ?? init.body) : undefined;
    const message = body === undefined ? undefined : envelopeOf(Buffer.from(body));
    const response = await send(tap, new URL(address), { ...init, headers, body });
    const id = message?.method === undefined ? undefined : message.id;
    if (response.ok && message && id === undefined && response.status !== 202 && !tap.legacy)
      tap.wire.report(notAccepted(response.status));
    if (!response.ok)
      return refusal(tap, response, id, { method: init.method ?? "GET", inSession: headers.has("mcp-session-id") });
    if (id !== undefined && response.status === 202 && !tap.legacy)
      tap.wire.log("note", "POST answered with HTTP 202, without a reply");
    const type = response.headers.get("content-type")?.toLowerCase() ?? "";
    if (type.startsWith("text/event-stream") && response.body) {
      return new Response(tapEvents(tap, response.body, id, init.signal), response);
    }
    if (id === undefined || tap.legacy || response.status === 202 || !type.startsWith("application/json"))
      return response;
    return standInsFor(tap.wire, await readBody(response), id, response);
  };
}

const NO_SERVER = ["connection-refused", "host-unreachable", "dns-failure", "proxy-failure", "tls-failure"];

async function send(tap: Tap, url: URL, init: RequestInit & { headers: Headers }): Promise<Response> {
  const { signIn, onContact } = tap;
  const { method = "GET" } = init;
  async function withToken(token: string | undefined): Promise<Response> {
    const headers = new Headers(init.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (url.origin === tap.url.origin)
      for (const [name, value] of tap.headers) if (!headers.has(name)) headers.set(name, value);
    try {
      const response = await fetchOnHttp(url, { ...init, headers });
      onContact?.();
      return response;
    } catch (error) {
      const why = { ...explainNetworkFailure(error, url), severity: "error" as const };
      if (!NO_SERVER.includes(why.rule)) throw error;
      onContact?.(why);
      throw new Unreachable(why);
    }
  }
  // The goodbye, and the stream that only tells of changes, are no reason to ask the user for a sign-in.
  const isWanted = method === "POST" || tap.legacy || init.headers.has("last-event-id");
  return (signIn && isWanted ? signIn.authorized(withToken) : withToken(signIn?.token)).catch((error: unknown) => {
    if (method === "GET" && error instanceof Failure) tap.streamFailure = error;
    throw error;
  });
}

async function refusal(
  { wire, url }: Tap,
  response: Response,
  id: string | undefined,
  request: { method: string; inSession: boolean },
): Promise<Response> {
  const { status, statusText, headers } = response;
  const bytes = await readBody(response);
  wire.log("note", `${request.method} answered with HTTP ${status} ${statusText}`.trim());
  const method = wire.methodOf(id);
  const retryAfter = headers.get("retry-after") ?? undefined;
  // A busy server has not run the call, whatever its body says. The SDK would drop the header.
  if (method === "tools/call" && (status === 429 || (status === 503 && retryAfter)))
    throw new Failure(statusFinding(url, status, textOf(bytes.subarray(0, 1000))), { status, retryAfter });
  const envelopes = readEnvelopes(bytes);
  const isReply = envelopes.some((envelope) => envelope.id === id) && status !== 401 && status !== 403;
  // A JSON-RPC error is the reply, whatever status it comes with. The SDK reads those to a handshake itself.
  if (isReply && id && method && !HANDSHAKES.includes(method)) return standInsFor(wire, bytes, id, response);
  if (bytes.length > 0) wire.log(envelopes.length > 0 ? "received" : "note", bytes.subarray(0, 65_536));
  if (status === 404 && request.inSession && request.method === "POST") {
    wire.lose(
      errorFinding(
        "session-ended",
        "The server no longer knows this session.",
        "It was probably restarted. Connect again.",
      ),
    );
  }
  return new Response(status === 304 ? null : bytes, { status, statusText, headers });
}

function standInsFor(wire: Wire, bytes: Uint8Array, id: string, { headers }: Response): Response {
  const envelopes = readEnvelopes(bytes);
  if (envelopes.length === 0) wire.log("received", bytes);
  const messages = wire.receive(envelopes);
  // This body was the one chance of a reply.
  if (wire.methodOf(id)) {
    wire.fail(
      id,
      envelopes[0] ? wrongId(envelopes[0].id, [id]) : strayBody(Buffer.from(bytes.subarray(0, 200)).toString()),
    );
  }
  const passed = new Headers(headers);
  passed.set("content-type", "application/json");
  return new Response(JSON.stringify(messages), { headers: passed });
}

async function readBody({ body }: Response): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  await collect((body ?? []) as AsyncIterable<Buffer>, chunks).catch((error: unknown) => {
    throw error instanceof Problem ? new Failure(tooLarge(LIMITS.bytes)) : error;
  });
  return Buffer.concat(chunks);
}

/** The same events, ids and retry times, so that the SDK can resume a stream, with stand-ins as their data. */
function tapEvents(
  { wire, legacy }: Tap,
  body: ReadableStream<Uint8Array>,
  id: string | undefined,
  signal?: AbortSignal | null,
): ReadableStream<Uint8Array> {
  const decoder = new TextDecoder();
  const reader = body.getReader();
  let out = "";
  const parser = createParser({
    maxBufferSize: LIMITS.bytes,
    onRetry: (ms) => {
      out += `retry: ${ms}\n\n`;
    },
    onEvent: (event) => {
      out += standInEvents(wire, event);
    },
    onError: ({ type }) => {
      if (type !== "max-buffer-size-exceeded") return;
      if (id === undefined) wire.lose(tooLarge(LIMITS.bytes));
      else wire.fail(id, tooLarge(LIMITS.bytes));
      // Losing the connection may have aborted the stream already.
      reader.cancel().catch(() => {});
    },
  });
  const ended = () => {
    if (legacy && !signal?.aborted)
      wire.lose(errorFinding("stream-ended", "The server closed its event stream.", "It may have stopped or crashed."));
  };
  return new ReadableStream({
    async pull(controller) {
      while (out === "") {
        const { value } = await reader.read().catch((error: unknown) => {
          ended();
          throw error;
        });
        if (!value) {
          ended();
          return controller.close();
        }
        parser.feed(decoder.decode(value, { stream: true }));
      }
      controller.enqueue(Buffer.from(out));
      out = "";
    },
    cancel: (reason) => reader.cancel(reason),
  });
}

function standInEvents(wire: Wire, { id, event = "message", data }: EventSourceMessage): string {
  const idLine = id === undefined ? "" : `id: ${id}\n`;
  if (event !== "message" || data === "") return `${idLine}event: ${event}\ndata: ${data.split("\n")[0]}\n\n`;
  const bytes = Buffer.from(data);
  const envelopes = readEnvelopes(bytes);
  if (envelopes.length === 0) {
    wire.log("received", bytes);
    wire.notice({ ...strayBody(data), severity: "warning" });
  }
  return wire
    .receive(envelopes)
    .map((message) => `${idLine}data: ${JSON.stringify(message)}\n\n`)
    .join("");
}

// A loopback address that passes every request on to one origin, and lets its caller look at what goes by.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Pair } from "../../app/core/call/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { headersOf } from "../runners/http-exchange.ts";
import { proxyFor } from "../runners/http-proxy.ts";
import { startRequest } from "../runners/http-route.ts";
import { explainNetworkFailure } from "../runners/network-failure.ts";

/** `headers` are added to each request. */
export type Target = { url: URL; headers: Record<string, string> };

/** Is called once a request is being passed on, with its path and headers as the server gets them. */
export type Tap = (
  request: IncomingMessage,
  path: string,
  headers: Pair[],
) => {
  /** `content` has its `Content-Encoding` undone, and must be read. It is absent when that coding is unknown. */
  onReply(reply: IncomingMessage, content: Readable | undefined): void;
  onFailure(message: string): void;
};

/** These describe one connection, not the message. */
const HOP_BY_HOP = [
  "host",
  "connection",
  "keep-alive",
  "transfer-encoding",
  "upgrade",
  "proxy-authorization",
  "te",
  "expect",
];
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;
const LARGEST_HEAD = 2 ** 20;

/** `address` is what a client is to use in place of the target's URL. */
export async function startRelay(target: Target, port: number, tap: Tap): Promise<{ address: string; server: Server }> {
  try {
    proxyFor(target.url);
  } catch (error) {
    throw new Problem(messageOf(error));
  }
  const answer = (request: IncomingMessage, response: ServerResponse) => {
    if (isLocal(request)) void forward(target, tap, request, response);
    else response.writeHead(403).end("This address answers only programs on this machine.");
  };
  const server = createServer({ requestTimeout: 0, maxHeaderSize: LARGEST_HEAD }, answer);
  server.on("upgrade", (request: IncomingMessage, socket: Socket, start: Buffer) => {
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    socket.on("error", () => {}).unshift(start);
    response.on("finish", () => socket.end()).assignSocket(socket);
    answer(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new Problem(`Port ${port} cannot be used: ${messageOf(error)}`);
  });
  return { address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${target.url.pathname}`, server };
}

/** It may add the user's credentials to a request, so no web site may reach it, by its address or by DNS rebinding. */
function isLocal({ headers, url = "" }: IncomingMessage): boolean {
  const { host = "", origin } = headers;
  const fromSite =
    origin === undefined
      ? headers["sec-fetch-site"] === "cross-site"
      : !LOOPBACK.test(origin.replace(/^https?:\/\//, ""));
  return LOOPBACK.test(host) && !fromSite && url.startsWith("/");
}

async function forward({ url, headers: added }: Target, tap: Tap, request: IncomingMessage, response: ServerResponse) {
  // The query may hold a key, so it is left out of the printed address and put back here.
  const path = request.url === url.pathname ? url.pathname + url.search : (request.url ?? "/");
  const pairs = [...endToEnd(request, Object.keys(added)), ...Object.entries(added)];
  const gone = new AbortController();
  response.on("close", () => response.writableFinished || gone.abort());
  const onward = await startRequest(url, path, { method: request.method ?? "GET", signal: gone.signal, reuse: true });
  for (const [name, value] of pairs) onward.appendHeader(name, value);
  // Node sends a body of unknown length in chunks only for some methods.
  if (request.headers["transfer-encoding"]) onward.setHeader("Transfer-Encoding", "chunked");
  const isWebSocket = request.headers.upgrade?.toLowerCase() === "websocket";
  if (isWebSocket) onward.setHeader("Connection", "Upgrade").setHeader("Upgrade", "websocket");

  request.pipe(onward);
  const { onReply, onFailure } = tap(request, path, pairs);
  response.on("close", () => response.writableFinished || onward.destroy());
  onward.on("error", (error) => {
    if (response.destroyed) return;
    const { message } = explainNetworkFailure(error, url);
    onFailure(message);
    if (response.headersSent) response.destroy();
    else response.writeHead(502).end(message);
  });
  onward.on("upgrade", (reply, socket, start) => {
    response.writeHead(101, reply.statusMessage, reply.rawHeaders).flushHeaders();
    socket.unshift(start);
    pipeline(socket, request.socket, socket, () => {});
  });
  onward.on("response", (reply) => {
    const headers = endToEnd(reply).map((header) => throughRelay(header, url, request));
    response.sendDate = false;
    response.writeHead(reply.statusCode ?? 502, reply.statusMessage, headers.flat()).flushHeaders();
    pipeline(reply, response, () => {});
    onReply(reply, decoded(reply));
  });
}

function endToEnd(message: IncomingMessage, replaced: string[] = []): Pair[] {
  const dropped = [...HOP_BY_HOP, ...replaced.map((name) => name.toLowerCase())];
  return headersOf(message).filter(([name]) => !dropped.includes(name.toLowerCase()));
}

/** A redirect to the server's own origin would lead the client past the relay. */
function throughRelay([name, value]: Pair, { origin }: URL, { headers }: IncomingMessage): Pair {
  const location = name.toLowerCase() === "location" && URL.canParse(value) ? new URL(value) : undefined;
  if (location?.origin !== origin) return [name, value];
  return [name, `http://${headers.host}${location.pathname}${location.search}${location.hash}`];
}

/** The client gets the compressed bytes; only the copy is unpacked, and it never holds the original back. */
function decoded(reply: IncomingMessage): Readable | undefined {
  const coding = reply.headers["content-encoding"]?.toLowerCase() || "identity";
  if (coding === "identity") return reply;
  if (!/^(x-gzip|gzip|deflate|br)$/.test(coding)) return undefined;
  const unpacked = (coding === "br" ? createBrotliDecompress() : createUnzip()).on("error", () => {});
  reply.on("data", (chunk) => unpacked.write(chunk)).on("close", () => unpacked.end());
  return unpacked;
}

import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { request as httpsRequest } from "node:https";
import type { AddressInfo } from "node:net";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Pair } from "../../app/core/call/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { headerSecrets } from "../../app/core/secrets/headers.ts";
import { explainNetworkFailure } from "../runners/network-failure.ts";
import type { Observer } from "./observer.ts";

type Target = { url: URL; headers: Record<string, string> };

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
const SIGN_IN_HINT =
  'The server asks for a sign-in. A client refuses to sign in to it at another address, so give watch a token: -H "Authorization: Bearer …".';

/** Passes every request on to the server's origin, and resolves to the address that a client is to use. */
export async function watchHttp(target: Target, port: number, observer: Observer): Promise<string> {
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    if (isLocal(request)) forward(target, observer, request, response);
    else response.writeHead(403).end("This address answers only programs on this machine.");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new Problem(`Port ${port} cannot be used: ${messageOf(error)}`);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}${target.url.pathname}`;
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

function forward(
  { url, headers: added }: Target,
  observer: Observer,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  // The query may hold a key, so it is left out of the printed address and put back here.
  const path = request.url === url.pathname ? url.pathname + url.search : (request.url ?? "/");
  const pairs = [...endToEnd(request, Object.keys(added)), ...Object.entries(added)];
  const hasCredentials = pairs.some(([name]) => name.toLowerCase() === "authorization");
  const send = url.protocol === "https:" ? httpsRequest : httpRequest;
  const onward = send(url.origin, { method: request.method, path, headers: Object.fromEntries(pairs) });
  const exchange = randomBytes(4).toString("hex");
  const scope = sessionScope(request) ?? exchange;
  const protocol = request.headers["mcp-protocol-version"]?.toString();
  // What else is on that origin, such as a token endpoint, is passed on unread.
  const isMcp = !/^\/\.well-known\/|\/(token|register|authorize|revoke)\b/.test(path) || request.url === url.pathname;

  request.pipe(onward);
  if (isMcp)
    observer.follow(request, {
      channel: "sent",
      framing: "body",
      scope,
      path,
      protocol,
      secrets: headerSecrets(pairs),
    });
  response.on("close", () => response.writableFinished || onward.destroy());
  onward.on("error", (error) => {
    if (response.destroyed) return;
    const { message } = explainNetworkFailure(error, url);
    observer.warn(message);
    observer.note(scope, message);
    observer.endScope(exchange, message);
    if (response.headersSent) response.destroy();
    else response.writeHead(502).end(message);
  });
  onward.on("response", (reply) => {
    const { statusCode = 502, statusMessage } = reply;
    response.writeHead(statusCode, statusMessage, endToEnd(reply).flat()).flushHeaders();
    pipeline(reply, response, () => {});
    if (statusCode >= 300) observer.note(scope, `${request.method} answered with HTTP ${statusCode}`);
    if (statusCode === 401 && !hasCredentials) observer.warn(SIGN_IN_HINT);
    const type = reply.headers["content-type"] ?? "";
    const framing = /event-stream/i.test(type) ? "events" : "body";
    const copy = decoded(reply);
    if (isMcp && /json|event-stream/i.test(type)) observer.follow(copy, { channel: "received", framing, scope, path });
    // Within a session a reply may still come on another stream, so only an exchange that stands alone ends here.
    copy
      .resume()
      .once("close", () => observer.endScope(exchange, `The response (HTTP ${statusCode}) ended without a reply.`));
  });
}

function endToEnd({ rawHeaders }: IncomingMessage, replaced: string[] = []): Pair[] {
  const dropped = [...HOP_BY_HOP, ...replaced.map((name) => name.toLowerCase())];
  return rawHeaders.flatMap((name, at): Pair[] =>
    at % 2 === 0 && !dropped.includes(name.toLowerCase()) ? [[name, rawHeaders[at + 1] ?? ""]] : [],
  );
}

/** A session id is as good as a credential, so only a digest of it is recorded. */
function sessionScope({ headers }: IncomingMessage): string | undefined {
  const session = headers["mcp-session-id"];
  return session && createHash("sha256").update(String(session)).digest("hex").slice(0, 8);
}

/** The client gets the compressed bytes; only the copy is unpacked, and it never holds the original back. */
function decoded(reply: IncomingMessage): Readable {
  const encoding = reply.headers["content-encoding"] ?? "";
  if (!/^(gzip|deflate|br)$/.test(encoding)) return reply;
  const unpacked = (encoding === "br" ? createBrotliDecompress() : createUnzip()).on("error", () => {});
  reply.on("data", (chunk) => unpacked.write(chunk)).on("close", () => unpacked.end());
  return unpacked;
}

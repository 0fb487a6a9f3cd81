// Servers with and without TLS, and a proxy in front of them. All of it stays on loopback.
import { once } from "node:events";
import http, { type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import https from "node:https";
import { type AddressInfo, connect, type Socket } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** Only the test's proxy knows this name. */
export const REMOTE = "api.outshape.test";

export type Handler = (body: string, request: IncomingMessage, response: ServerResponse) => unknown;

async function start(listener: RequestListener, tls: https.ServerOptions | undefined, port = 0) {
  const server = tls ? https.createServer(tls, listener) : http.createServer(listener);
  const sockets: Socket[] = [];
  server.on("connection", (socket: Socket) => sockets.push(socket));
  await once(server.listen(port, "127.0.0.1"), "listening");
  function stop(): void {
    server.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(stop);
  const taken = (server.address() as AddressInfo).port;
  return { server, sockets, stop, port: taken, origin: `${tls ? "https" : "http"}://127.0.0.1:${taken}` };
}

export const serve = (handle: Handler, options: { tls?: https.ServerOptions; port?: number } = {}) =>
  start(async (request, response) => handle(await text(request), request, response), options.tls, options.port);

export const sendJson = (response: ServerResponse, value: unknown, status = 200) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));

/** A stateless MCP server of one tool. */
export const mcpHandler =
  (protocolVersion = "2025-11-25"): Handler =>
  (body, request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    const result = new Map<string, object>([
      ["initialize", { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "small", version: "1" } }],
      ["tools/list", { tools: [{ name: "op", inputSchema: { type: "object" } }] }],
      ["tools/call", { content: [{ type: "text", text: "done" }] }],
    ]).get(method);
    const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    return sendJson(response, { jsonrpc: "2.0", id, ...answer });
  };

/** Whatever host it is asked for, it connects to `port` on loopback, and to nothing else. */
export async function serveProxy(port: number, options: { login?: string; tls?: https.ServerOptions } = {}) {
  const asked: string[] = [];
  function admits({ method, url, headers }: IncomingMessage): boolean {
    asked.push(`${method} ${url}`);
    return !options.login || headers["proxy-authorization"] === `Basic ${btoa(options.login)}`;
  }
  const { server, origin } = await start((request, response) => {
    if (!admits(request)) return void response.writeHead(407).end();
    const { "proxy-authorization": _login, ...headers } = request.headers;
    const { pathname, search } = new URL(request.url ?? "");
    const onward = http.request({ host: "127.0.0.1", port, method: request.method, path: pathname + search, headers });
    onward.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)));
    request.pipe(onward.on("error", () => response.destroy()));
  }, options.tls);
  server.on("connect", (request, client) => {
    if (!admits(request)) return void client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    const onward = connect(port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.on("error", () => onward.destroy()).pipe(onward);
    onward.on("error", () => client.destroy()).pipe(client);
  });
  return { origin, asked, server };
}

/** The variables for a proxy, in place of any that the developer has set. */
export const proxyVariables = (address: string, exempt = "") => ({
  ...{ HTTPS_PROXY: address, HTTP_PROXY: address, NO_PROXY: exempt },
  ...{ https_proxy: address, http_proxy: address, no_proxy: exempt },
});

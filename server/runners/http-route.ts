// How a request gets to its server: directly or through a proxy, on a new connection or on one that was just used.
import http, { type ClientRequest, type RequestOptions } from "node:http";
import { isIP, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { hostOf, portOf, proxyFor, proxyHeaders } from "./http-proxy.ts";
import { proxyRefusal, proxyUnreachable } from "./network-failure.ts";

/** Servers close an idle connection after 2 s at the soonest. A request must not cross that. */
const IDLE_MS = 1000;

const agents = new Map<string, http.Agent>();
const idleSince = new WeakMap<Duplex, number>();

/** TLS is loaded only by those who need it. */
const moduleFor = async ({ protocol }: URL) => (protocol === "https:" ? await import("node:https") : http);

/** `giveUp` ends a tunnel that is still being made. */
type Options = RequestOptions & { giveUp?: AbortSignal };

/** Starts a request for `path`, which is sent as it stands. The caller ends it when `signal` aborts. */
export async function startRequest(
  url: URL,
  path: string,
  options: { method: string; signal: AbortSignal; reuse: boolean },
): Promise<ClientRequest> {
  const { method, signal, reuse } = options;
  const proxy = proxyFor(url);
  const common: Options = { method, giveUp: signal, maxHeaderSize: 2 ** 20 };
  if (!proxy || url.protocol === "https:") {
    const agent = await agentFor(url, proxy, reuse);
    return (await moduleFor(url)).request(url.origin, { ...common, path, agent });
  }
  const request = await askProxy(proxy, url.host, {
    ...common,
    path: url.origin + path,
    agent: await agentFor(proxy, undefined, reuse),
  });
  // Ahead of the caller's listener, which then finds whose connection it was that failed.
  return request.prependListener("error", (error) => {
    if (!request.reusedSocket) error.cause = proxyUnreachable(proxy, error);
  });
}

async function askProxy(proxy: URL, host: string, options: Options): Promise<ClientRequest> {
  const headers = { Host: host, ...proxyHeaders(proxy) };
  // Node would otherwise hold the proxy's certificate to the name in `Host`.
  const servername = isIP(hostOf(proxy)) ? "" : hostOf(proxy);
  return (await moduleFor(proxy)).request(proxy.origin, { ...options, headers, servername } as Options);
}

/** An idle connection does not keep the process alive. */
async function agentFor(url: URL, tunnelVia: URL | undefined, keepAlive: boolean): Promise<http.Agent> {
  const { Agent } = await moduleFor(url);
  const key = [url.protocol, tunnelVia?.href, keepAlive].join();
  let agent = agents.get(key);
  if (!agent) {
    agent = new Agent({ keepAlive, timeout: keepAlive ? IDLE_MS : undefined });
    agent.on("free", (socket: Duplex) => idleSince.set(socket, performance.now()));
    if (tunnelVia) dialThrough(agent, tunnelVia);
    agents.set(key, agent);
  }
  // The timers of idle connections cannot fire while a verdict holds the thread.
  for (const socket of Object.values(agent.freeSockets).flat()) {
    if (socket && performance.now() - (idleSince.get(socket) ?? 0) > IDLE_MS) socket.destroy();
  }
  return agent;
}

type Dial = (options: Options & { socket?: Socket }, done?: (error: Error | null, socket?: Duplex) => void) => unknown;

/**
 * Makes an https agent speak TLS inside a tunnel. The usual proxy agents will not do: they pass a proxy's refusal on as
 * the server's own reply, which would then be judged, and they cannot give up on a proxy that never answers.
 */
function dialThrough(agent: http.Agent, proxy: URL): void {
  const dialing = agent as unknown as { createConnection: Dial };
  const secure = dialing.createConnection.bind(agent);
  dialing.createConnection = (options, done) => {
    const host = options.host ?? "";
    tunnel(proxy, `${isIP(host) === 6 ? `[${host}]` : host}:${options.port}`, options.giveUp)
      .then((socket) => done?.(null, secure({ ...options, socket }) as Duplex))
      .catch((error: Error) => done?.(error));
  };
}

async function tunnel(proxy: URL, target: string, signal: AbortSignal | undefined): Promise<Socket> {
  const request = await askProxy(proxy, target, { method: "CONNECT", path: target, signal, agent: false });
  return new Promise((resolve, reject) => {
    request.on("error", (error) => reject(proxyUnreachable(proxy, error)));
    request.on("connect", ({ statusCode = 0, statusMessage }, socket) => {
      if (statusCode >= 200 && statusCode < 300) return resolve(socket);
      socket.destroy();
      reject(proxyRefusal(proxy, target, statusCode, statusMessage));
    });
    request.end();
  });
}

/** Only a proxy answers 407. It is no reply of the server's, and must not be judged as one. */
export function refusalByProxy(url: URL, status: number | undefined): Error | undefined {
  const proxy = status === 407 ? proxyFor(url) : undefined;
  return proxy && proxyRefusal(proxy, `${url.hostname}:${portOf(url)}`, 407);
}

import { createServer, type RequestListener, type Server } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { TOKEN_PARAMETER } from "../../app/core/wire/protocol.ts";
import { Monitors } from "../runners/mcp/monitors.ts";
import type { ProxyContext } from "./context.ts";
import { EventBus } from "./events.ts";
import { newToken, ownHostOnly } from "./guard.ts";
import { listen, shutDown } from "./listen.ts";
import { servePage } from "./page.ts";
import { SourceRegistry } from "./registry.ts";
import type { SourceEntry } from "./source-entry.ts";

/** A fixed port lets an open tab find the proxy again after a restart. */
export const USUAL_PORT = 7428;

const API_PATH = /^\/(api|oauth)\//;

export type ProxyOptions = {
  /** Without one: the usual port, or any when that is taken. */
  port?: number;
  source?: SourceRequest;
  /** The bytes of `source`, when that is a `text` request. */
  readText?(): Promise<Uint8Array>;
  /** Lets `npm run dev` serve the page itself, on the same port. */
  pageOf?(server: Server): Promise<RequestListener>;
};

export type RunningProxy = { /** With the token. */ address: string; first?: SourceEntry; stop(): Promise<void> };

async function bind(server: Server, port: number | undefined): Promise<string> {
  try {
    return await listen(server, port ?? USUAL_PORT);
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw new Problem(
      `Port ${port} ${taken ? "is in use" : `is refused (${messageOf(error)})`}. --port 0 picks a free one.`,
    );
  }
}

export async function startProxy({ port, source, readText, pageOf }: ProxyOptions): Promise<RunningProxy> {
  const server = createServer();
  const origin = await bind(server, port);
  const events = new EventBus();
  const monitors = new Monitors((event) => events.emit(event), origin);
  const sources = new SourceRegistry(events, monitors);
  const context: ProxyContext = { sources, events, monitors, origin };
  // The source starts before the routes load, so that a server warms up meanwhile.
  const first = source && (await sources.open(source, readText));
  const token = newToken();
  const page = await (pageOf ? pageOf(server) : servePage(context));
  // The address is handed out first, so that the browser starts while the API's code loads.
  const api = nextTurn().then(async () => (await import("./app.ts")).serveApi(context, token));
  server.on(
    "request",
    ownHostOnly(origin, async (request, response) =>
      (API_PATH.test(request.url ?? "") ? await api : page)(request, response),
    ),
  );
  return {
    address: `${origin}/#${TOKEN_PARAMETER}=${token}`,
    first,
    async stop() {
      await Promise.all([shutDown(server), sources.closeAll()]);
    },
  };
}

import { createServer, type RequestListener, type Server } from "node:http";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { TOKEN_PARAMETER } from "../../app/core/wire/protocol.ts";
import { Monitors } from "../runners/mcp/monitors.ts";
import type { ProxyContext } from "./context.ts";
import { EventBus } from "./events.ts";
import { newToken } from "./guard.ts";
import type { Holding } from "./holding.ts";
import { listen, shutDown } from "./listen.ts";
import { SourceRegistry } from "./registry.ts";

/** A fixed port lets an open tab find the proxy again after a restart. */
export const USUAL_PORT = 7428;

export type ProxyOptions = {
  /** Without one: the usual port, or any when that is taken. */
  port?: number;
  source?: SourceRequest;
  /** Lets `npm run dev` serve the page itself, on the same port. */
  wrap?(listener: RequestListener, server: Server): Promise<RequestListener>;
};

export type RunningProxy = { /** With the token. */ address: string; first?: Holding; stop(): Promise<void> };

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

export async function startProxy({ port, source, wrap }: ProxyOptions): Promise<RunningProxy> {
  const server = createServer();
  const origin = await bind(server, port);
  const events = new EventBus();
  const monitors = new Monitors((event) => events.emit(event), origin);
  const sources = new SourceRegistry(events, monitors);
  const context: ProxyContext = { sources, events, monitors, origin };
  // The source starts before the routes load, so that a server warms up meanwhile.
  const first = source && (await sources.open(source));
  const token = newToken();
  const listening = Promise.all([import("@hono/node-server"), import("./app.ts")]).then(([node, { createApp }]) => {
    // The SDK and the runners share this process, and need the standard Request and Response.
    const listener = node.getRequestListener(createApp(context, token).fetch, { overrideGlobalObjects: false });
    return wrap ? wrap(listener, server) : listener;
  });
  server.on("request", async (request, response) => (await listening)(request, response));
  await listening;
  return {
    address: `${origin}/#${TOKEN_PARAMETER}=${token}`,
    first,
    async stop() {
      await Promise.all([shutDown(server), sources.closeAll()]);
    },
  };
}

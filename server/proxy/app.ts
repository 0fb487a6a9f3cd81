import type { RequestListener } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Refusal } from "../../app/core/wire/protocol.ts";
import type { ProxyContext } from "./context.ts";
import { ownPageOnly } from "./guard.ts";
import { eventRoutes } from "./routes/events.ts";
import { mcpRoutes } from "./routes/mcp.ts";
import { oauthRoutes } from "./routes/oauth.ts";
import { projectRoutes } from "./routes/project.ts";
import { runRoutes } from "./routes/runs.ts";
import { sourceRoutes } from "./routes/sources.ts";
import { storeRoutes } from "./routes/store.ts";

import { sweepRoutes } from "./routes/sweeps.ts";

/** Mounted under `/api`, behind the token. */
const API: ((context: ProxyContext) => Hono)[] = [
  eventRoutes,
  sourceRoutes,
  storeRoutes,
  runRoutes,
  sweepRoutes,
  projectRoutes,
  mcpRoutes,
];

export function createApp(context: ProxyContext, token: string): Hono {
  const app = new Hono()
    .use("/api/*", ownPageOnly(token))
    .onError((error, reply) =>
      reply.json({ message: messageOf(error) } satisfies Refusal, error instanceof Problem ? 422 : 500),
    );
  for (const routes of API) app.route("/api", routes(context));
  app.all("/api/*", (reply) => reply.json({ message: "The proxy has no such route." } satisfies Refusal, 404));
  return app.route("/", oauthRoutes(context));
}

export function serveApi(context: ProxyContext, token: string): RequestListener {
  const app = createApp(context, token);
  // The first request builds the router and loads Node's fetch classes. This one spares the page that wait.
  void app.request("/api/");
  // The SDK and the runners share this process, and need the standard Request and Response.
  return getRequestListener(app.fetch, { overrideGlobalObjects: false });
}

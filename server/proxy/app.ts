import { Hono } from "hono";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { Refusal } from "../../app/core/wire/protocol.ts";
import type { ProxyContext } from "./context.ts";
import { ownHostOnly, ownPageOnly } from "./guard.ts";
import { pageRoutes } from "./page.ts";
import { eventRoutes } from "./routes/events.ts";
import { mcpRoutes } from "./routes/mcp.ts";
import { oauthRoutes } from "./routes/oauth.ts";
import { projectRoutes } from "./routes/project.ts";
import { runRoutes } from "./routes/runs.ts";
import { sourceRoutes } from "./routes/sources.ts";
import { storeRoutes } from "./routes/store.ts";

/** Mounted under `/api`, behind the token. */
const API: ((context: ProxyContext) => Hono)[] = [
  eventRoutes,
  sourceRoutes,
  storeRoutes,
  runRoutes,
  projectRoutes,
  mcpRoutes,
];

const HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
};

export function createApp(context: ProxyContext, token: string): Hono {
  const app = new Hono()
    .use(ownHostOnly(context.origin))
    .use(async (reply, next) => {
      await next();
      for (const [name, value] of Object.entries(HEADERS)) reply.res.headers.set(name, value);
      if (!reply.res.headers.has("cache-control")) reply.res.headers.set("cache-control", "no-store");
    })
    .use("/api/*", ownPageOnly(token))
    .onError((error, reply) =>
      reply.json({ message: messageOf(error) } satisfies Refusal, error instanceof Problem ? 422 : 500),
    );
  for (const routes of API) app.route("/api", routes(context));
  app.all("/api/*", (reply) => reply.json({ message: "The proxy has no such route." } satisfies Refusal, 404));
  return app.route("/", oauthRoutes(context)).route("/", pageRoutes(context));
}

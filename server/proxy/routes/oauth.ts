import { Hono } from "hono";
import { CALLBACK_PATH } from "../../runners/mcp/callbacks.ts";
import type { Monitors } from "../../runners/mcp/monitors.ts";

/** The browser comes here from another site, so it has no token. Its `state` is what proves it. */
export function oauthRoutes({ monitors }: { monitors: Monitors }): Hono {
  return new Hono().get(CALLBACK_PATH, (context) => {
    const { status, text } = monitors.callbacks.answer(new URL(context.req.url).searchParams);
    return context.text(text, status);
  });
}

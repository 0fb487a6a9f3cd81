import { readFile } from "node:fs/promises";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { PROXY_META } from "../../app/core/wire/protocol.ts";
import { distPath } from "../dist-path.ts";
import type { ProxyContext } from "./context.ts";

/** Monaco needs inline styles. Images and sounds in replies are shown from memory, never from another host. */
const PAGE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "connect-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "img-src 'self' blob: data:",
  "media-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** A worker takes its policy from its own response. The one that compiles schemas may eval, and can fetch nothing. */
const JUDGE_POLICY = "default-src 'none'; script-src 'self' 'unsafe-eval'";
const JUDGE_WORKER = /^\/assets\/judge-[\w-]{8}\.js$/;

export const markAsProxied = (html: string, sources = 0): string =>
  html.replace("<head>", `<head><meta name="${PROXY_META}" content="${sources}">`);

/** The built page. It holds nothing of the user's, so it needs no token. */
export function pageRoutes({ sources }: ProxyContext): Hono {
  const root = distPath("page");
  return new Hono()
    .use(async (context, next) => {
      const { path } = context.req;
      context.header("content-security-policy", JUDGE_WORKER.test(path) ? JUDGE_POLICY : PAGE_POLICY);
      context.header("cache-control", path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache");
      await next();
    })
    .on("GET", ["/", "/index.html"], async (context) =>
      context.html(markAsProxied(await readFile(distPath("page", "index.html"), "utf8"), sources.list().length)),
    )
    .get("*", serveStatic({ root }));
}

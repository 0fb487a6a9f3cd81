import { readFile } from "node:fs/promises";
import type { RequestListener } from "node:http";
import { getMimeType } from "hono/utils/mime";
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

export const markAsProxied = (html: string, sources = 0, isOwnVisit = false): string =>
  html.replace(
    "<head>",
    `<head><meta name="${PROXY_META}" content="${sources}"${isOwnVisit ? " data-own-visit" : ""}>`,
  );

/** The build has one folder, so a path that matches cannot lead out of it. */
const BUILT_FILE = /^\/(assets\/)?\w[\w.-]*$/;

/** The built page. It holds nothing of the user's, so it needs no token, and need not wait for the API's code. */
export function servePage({ sources }: ProxyContext): RequestListener {
  return async ({ method, url = "/", headers }, response) => {
    const path = url.replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    const isServed = (method === "GET" || method === "HEAD") && BUILT_FILE.test(path);
    const bytes = isServed && (await readFile(distPath("page", path)).catch(() => undefined));
    if (!bytes) return void response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    // The browser says so of a bookmark or a typed address, and of a link in the page itself.
    const isOwnVisit = ["none", "same-origin"].includes(String(headers["sec-fetch-site"]));
    response
      .setHeader("content-type", getMimeType(path) ?? "application/octet-stream")
      .setHeader("content-security-policy", JUDGE_WORKER.test(path) ? JUDGE_POLICY : PAGE_POLICY)
      .setHeader("cache-control", path.startsWith("/assets/") ? "max-age=31536000, immutable" : "no-cache")
      .end(path === "/index.html" ? markAsProxied(String(bytes), sources.list().length, isOwnVisit) : bytes);
  };
}

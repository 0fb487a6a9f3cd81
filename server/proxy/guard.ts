// The proxy starts programs and makes requests for whoever can talk to it, so only its own page may.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { RequestListener } from "node:http";
import type { MiddlewareHandler } from "hono";
import { type Refusal, TOKEN_HEADER } from "../../app/core/wire/protocol.ts";

export const newToken = (): string => randomBytes(24).toString("base64url");

const refusal = (status: 401 | 403, message: string) => Response.json({ message } satisfies Refusal, { status });

const HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  ["referrer-policy", "no-referrer"],
  ["cross-origin-resource-policy", "same-origin"],
  ["cache-control", "no-store"],
]);

/** Stands before every request. Against DNS rebinding, by which another site's name comes to mean this machine. */
export function ownHostOnly(origin: string, next: RequestListener): RequestListener {
  const { host } = new URL(origin);
  const hosts = [host, host.replace("127.0.0.1", "localhost")];
  return (request, response) => {
    response.setHeaders(HEADERS);
    if (hosts.includes(request.headers.host ?? "")) return next(request, response);
    const refused: Refusal = { message: `This proxy answers only as ${host}.` };
    response.writeHead(403, { "content-type": "application/json" }).end(JSON.stringify(refused));
  };
}

export function ownPageOnly(token: string): MiddlewareHandler {
  const expected = Buffer.from(token);
  return async ({ req }, next) => {
    const origin = req.header("origin");
    if (origin !== undefined && origin !== `http://${req.header("host")}`) {
      return refusal(403, "This proxy answers only its own page.");
    }
    const given = Buffer.from(req.header(TOKEN_HEADER) ?? "");
    if (given.length === expected.length && timingSafeEqual(given, expected)) return next();
    return refusal(401, "The token is missing, or is that of another launch.");
  };
}

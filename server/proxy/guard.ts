// The proxy starts programs and makes requests for whoever can talk to it, so only its own page may.
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { type Refusal, TOKEN_HEADER } from "../../app/core/wire/protocol.ts";

export const newToken = (): string => randomBytes(24).toString("base64url");

const refusal = (status: 401 | 403, message: string) => Response.json({ message } satisfies Refusal, { status });

/** Against DNS rebinding, by which another site's name comes to mean this machine. */
export function ownHostOnly(origin: string): MiddlewareHandler {
  const { host } = new URL(origin);
  const hosts = [host, host.replace("127.0.0.1", "localhost")];
  return async ({ req }, next) =>
    hosts.includes(req.header("host") ?? "") ? next() : refusal(403, `This proxy answers only as ${host}.`);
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

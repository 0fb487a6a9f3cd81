import { errorFinding } from "../../../app/core/mcp/faults.ts";
import { isStateless, REVISIONS } from "../../../app/core/mcp/messages.ts";
import { httpLinks } from "./http.ts";
import { BrokenAtHandshake, WrongTransport } from "./http-faults.ts";
import { Failure, type HttpTarget, type McpHooks } from "./model.ts";
import { brokeOnProbe, noteProbe } from "./probe-victims.ts";
import type { Greet, Reached } from "./reach.ts";
import type { Wire } from "./wire.ts";

const NEWEST_WITH_HANDSHAKE = REVISIONS.filter((revision) => !isStateless(revision))
  .sort()
  .at(-1);

const PROBE_HINT =
  "Its log should say why. If it worked until now, server/discover broke it: any unknown method stops a stateless server on Python's mcp before 1.9.4, for all its clients. Restart it, or upgrade mcp. Outshape no longer sends that request to this address.";

/** Tries Streamable HTTP, and then SSE. */
export async function reachOverHttp(
  target: HttpTarget,
  hooks: McpHooks,
  wire: Wire,
  greet: Greet,
  signal: AbortSignal,
): Promise<Reached> {
  const { open, secrets } = httpLinks(target, hooks, wire);

  async function overEither(pin: string | undefined): Promise<Reached> {
    try {
      return { ...(await greet(open("Streamable HTTP"), pin)), secrets };
    } catch (error) {
      if (!(error instanceof WrongTransport) || signal.aborted) throw error;
      const reached = await greet(open("SSE"), pin).catch((sseError: unknown) => {
        throw sseError instanceof WrongTransport ? error : sseError;
      });
      return { ...reached, secrets };
    }
  }

  /** Undefined once the address serves something new enough to be asked again. */
  async function withoutProbe(): Promise<Reached | undefined> {
    const reached = await overEither("legacy").catch((error: unknown) => {
      const isRefused = error instanceof Failure && error.finding.rule === "handshake";
      if (!isRefused && !(error instanceof WrongTransport)) throw error;
    });
    if (reached && reached.client.getNegotiatedProtocolVersion() !== NEWEST_WITH_HANDSHAKE) return reached;
    await reached?.link.endSession?.();
    await noteProbe(target.url, false);
    return undefined;
  }

  if (target.protocol) return overEither(target.protocol);
  try {
    return (brokeOnProbe(target.url) && (await withoutProbe())) || (await overEither(undefined));
  } catch (error) {
    if (!(error instanceof BrokenAtHandshake)) throw error;
    await noteProbe(target.url, true);
    throw new Failure(errorFinding(error.finding.rule, error.finding.message, PROBE_HINT));
  }
}

import type { Client } from "@modelcontextprotocol/client";
import { LIMITS } from "../../../app/core/limits.ts";
import { explainsExit, hang, warningFinding } from "../../../app/core/mcp/faults.ts";
import { withDeadline } from "./deadline.ts";
import { type HandshakeOptions, shakeHands } from "./handshake.ts";
import type { HttpTarget, Link, McpHooks, McpTarget } from "./model.ts";
import { openStdio } from "./stdio.ts";
import type { Wire } from "./wire.ts";

type Reached = { client: Client; link: Link; secrets(): string[] };

const DIED_OF_PROBE = warningFinding(
  "probe-exit",
  "The server ended when it was sent server/discover, so it was started a second time.",
  "Answer an unknown method with the error -32601. Pinning a revision before 2026 leaves that request out.",
);

/** Finds the transport and the revision that the server speaks. `started` is a stdio server that is already up. */
export async function reach(
  target: McpTarget,
  hooks: McpHooks,
  wire: Wire,
  started: Link | undefined,
  prepare: HandshakeOptions["prepare"],
): Promise<Reached> {
  const options = { pin: target.protocol, canAsk: hooks.ask !== undefined, prepare };
  let link = started;
  let secrets = (): string[] => [];
  const over = async (next: Link, pin = options.pin) => {
    link = next;
    return { client: await shakeHands(next, wire, { ...options, pin }), link: next, secrets };
  };

  async function overHttp(http: HttpTarget, signal: AbortSignal): Promise<Reached> {
    // A stdio server is reached sooner without this code, and without the web streams that it loads.
    const [{ httpLinks }, { SignedIn, WrongTransport }] = await Promise.all([
      import("./http.ts"),
      import("./http-faults.ts"),
    ]);
    signal.throwIfAborted();
    const links = httpLinks(http, hooks, wire);
    secrets = links.secrets;
    try {
      return await over(links.open("Streamable HTTP"));
    } catch (error) {
      if (!(error instanceof WrongTransport) || signal.aborted) throw error;
      return over(links.open("SSE")).catch((sseError: unknown) => {
        if (sseError instanceof SignedIn) return over(links.open("SSE"));
        throw sseError instanceof WrongTransport ? error : sseError;
      });
    }
  }

  async function attempt(signal: AbortSignal): Promise<Reached> {
    if (target.kind === "mcp-http") return overHttp(target, signal);
    try {
      return await over(started as Link);
    } catch (error) {
      if (signal.aborted || target.protocol || !diedOfProbe(wire)) throw error;
      wire.report(DIED_OF_PROBE);
      wire.lost = undefined;
      return over(await openStdio(target.program, wire, hooks.env), "legacy");
    }
  }

  const ms = hooks.timeoutMs ?? LIMITS.callMs;
  try {
    return await withDeadline(wire, "initialize", { signal: hooks.signal, timeoutMs: ms }, attempt);
  } catch (error) {
    wire.failAll(hang("initialize", ms, ""));
    await link?.close();
    throw error;
  }
}

/** Some servers end on any method that they do not know, or when the first is not `initialize`. */
function diedOfProbe({ lost, greeting, hasSent, stderrTail }: Wire): boolean {
  return lost?.rule === "server-exit" && hasSent && !greeting && !explainsExit(stderrTail());
}

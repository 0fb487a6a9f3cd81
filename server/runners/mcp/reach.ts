import type { Client } from "@modelcontextprotocol/client";
import { LIMITS } from "../../../app/core/limits.ts";
import { hang, warningFinding } from "../../../app/core/mcp/faults.ts";
import { failedToLoad } from "../../../app/core/mcp/last-words.ts";
import type { Program } from "../../../app/core/wire/origin.ts";
import { withDeadline } from "./deadline.ts";
import { type HandshakeOptions, shakeHands } from "./handshake.ts";
import type { Link, McpHooks, McpTarget } from "./model.ts";
import { openStdio } from "./stdio.ts";
import type { Wire } from "./wire.ts";

export type Reached = { client: Client; link: Link; secrets?(): string[] };
export type Greet = (link: Link, pin: HandshakeOptions["pin"]) => Promise<Reached>;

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
  options: Omit<HandshakeOptions, "pin">,
): Promise<Reached> {
  let link = started;
  const greet: Greet = async (next, pin) => {
    link = next;
    return { client: await shakeHands(next, wire, { ...options, pin }), link: next };
  };

  async function overStdio(program: Program, signal: AbortSignal): Promise<Reached> {
    try {
      return await greet(started as Link, target.protocol);
    } catch (error) {
      if (signal.aborted || target.protocol || !mayHaveDiedOfProbe(wire)) throw error;
      wire.lost = undefined;
      const reached = await greet(await openStdio(program, wire, hooks.env), "legacy");
      // Only a second start that lives shows that the probe was to blame.
      wire.report(DIED_OF_PROBE);
      return reached;
    }
  }

  async function attempt(signal: AbortSignal): Promise<Reached> {
    if (target.kind === "mcp-stdio") return overStdio(target.program, signal);
    // A stdio server is reached sooner without this code, and without the web streams that it loads.
    const { reachOverHttp } = await import("./reach-http.ts");
    signal.throwIfAborted();
    return reachOverHttp(target, hooks, wire, greet, signal);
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
function mayHaveDiedOfProbe({ lost, greeting, hasSent, stderrTail }: Wire): boolean {
  return lost?.rule === "server-exit" && hasSent && !greeting && !failedToLoad(stderrTail());
}

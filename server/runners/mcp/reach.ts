import type { Client } from "@modelcontextprotocol/client";
import { LIMITS } from "../../../app/core/limits.ts";
import { hang } from "../../../app/core/mcp/faults.ts";
import { withDeadline } from "./deadline.ts";
import { type HandshakeOptions, shakeHands } from "./handshake.ts";
import { httpLinks } from "./http.ts";
import { SignedIn, WrongTransport } from "./http-faults.ts";
import type { HttpTarget, Link, McpHooks, McpTarget } from "./model.ts";
import { openStdio } from "./stdio.ts";
import type { Wire } from "./wire.ts";

export type Reached = { client: Client; link: Link; secrets(): string[] };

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
      wire.log("note", "The server ended on server/discover, so it is started again and sent initialize first.");
      wire.lost = undefined;
      wire.stderrTail = "";
      return over(await openStdio(target.program, wire), "legacy");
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

/** Servers on some older SDKs end when the first message is not `initialize`, and say so. */
function diedOfProbe(wire: Wire): boolean {
  if (wire.lost?.rule !== "server-exit" || wire.greeting) return false;
  return wire.stderrTail.trim() === "" || /initializ|discover|unknown method|validation error/i.test(wire.stderrTail);
}

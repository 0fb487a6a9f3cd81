import { REVISIONS } from "../../../app/core/mcp/messages.ts";
import { Problem } from "../../../app/core/problem.ts";
import { listOf, quote } from "../../../app/core/text/phrases.ts";
import { secretsOf } from "../../../app/core/wire/origin-secrets.ts";
import type { McpConnection, McpHooks, McpTarget } from "./model.ts";
import { openStdio } from "./stdio.ts";
import { Wire } from "./wire.ts";

/** Starts or reaches a server and agrees on a revision. Rejects with a `Failure`, leaving no process behind. */
export async function connectMcp(target: McpTarget, hooks: McpHooks = {}): Promise<McpConnection> {
  if (target.protocol !== undefined && !REVISIONS.some((revision) => revision === target.protocol)) {
    throw new Problem(`${quote(target.protocol)} is no MCP revision. Use ${listOf([...REVISIONS], "or")}.`);
  }
  let connected = false;
  const wire = new Wire({ ...hooks, onLost: (why) => connected && hooks.onLost?.(why) }, secretsOf(target));
  const started = target.kind === "mcp-stdio" ? await openStdio(target.program, wire, hooks.env) : undefined;
  // Loading the SDK takes about as long as a server takes to start.
  const { openConnection } = await import("./connection.ts");
  const connection = await openConnection(target, hooks, wire, started);
  connected = true;
  return connection;
}

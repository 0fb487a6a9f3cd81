// One entry for all three kinds of call. Each runner is loaded when it is first needed.

import { type Failure, failedReply } from "../../app/core/call/failure.ts";
import type { Call, HttpRequest, McpRequest, MtpRequest } from "../../app/core/call/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";
import { LONGEST_TIMER } from "./mcp/clock.ts";
import type { CallOptions, McpConnection } from "./mcp/model.ts";
import type { Files } from "./payload.ts";
import type { Environment } from "./process-environment.ts";

export type RunContext = {
  signal: AbortSignal;
  files: Files;
  env?: Environment;
  /** Is told of secrets that arise during the call, such as an OAuth access token. */
  onSecret(value: string): void;
  /** The live server of an MCP tool. */
  connection?(): Promise<McpConnection | undefined>;
  /** A stream of events or lines is cut after so long, and what came of it is the reply. */
  streamMs?: number;
  onProgress?: CallOptions["onProgress"];
};

const CANCELLED: Failure = { rule: "cancelled", message: "The call was cancelled." };

/** Makes a call within its time limit. It never rejects: what goes wrong is a `failed` reply that says why. */
export async function runCall(call: Call, context: RunContext): Promise<RawReply> {
  const timeoutMs = Math.min(call.timeoutMs, LONGEST_TIMER);
  const running = call.kind === "mcp" ? runMcp(call, timeoutMs, context) : runTimed(call, timeoutMs, context);
  const reply = await running.catch(callFailed);
  return context.signal.aborted ? stopped(reply, CANCELLED) : reply;
}

const callFailed = (error: unknown) => failedReply({ rule: "call-failed", message: messageOf(error) });

/** A reply that came in time stands. Otherwise the reason for stopping replaces the error that stopping caused. */
function stopped({ head, body }: RawReply, why: Failure): RawReply {
  if (head.kind !== "failed") return { head, body };
  const [, ...notes] = head.findings ?? [];
  return { head: { ...head, findings: [{ ...why, severity: "error" }, ...notes] }, body };
}

/** The connection keeps the time itself, since its clock stops while the user answers a question or signs in. */
async function runMcp({ name, argsText }: McpRequest, timeoutMs: number, context: RunContext): Promise<RawReply> {
  const { signal, onProgress, onSecret } = context;
  const connection = await context.connection?.();
  if (!connection) throw new Problem("This is a saved tool list. Open the live server to run its tools.");
  const reply = await connection.call(name, argsText, { signal, timeoutMs, onProgress });
  for (const secret of connection.secrets()) onSecret(secret);
  return reply;
}

async function runTimed(request: HttpRequest | MtpRequest, timeoutMs: number, context: RunContext): Promise<RawReply> {
  const run = await runnerOf(request);
  context.signal.throwIfAborted();
  const limit = new AbortController();
  const stop = () => limit.abort();
  const timer = setTimeout(stop, timeoutMs);
  context.signal.addEventListener("abort", stop);
  const started = performance.now();
  const { head, body } = await run({ ...context, signal: limit.signal }).catch(callFailed);
  const reply = { head: { ...head, elapsedMs: Math.round(performance.now() - started) }, body };
  clearTimeout(timer);
  context.signal.removeEventListener("abort", stop);
  if (!limit.signal.aborted) return reply;
  const what = reply.body.length > 0 ? "The reply had not ended" : "No reply came";
  const message = `${what} within the time limit of ${timeoutMs / 1000} s.`;
  return stopped(reply, { rule: "timed-out", message, hint: "Raise the time limit if the tool needs longer." });
}

/** Loaded before the clock starts. */
async function runnerOf(request: HttpRequest | MtpRequest): Promise<(context: RunContext) => Promise<RawReply>> {
  if (request.kind === "http") return (await import("./http.ts")).runHttp.bind(undefined, request);
  return (await import("./mtp.ts")).runMtp.bind(undefined, request);
}

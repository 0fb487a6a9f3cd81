// One entry for all three kinds of call. Each runner is loaded when it is first needed.
import { type Failure, failedReply } from "../../app/core/call/failure.ts";
import type { Call, McpRequest } from "../../app/core/call/model.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import type { RawReply } from "../../app/core/verdict/model.ts";
import type { Files } from "./payload.ts";

export type RunContext = {
  signal: AbortSignal;
  files: Files;
  /** Hears of secrets that arise during the call, such as an OAuth access token. */
  onSecret(value: string): void;
  callMcp?(request: McpRequest, signal: AbortSignal): Promise<RawReply>;
};

/** A longer delay would overflow the timer, which then fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Makes a call within its time limit. It never rejects: what goes wrong is a `failed` reply that says why. */
export async function runCall(call: Call, context: RunContext): Promise<RawReply> {
  const limit = new AbortController();
  const cancel = () => limit.abort();
  const timer = setTimeout(cancel, Math.min(call.timeoutMs, LONGEST_TIMER_MS));
  context.signal.addEventListener("abort", cancel);
  if (context.signal.aborted) cancel();

  const started = performance.now();
  const { head, body } = await dispatch(call, { ...context, signal: limit.signal }).catch((error) =>
    failedReply({ rule: "call-failed", message: messageOf(error) }),
  );
  const elapsedMs = Math.round(performance.now() - started);
  clearTimeout(timer);
  context.signal.removeEventListener("abort", cancel);
  if (head.kind !== "failed" || !limit.signal.aborted) return { head: { ...head, elapsedMs }, body };

  const [first, ...others] = head.findings ?? [];
  const why = context.signal.aborted ? CANCELLED : timedOut(call, body);
  const hint = first?.rule === "stopped" ? (first.hint ?? why.hint) : why.hint;
  return { head: { kind: "failed", elapsedMs, findings: [{ ...why, hint, severity: "error" }, ...others] }, body };
}

const CANCELLED: Failure = { rule: "cancelled", message: "The call was cancelled." };

const timedOut = ({ timeoutMs }: Call, body: Uint8Array): Failure => ({
  rule: "timed-out",
  message: `${body.length > 0 ? "The reply had not ended" : "No reply came"} within the time limit of ${timeoutMs / 1000} s.`,
  hint: "Raise the time limit if the tool needs longer.",
});

async function dispatch(call: Call, context: RunContext): Promise<RawReply> {
  context.signal.throwIfAborted();
  if (call.kind === "http") return (await import("./http.ts")).runHttp(call, context);
  if (call.kind === "mtp") return (await import("./mtp.ts")).runMtp(call, context);
  if (context.callMcp) return context.callMcp(call, context.signal);
  throw new Problem("This is a saved tool list, with no server behind it. Open the live server to run its tools.");
}

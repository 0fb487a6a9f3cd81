import { LIMITS } from "../../../app/core/limits.ts";
import { errorFinding, hang } from "../../../app/core/mcp/faults.ts";
import { type CallOptions, Failure } from "./model.ts";
import type { Wire } from "./wire.ts";

/** Runs `work` until it is cancelled or out of time, and then rejects with a `Failure`, whether it stops or not. */
export async function withDeadline<T>(
  wire: Wire,
  method: string,
  { signal, timeoutMs = LIMITS.callMs }: CallOptions,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const cancel = () => controller.abort(new Failure(errorFinding("cancelled", "Cancelled before a reply came.")));
  const stopped = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });
  const callOff = wire.clock.after(timeoutMs, () => {
    controller.abort(new Failure(hang(method, timeoutMs, wire.hide(wire.stderrTail()))));
  });
  signal?.addEventListener("abort", cancel);
  if (signal?.aborted) cancel();
  try {
    return await Promise.race([stopped, work(controller.signal)]);
  } finally {
    callOff();
    signal?.removeEventListener("abort", cancel);
  }
}

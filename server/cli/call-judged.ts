// Making a call and judging its reply, as `call` and `test` both do.
import type { Call } from "../../app/core/call/model.ts";
import { contractFor } from "../../app/core/verdict/contract.ts";
import type { Contract, Judgement, JudgeOptions, RawReply, ReplyHead } from "../../app/core/verdict/model.ts";
import { type RunContext, runCall } from "../runners/run.ts";
import { exitCodeOf } from "./output.ts";
import type { OpenSource } from "./source.ts";
import { judgeInTime } from "./time-limit.ts";

export type Judged = RawReply & { raw: string; judgement: Judgement };

type Options = Omit<RunContext, "connection"> & JudgeOptions & { toolId: string; contract?: Contract };

export async function judgedCall({ source, connection }: OpenSource, call: Call, options: Options): Promise<Judged> {
  const { head, body } = await runCall(call, { ...options, connection: async () => connection });
  const raw = new TextDecoder().decode(body);
  const contract = options.contract ?? contractFor(source, { tool: options.toolId }, head);
  return { head, body, raw, judgement: judgeInTime(contract, head, raw, { formats: options.formats }) };
}

export const statusOf = (head: ReplyHead): number | undefined => (head.kind === "http" ? head.status : undefined);

/** A 4xx or 5xx fails even when it keeps to its schema, unless it is the status that was expected. */
export function exitCodeOfCall({ head, judgement }: Judged, expectStatus?: number): number {
  const status = statusOf(head);
  const isWrong = status !== undefined && (expectStatus === undefined ? status >= 400 : status !== expectStatus);
  return Math.max(exitCodeOf(judgement), Number(isWrong));
}

/** Runs `work` with a signal that Ctrl+C aborts, so that the server is told. A second Ctrl+C ends the process. */
export async function cancellable<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const cancel = () => controller.abort();
  // The proxy, which runs saved calls in a child process, cancels them by letting go of it.
  process.once("SIGINT", cancel).once("SIGTERM", cancel).once("disconnect", cancel);
  if (process.connected === false) cancel();
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", cancel).off("SIGTERM", cancel).off("disconnect", cancel);
  }
}

import { runInThisContext } from "node:vm";
import { LIMITS, verdictLimitMs } from "../../app/core/limits.ts";
import { withClientNotes } from "../../app/core/lint/client-notes.ts";
import { Problem } from "../../app/core/problem.ts";
import { judgeReply } from "../../app/core/verdict/judge.ts";
import type { Contract, Judgement, JudgeOptions, ReplyHead } from "../../app/core/verdict/model.ts";

const SLOT = "outshape.work";

/**
 * Runs synchronous work, and throws a `Problem` if it outlasts the limit. The `vm` time-out is the one way to stop a
 * runaway pattern without a second thread.
 */
export function withinTimeLimit<T>(work: () => T, limitMs: number = LIMITS.verdictMs): T {
  Reflect.set(globalThis, Symbol.for(SLOT), work);
  try {
    return runInThisContext(`globalThis[Symbol.for("${SLOT}")]()`, { timeout: limitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Problem(
      `Checking was stopped after ${limitMs / 1000} s. A pattern in the schema may backtrack without end.`,
    );
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(SLOT));
  }
}

/** Judges a reply. One that takes too long is `unchecked`. */
export function judgeInTime(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Judgement {
  try {
    const judge = () => withClientNotes(judgeReply(contract, head, text, options), contract, head, options);
    return withinTimeLimit(judge, verdictLimitMs(text.length));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { outcome: "unchecked", reason: error.message, findings: [], faults: [] };
  }
}

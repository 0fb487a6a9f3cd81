import { runInThisContext } from "node:vm";
import { LIMITS } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";

const SLOT = "outshape.work";

/**
 * Runs synchronous work, and throws a `Problem` if it outlasts the limit. The `vm` time-out is the one way to stop a
 * runaway pattern without a second thread.
 */
export function withinTimeLimit<T>(work: () => T, limitMs: number = LIMITS.verdictMs, hasPattern = () => true): T {
  Reflect.set(globalThis, Symbol.for(SLOT), work);
  try {
    return runInThisContext(`globalThis[Symbol.for("${SLOT}")]()`, { timeout: limitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    const cause = hasPattern()
      ? "A pattern in the schema may backtrack without end."
      : "The schema and the reply are too large to check in that time.";
    throw new Problem(`Checking was stopped after ${limitMs / 1000} s. ${cause}`);
  } finally {
    Reflect.deleteProperty(globalThis, Symbol.for(SLOT));
  }
}

import type { Finding } from "../model.ts";

/** For all the examples of a source together. */
export const EXAMPLES_LIMIT_MS = 30_000;

export const examplesStopped = (reason: string): Finding => ({
  rule: "examples-unchecked",
  severity: "warning",
  message: `The examples were not checked. ${reason}`,
});

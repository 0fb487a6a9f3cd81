import type { Failure } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import { ASSERTION_CAUSES } from "./assertions.ts";
import type { Cause, Diagnosis } from "./cause.ts";
import { EXTRA_CAUSES, MISSING_CAUSES } from "./fields.ts";
import { NOT_LISTED_CAUSES, OVERLAP_CAUSES, TYPE_CAUSES } from "./values.ts";

/** The known causes of each kind of failure, likeliest first. */
const CAUSES: { [K in Failure["kind"]]?: Cause<K>[] } = {
  missing: MISSING_CAUSES,
  extra: EXTRA_CAUSES,
  type: TYPE_CAUSES,
  "not-listed": NOT_LISTED_CAUSES,
  assertion: ASSERTION_CAUSES,
  overlap: OVERLAP_CAUSES,
};

export function diagnose(failure: Failure, matcher: Matcher): (Diagnosis & { id: string }) | undefined {
  for (const cause of (CAUSES[failure.kind] ?? []) as Cause<Failure["kind"]>[]) {
    const answer = cause.diagnose(failure, matcher);
    if (answer) return { id: cause.id, ...(typeof answer === "string" ? { hint: answer } : answer) };
  }
  return undefined;
}

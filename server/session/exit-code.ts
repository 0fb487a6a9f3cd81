import type { ReplyHead, Verdict } from "../../app/core/verdict/model.ts";
import type { JudgedReply } from "./model.ts";

export const statusOf = (head: ReplyHead): number | undefined => (head.kind === "http" ? head.status : undefined);

export function exitCodeOf({ outcome, noSchema }: Verdict): number {
  if (outcome === "failed") return 2;
  return outcome === "valid" || (outcome === "unchecked" && noSchema) ? 0 : 1;
}

/** A 4xx or 5xx fails even when it keeps to its schema. */
export function exitCodeOfCall({ head, judgement }: JudgedReply): number {
  return Math.max(exitCodeOf(judgement), Number((statusOf(head) ?? 0) >= 400));
}

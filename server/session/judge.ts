import { stringifyJson } from "../../app/core/json/text.ts";
import { verdictLimitMs } from "../../app/core/limits.ts";
import { withClientNotes } from "../../app/core/lint/client-notes.ts";
import { ASSUMED_REVISION } from "../../app/core/mcp/messages.ts";
import { Problem } from "../../app/core/problem.ts";
import { viewOfSchema } from "../../app/core/schema/standalone.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { borrowedContract, contractFor } from "../../app/core/verdict/contract.ts";
import { judgeReply } from "../../app/core/verdict/judge.ts";
import type { Contract, Judgement, JudgeOptions, ReplyHead } from "../../app/core/verdict/model.ts";
import type { JudgeTarget } from "./model.ts";
import { withinTimeLimit } from "./time-limit.ts";

function hasPattern({ schema, whole, headers = [] }: Contract): boolean {
  return /"pattern(Properties)?":/.test(JSON.stringify([schema, whole, headers]));
}

export type ReplyToJudge = { contract: Contract; head: ReplyHead; text: string };

const judgeWithNotes = ({ contract, head, text }: ReplyToJudge, options: JudgeOptions) =>
  withClientNotes(judgeReply(contract, head, text, options), contract, head, options);

/** Judges a reply. One that takes too long is `unchecked`. */
export function judgeInTime(contract: Contract, head: ReplyHead, text: string, options: JudgeOptions): Judgement {
  try {
    return withinTimeLimit(
      () => judgeWithNotes({ contract, head, text }, options),
      verdictLimitMs(text.length),
      () => hasPattern(contract),
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { outcome: "unchecked", reason: error.message, findings: [], faults: [] };
  }
}

/** Setting a time limit costs more than a small verdict, so these share one. If it runs out, each gets its own. */
export function judgeAllInTime(replies: ReplyToJudge[], options: JudgeOptions): Judgement[] {
  try {
    if (replies.length > 1) return withinTimeLimit(() => replies.map((reply) => judgeWithNotes(reply, options)));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  return replies.map(({ contract, head, text }) => judgeInTime(contract, head, text, options));
}

export const judgeAgainst = (
  source: Source,
  target: JudgeTarget,
  head: ReplyHead,
  text: string,
  options: JudgeOptions,
): Judgement => judgeInTime(contractFor(source, target, head), head, text, options);

/** Judges a small reply. That compiles the validator's own code. */
export function warmUp(): void {
  const schema = { type: "object", required: ["a"], properties: { a: { type: "array", items: { type: "string" } } } };
  const result = { content: [{ type: "text", text: "{}" }], structuredContent: { a: [""] } };
  const reply = stringifyJson({ jsonrpc: "2.0", id: 1, result });
  const head = { kind: "mcp", protocol: ASSUMED_REVISION, elapsedMs: 0 } as const;
  judgeInTime(borrowedContract("", viewOfSchema(schema)), head, reply, { formats: "assert" });
}

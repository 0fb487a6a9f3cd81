import { stringifyJson } from "../../core/json/text.ts";
import { LIMITS, verdictLimitMs } from "../../core/limits.ts";
import { messageOf } from "../../core/problem.ts";
import type { SchemaSelector } from "../../core/schema/model.ts";
import type { Contract, ReplyHead, Verdict } from "../../core/verdict/model.ts";
import type { JudgeRequest } from "../../workers/judge/replies.ts";
import { mappedContract } from "../project/mapping.ts";
import { useDocuments, workerGroup } from "../sources/documents.ts";
import { type LoadedReply, loadReply } from "./loaded-reply.ts";
import { judgeOptions, useJudging } from "./options.ts";
import { Judge, replyJudge } from "./worker.ts";

/** What a reply answers: a tool by its id, or a named schema. */
export type Target = { tool: string } | { name: string };

/** A reply and what it answers. The same `id` always means the same bytes. */
export type Reply = { id: string; sourceId: string; target: Target; head: ReplyHead; body: Blob; had?: Verdict };

const documents = workerGroup<typeof import("../../workers/documents/reply.ts")>("reply");
const judged = new WeakMap<Blob, { stamp: string; loaded: Promise<LoadedReply> }>();

const unchecked = (error: unknown): Verdict => ({ outcome: "unchecked", reason: messageOf(error), findings: [] });

async function contractOf({ sourceId, target, head }: Reply): Promise<JudgeRequest["against"]> {
  try {
    const mapped = "tool" in target ? await mappedContract(sourceId, target.tool) : undefined;
    return { contract: mapped ? stringifyJson(mapped) : await documents.replyContract(sourceId, target, head) };
  } catch (error) {
    return { unjudged: messageOf(error) };
  }
}

/** Judges a reply once for each state of its source and of the options. It is skipped if no longer wanted by its turn. */
export function openReply(reply: Reply, isWanted?: () => boolean): Promise<LoadedReply> {
  const { id, sourceId, head, body, had } = reply;
  const { formats, round } = useJudging.getState();
  const stamp = [id, useDocuments.getState().documents.get(sourceId)?.revision, formats, round].join();
  const known = judged.get(body);
  if (known?.stamp === stamp) return known.loaded;
  replyJudge.start();
  const loaded = contractOf(reply).then((against) =>
    loadReply({ head, body, against, had, options: { formats } }, isWanted),
  );
  judged.set(body, { stamp, loaded });
  loaded.catch(() => judged.get(body)?.loaded === loaded && judged.delete(body));
  return loaded;
}

/** Never rejects: a time-out or a crash gives `unchecked` with the reason. */
export const judgeRun = (reply: Reply): Promise<Verdict> =>
  openReply(reply).then(({ summary }) => summary.verdict, unchecked);

/** A verdict alone, with nothing left in the worker. Never rejects. */
export function judgeAgainst(contract: Contract, head: ReplyHead, body: Blob): Promise<Verdict> {
  const values = replyJudge.group("values", verdictLimitMs(body.size));
  return replyJudge
    .inTurn(() => values.judgeBody(stringifyJson(contract), head, body, judgeOptions()))
    .catch(unchecked);
}

/** Arguments are checked as they are typed. A pattern that runs away on them must not hold up a reply. */
const typingJudge = new Judge();
const TYPING_LIMIT_MS = 3000;
let typed = 0;

/** Holds JSON text to one schema of a source. Never rejects; a check that a later one overtakes is `unchecked`. */
export function checkArguments(sourceId: string, selector: SchemaSelector, text: string): Promise<Verdict> {
  const turn = ++typed;
  const body = new Blob([text]);
  const values = typingJudge.group("values", TYPING_LIMIT_MS + body.size / 1000);
  return typingJudge
    .inTurn(async () => {
      if (turn !== typed) return unchecked("The arguments have changed since.");
      return values.judgeBody(
        await documents.valueContract(sourceId, selector),
        { kind: "pasted" },
        body,
        judgeOptions(),
      );
    })
    .catch(unchecked);
}

/** Holds JSON text to a bare JSON Schema, itself given as text. Never rejects. */
export function checkAgainst(schemaText: string, text: string): Promise<Verdict> {
  const values = typingJudge.group("values", TYPING_LIMIT_MS);
  return typingJudge.inTurn(() => values.judgeBySchema(schemaText, text, judgeOptions())).catch(unchecked);
}

/** An example of a bundled schema, and whether the validator accepts it. */
export function checkedExampleText(
  bundleText: string,
  side?: "input" | "output",
): Promise<{ text: string; valid: boolean }> {
  return typingJudge.inTurn(() => typingJudge.group("examples", LIMITS.verdictMs).exampleText(bundleText, side));
}

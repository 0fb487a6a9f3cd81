import type { ReplyHead } from "../core/verdict/model.ts";
import { judgeRun } from "./judge.ts";
import { type Run, toolKey, useRuns } from "./runs.ts";

type Given = { sourceId: string; toolId: string; argumentsText?: string; head: ReplyHead; body: Blob };

/** Shows and judges a reply that was pasted or recorded. */
export async function addPastedRun({ argumentsText = "{}", ...given }: Given): Promise<Run> {
  const id = crypto.randomUUID();
  const verdict = await judgeRun({ ...given, id, target: { tool: given.toolId } });
  const run: Run = { ...given, id, argumentsText, startedAt: Date.now(), state: "done", verdict };
  useRuns.setState(({ shown }) => ({ shown: { ...shown, [toolKey(run.sourceId, run.toolId)]: run } }));
  return run;
}

import { useEffect } from "react";
import { EXAMPLES_LIMIT_MS, examplesStopped } from "../../core/lint/examples-limit.ts";
import type { CheckReport } from "../../core/lint/model.ts";
import { messageOf } from "../../core/problem.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { createOnUse, once } from "../on-use.ts";
import { useDocument, useDocuments } from "../sources/documents.ts";

export type Check =
  | { state: "checking" }
  /** The findings about examples come later than the rest. */
  | { state: "done"; report: CheckReport; examplesPending: boolean }
  | { state: "failed"; reason: string };

/** The check of each open source's definitions, by source id. */
export const useProblems = createOnUse<{ checks: Record<string, Check> }>({ checks: {} }, () => startProblems());

const jobs = new Map<string, { content: SourceContent; stop: AbortController }>();

const setCheck = (sourceId: string, check: Check) =>
  useProblems.setState(({ checks }) => ({ checks: { ...checks, [sourceId]: check } }));

/** Checks a source, unless this very text has been checked. `again` checks it regardless. */
export async function startCheck(sourceId: string, content: SourceContent, again = false): Promise<void> {
  startProblems();
  if (jobs.get(sourceId)?.content === content && !again) return;
  cancelCheck(sourceId);
  const job = { content, stop: new AbortController() };
  jobs.set(sourceId, job);
  const show = (check: Check) => jobs.get(sourceId) === job && setCheck(sourceId, check);
  // The old badges stay while a changed source is checked.
  if (useProblems.getState().checks[sourceId]?.state !== "done") show({ state: "checking" });
  try {
    const { SOURCE_JOB_MS, withOwnJudge } = await import("./worker.ts");
    await withOwnJudge(job.stop.signal, async (judge) => {
      const report = await judge.group("definitions", SOURCE_JOB_MS).check(content);
      show({ state: "done", report, examplesPending: true });
      const whole = await judge
        .group("definitions", EXAMPLES_LIMIT_MS)
        .checkWithExamples()
        .catch((error) => ({ ...report, findings: [...report.findings, examplesStopped(messageOf(error))] }));
      show({ state: "done", report: whole ?? report, examplesPending: false });
    });
  } catch (error) {
    show({ state: "failed", reason: messageOf(error) });
  }
}

export const cancelCheck = (sourceId: string): void => jobs.get(sourceId)?.stop.abort();

/** Keeps a source checked. A large one waits a moment, so that its first screens have the processor to themselves. */
export function useCheck(sourceId: string | undefined): void {
  const content = useDocument(sourceId)?.content;
  useEffect(() => {
    if (sourceId === undefined || !content) return;
    const timer = setTimeout(startCheck, Math.min(2500, 150 + content.text.size / 1000), sourceId, content);
    return () => clearTimeout(timer);
  }, [sourceId, content]);
}

const startProblems: () => void = once(() => {
  useDocuments.subscribe(({ documents }) => {
    for (const sourceId of jobs.keys()) {
      if (documents.has(sourceId)) continue;
      cancelCheck(sourceId);
      jobs.delete(sourceId);
      useProblems.setState(({ checks: { [sourceId]: _, ...checks } }) => ({ checks }));
    }
  });
});

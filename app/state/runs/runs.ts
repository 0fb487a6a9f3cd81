import { create } from "zustand";
import type { Progress } from "../../core/mcp/model.ts";
import type { Outcome, ReplyHead, Verdict } from "../../core/verdict/model.ts";

/** A call under way. `startedAt` is in milliseconds since 1970. */
export type ActiveRun = { id: string; sourceId: string; toolId: string; startedAt: number; progress?: Progress };

/** A call that has ended, or a reply that was recorded elsewhere. */
export type Run = Omit<ActiveRun, "progress"> & {
  argumentsText: string;
  head: ReplyHead;
  body: Blob;
  /** Set when it was read back from the history, or from another place that `from` names. */
  past?: { outcome: Outcome; masked: boolean; from?: string; verdict?: Verdict };
};

/** Each by `toolKey`. */
type Runs = { active: Record<string, ActiveRun>; shown: Record<string, Run>; outcomes: Record<string, Outcome> };

/** Tools whose last reply stays in memory. The history has the others. */
const MOST_SHOWN = 20;

export const toolKey = (sourceId: string, toolId: string) => `${sourceId} ${toolId}`;

export const useRuns = create<Runs>(() => ({ active: {}, shown: {}, outcomes: {} }));

export const useActiveRun = (sourceId: string, toolId: string): ActiveRun | undefined =>
  useRuns((runs) => runs.active[toolKey(sourceId, toolId)]);

export const useShownRun = (sourceId: string, toolId: string): Run | undefined =>
  useRuns((runs) => runs.shown[toolKey(sourceId, toolId)]);

export const useLastOutcome = (sourceId: string, toolId: string): Outcome | undefined =>
  useRuns((runs) => runs.outcomes[toolKey(sourceId, toolId)]);

export const setLastOutcome = (key: string, outcome: Outcome): void =>
  useRuns.setState(({ outcomes }) => ({ outcomes: { ...outcomes, [key]: outcome } }));

/** The last run is judged again when its schema or the options change. An older one, from the history, marks nothing. */
export function followOutcome(runId: string, outcome: Outcome): void {
  const [key] = Object.entries(useRuns.getState().shown).find(([, run]) => run.id === runId && !run.past) ?? [];
  if (key !== undefined && key in useRuns.getState().outcomes) setLastOutcome(key, outcome);
}

export function showRun(run: Run): void {
  const key = toolKey(run.sourceId, run.toolId);
  const others = Object.entries(useRuns.getState().shown).filter(([each]) => each !== key);
  useRuns.setState({ shown: Object.fromEntries([...others, [key, run]].slice(-MOST_SHOWN)) });
}

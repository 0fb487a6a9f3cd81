import { create } from "zustand";
import type { Outcome, ReplyHead, Verdict } from "../core/verdict/model.ts";

export type Progress = { progress: number; total?: number; message?: string };

/** One call of a tool, or one reply that the user pasted. */
export type Run = {
  id: string;
  sourceId: string;
  toolId: string;
  argumentsText: string;
  /** Milliseconds since 1970. */
  startedAt: number;
  state: "running" | "judging" | "done";
  progress?: Progress;
  /** Both are set once the reply is here. */
  head?: ReplyHead;
  body?: Blob;
  verdict?: Verdict;
};

type Runs = {
  /** The run that the playground shows for each tool, by `toolKey`. */
  shown: Record<string, Run>;
  /** The outcome of each tool's latest run, by `toolKey`. */
  outcomes: Record<string, Outcome>;
};

export const toolKey = (sourceId: string, toolId: string) => `${sourceId} ${toolId}`;

export const useRuns = create<Runs>(() => ({ shown: {}, outcomes: {} }));

export const useShownRun = (sourceId: string, toolId: string): Run | undefined =>
  useRuns((runs) => runs.shown[toolKey(sourceId, toolId)]);

export const useLastOutcome = (sourceId: string, toolId: string): Outcome | undefined =>
  useRuns((runs) => runs.outcomes[toolKey(sourceId, toolId)]);

import { create } from "zustand";
import type { CheckReport } from "../core/lint/model.ts";

export type Check =
  { state: "checking" } | { state: "done"; report: CheckReport } | { state: "failed"; reason: string };

/** The check of each open source's definitions, by source id. */
export const useProblems = create<{ checks: Record<string, Check> }>(() => ({ checks: {} }));

// The little of a sweep that the list shows. It is apart from the rest, which the first script does without.
import { create } from "zustand";
import { own } from "../../core/json/value.ts";
import type { Outcome } from "../../core/verdict/model.ts";

/** By source id, then by tool. */
export const useSweptOutcomes = create<Record<string, ReadonlyMap<string, Outcome> | undefined>>(() => ({}));

export const useSweptOutcome = (sourceId: string, toolId: string): Outcome | undefined =>
  useSweptOutcomes((all) => own(all, sourceId)?.get(toolId));

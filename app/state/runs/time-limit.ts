import { create } from "zustand";
import { LIMITS } from "../../core/limits.ts";
import { collection } from "../store/store.ts";

const kept = collection<number>("time-limit");

/** How long a run may take, for every tool. */
export const useTimeLimit = create<{ ms: number }>(() => ({ ms: LIMITS.callMs }));

export function setTimeLimit(ms: number): void {
  useTimeLimit.setState({ ms });
  void kept.put("ms", ms);
}

void kept.get("ms").then((ms) => useTimeLimit.setState((now) => (ms && now.ms === LIMITS.callMs ? { ms } : now)));

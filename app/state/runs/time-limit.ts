import { LIMITS } from "../../core/limits.ts";
import { createOnUse, once } from "../on-use.ts";
import { collection } from "../store/store.ts";

const stored = collection<number>("time-limit", 1, (ms) => typeof ms === "number" && ms > 0);

/** How long a run may take, for every tool. */
export const useTimeLimit = createOnUse<{ ms: number }>({ ms: LIMITS.callMs }, () => startTimeLimit());

export function setTimeLimit(ms: number): void {
  useTimeLimit.setState({ ms });
  void stored.put("ms", ms);
}

export const startTimeLimit: () => Promise<void> = once(async () => {
  const ms = await stored.get("ms");
  useTimeLimit.setState((now) => (ms && now.ms === LIMITS.callMs ? { ms } : now));
});

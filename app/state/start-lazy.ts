import { startEdits } from "./judge/edits.ts";
import { startToolChanges } from "./live/changes.ts";
import { startDrafts } from "./runs/drafts.ts";
import { startHistory } from "./runs/history.ts";
import { followRuns } from "./runs/lifecycle.ts";
import { startSettings } from "./runs/settings.ts";
import { startTimeLimit } from "./runs/time-limit.ts";

const STARTS = [startHistory, followRuns, startDrafts, startSettings, startTimeLimit, startEdits, startToolChanges];

/** Each of these also starts on its first use. Called after the first paint, this spares the next click the wait. */
export const startLazyStores = (): Promise<unknown> => Promise.all(STARTS.map((start) => start()));

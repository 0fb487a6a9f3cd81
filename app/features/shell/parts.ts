// The parts of the page that the first paint does without.
import { lazyPart } from "../../ui/lazyPart.tsx";

export const SchemaPane = lazyPart(async () => (await import("../schema/SchemaPane.tsx")).SchemaPane);
export const Playground = lazyPart(async () => (await import("../playground/Playground.tsx")).Playground);
export const ReplyPane = lazyPart(async () => (await import("../reply/ReplyPane.tsx")).ReplyPane);
export const SearchDialog = lazyPart(async () => (await import("../search/SearchDialog.tsx")).SearchDialog);

let started = false;

/** Once the list is drawn: picks up earlier runs, and fetches what the user's next step will need. */
export function startTheRest(): void {
  if (started) return;
  started = true;
  requestAnimationFrame(() =>
    setTimeout(async () => {
      // One at a time, so that no task is long. A failure shows when the part is used.
      for (const load of [SchemaPane.preload, SearchDialog.preload, resumeRuns, Playground.preload]) {
        await load().catch(() => {});
      }
    }),
  );
}

const resumeRuns = async () => (await import("../../state/runs-start.ts")).resumeRuns();

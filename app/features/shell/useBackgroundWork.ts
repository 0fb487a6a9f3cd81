import { useEffect } from "react";
import { useCheck } from "../../state/judge/problems.ts";
import { preloadGroup, useDocument } from "../../state/sources/documents.ts";
import { afterPaint } from "./after-paint.ts";
import { Playground, SchemaPane, SearchDialog } from "./parts.ts";

const startStores = async () => void (await import("../../state/start-lazy.ts")).startLazyStores();

const exploring = () => import("../../state/view/explore.ts");

const ONCE: ((sourceId: string) => Promise<unknown>)[] = [
  SearchDialog.preload,
  SchemaPane.preload,
  async (sourceId) => void (await exploring()).explorer.rehearse(sourceId).catch(() => {}),
  startStores,
  Playground.preload,
  async () => preloadGroup("form"),
];

async function prepare(sourceId: string): Promise<void> {
  const indexSource = async () => (await exploring()).searcher.prepare(sourceId);
  // One at a time, so that no task is long. A failure shows when that part is used.
  for (const step of [indexSource, ...ONCE.splice(0)]) await step(sourceId).catch(() => {});
}

/** Once a source's list is drawn: checks and indexes it, picks up earlier runs, and fetches what the next click will need. */
export function useBackgroundWork(sourceId: string): void {
  useCheck(sourceId);
  const revision = useDocument(sourceId)?.revision;
  useEffect(() => {
    if (revision === undefined) return;
    void afterPaint().then(() => prepare(sourceId));
  }, [sourceId, revision]);
}

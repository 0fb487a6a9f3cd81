import { useEffect } from "react";
import { useCheck } from "../../state/judge/problems.ts";
import { preloadGroup, useDocument } from "../../state/sources/documents.ts";
import { Playground, SchemaPane, SearchDialog } from "./parts.ts";

const startStores = async () => void (await import("../../state/start-lazy.ts")).startLazyStores();

const ONCE: (() => Promise<unknown>)[] = [
  SearchDialog.preload,
  SchemaPane.preload,
  async () => preloadGroup("explore"),
  startStores,
  Playground.preload,
  async () => preloadGroup("form"),
];

async function prepare(sourceId: string): Promise<void> {
  const indexSource = async () => (await import("../../state/view/explore.ts")).searcher.prepare(sourceId);
  // One at a time, so that no task is long. A failure shows when that part is used.
  for (const step of [indexSource, ...ONCE.splice(0)]) await step().catch(() => {});
}

/** Once a source's list is drawn: checks and indexes it, picks up earlier runs, and fetches what the next click will need. */
export function useBackgroundWork(sourceId: string): void {
  useCheck(sourceId);
  const revision = useDocument(sourceId)?.revision;
  useEffect(() => {
    if (revision === undefined) return;
    const frame = requestAnimationFrame(() => setTimeout(prepare, 0, sourceId));
    return () => cancelAnimationFrame(frame);
  }, [sourceId, revision]);
}

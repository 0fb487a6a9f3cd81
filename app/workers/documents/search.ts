import { referencesOf } from "../../core/explore/references.ts";
import { search } from "../../core/explore/search.ts";
import { indexSource, type SourceIndex } from "../../core/explore/source-index.ts";
import type { Source } from "../../core/sources/load.ts";
import { sourceById } from "./open.ts";

const SLICE_MS = 8;
const MOST_HITS = 60;

const indexes = new WeakMap<Source, Promise<SourceIndex>>();

/** Lets waiting messages in. A timer would do, but nested ones are held back for 4 ms each. */
const breathe = () =>
  new Promise<void>((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(undefined);
  });

async function buildIndex(source: Source): Promise<SourceIndex> {
  const steps = indexSource(source);
  for (let until = 0; ; ) {
    if (performance.now() > until) {
      await breathe();
      until = performance.now() + SLICE_MS;
    }
    const step = steps.next();
    if (step.done) return step.value;
  }
}

function indexOf(sourceId: string): Promise<SourceIndex> {
  const source = sourceById(sourceId);
  const index = indexes.get(source) ?? buildIndex(source);
  indexes.set(source, index);
  return index;
}

/** Starts the index and does not wait for it, since nobody is waiting either. */
export function prepare(sourceId: string): void {
  // A failure is kept with the index, and reported to whoever searches.
  indexOf(sourceId).catch(() => {});
}

/** Among equal hits, those of an earlier source come first. */
export async function find(sourceIds: string[], query: string) {
  const results = await Promise.all(
    sourceIds.map(async (id) => ({ id, ...search(await indexOf(id), query, MOST_HITS) })),
  );
  const hits = results.flatMap(({ id, hits }) => hits.map((hit) => ({ ...hit, sourceId: id })));
  const total = results.reduce((sum, result) => sum + result.total, 0);
  return { hits: hits.sort((a, b) => b.score - a.score).slice(0, MOST_HITS), total };
}

export const references = async (sourceId: string, target: { name: string } | { tool: string }) =>
  referencesOf(await indexOf(sourceId), target);

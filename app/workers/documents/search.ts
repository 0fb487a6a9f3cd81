import { cached } from "../../core/cached.ts";
import type { SchemaRef } from "../../core/explore/names.ts";
import { type FieldName, rowAlong } from "../../core/explore/place-rows.ts";
import { indexReferences, type ReferenceIndex } from "../../core/explore/reference-index.ts";
import { referencesOf, rowOf, spotOf } from "../../core/explore/references.ts";
import { search } from "../../core/explore/search.ts";
import { indexSource, type SourceIndex } from "../../core/explore/source-index.ts";
import type { Place } from "../../core/model.ts";
import type { Source } from "../../core/sources/load.ts";
import { viewOf } from "../../core/sources/select.ts";
import { sourceById } from "./open.ts";

const SLICE_MS = 8;
const MOST_HITS = 60;
/** A small source is finished within this time, so its first answer is its whole one. */
const PATIENCE_MS = 100;

type Indexing<Index> = { index: Index /** From 0 to 1. */; progress: number; finished: Promise<void> };

const indexings = new WeakMap<Source, Indexing<SourceIndex>>();
const referenceIndexings = new WeakMap<Source, Indexing<ReferenceIndex>>();

/** Lets waiting messages in. A timer would do, but nested ones are held back for 4 ms each. */
const yieldToMessages = () =>
  new Promise<void>((resume) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resume();
    };
    port2.postMessage(undefined);
  });

function startIndexing<Index>({ index, steps }: { index: Index; steps: Iterable<number> }): Indexing<Index> {
  const indexing: Indexing<Index> = { index, progress: 0, finished: inSlices() };
  // A failure is reported to whoever searches.
  indexing.finished.catch(() => {});
  return indexing;

  async function inSlices() {
    await yieldToMessages();
    let until = 0;
    for (const progress of steps) {
      if (performance.now() < until) continue;
      await yieldToMessages();
      indexing.progress = progress;
      until = performance.now() + SLICE_MS;
    }
    indexing.progress = 1;
  }
}

function indexingOf(sourceId: string): Indexing<SourceIndex> {
  const source = sourceById(sourceId);
  return cached(indexings, source, () => startIndexing(indexSource(source)));
}

/** Starts the index and does not wait for it, since nobody is waiting either. */
export function prepare(sourceId: string): void {
  indexingOf(sourceId);
}

/** Searches as much as has been read; ask again while `progress` is under 1. Earlier sources win among equal hits. */
export async function find(sourceIds: string[], query: string) {
  const sources = sourceIds.map((sourceId) => ({ sourceId, indexing: indexingOf(sourceId) }));
  const finished = Promise.all(sources.map(({ indexing }) => indexing.finished));
  await Promise.race([finished, new Promise((resume) => setTimeout(resume, PATIENCE_MS))]);
  const results = sources.map(({ sourceId, indexing }) => ({ sourceId, ...search(indexing.index, query, MOST_HITS) }));
  const hits = results.flatMap(({ sourceId, hits }) => hits.map((hit) => ({ ...hit, sourceId })));
  return {
    query,
    hits: hits.sort((a, b) => b.score - a.score).slice(0, MOST_HITS),
    total: results.reduce((sum, result) => sum + result.total, 0),
    progress: Math.min(1, ...sources.map(({ indexing }) => indexing.progress)),
  };
}

export async function references(sourceId: string, target: { name: string } | { tool: string }) {
  const source = sourceById(sourceId);
  const { index, finished } = cached(referenceIndexings, source, () => startIndexing(indexReferences(source)));
  await finished;
  return referencesOf(index, target);
}

export const rowAt = ({ sourceId, selector }: SchemaRef, place: Place) => rowOf(sourceById(sourceId), selector, place);

export function rowOfHit({ sourceId, selector }: SchemaRef, fields: FieldName[]): string {
  const view = viewOf(sourceById(sourceId), selector);
  return view ? rowAlong(view, fields) : "";
}

export const locate = (sourceId: string, place: Place, toolId?: string) => spotOf(sourceById(sourceId), place, toolId);

import { create } from "zustand";
import type { SchemaSelector } from "../../core/schema/model.ts";
import type { OpenDocument } from "../sources/documents.ts";
import { showDialog } from "./layout.ts";

/** A whole source, or one of its schemas. `earlier` means what the source was before its text last changed. */
export type CompareSide = { sourceId: string; earlier?: boolean; selector?: SchemaSelector };

/** What the dialog starts from, and the earlier version of each source that has one. */
export const useCompare = create<{ start?: CompareSide; earlier: ReadonlyMap<string, OpenDocument> }>(() => ({
  earlier: new Map(),
}));

export function openCompare(start: CompareSide): void {
  useCompare.setState({ start });
  showDialog("compare");
}

/** Keeps the version that each changed source replaced, for as long as the source is open. */
export function keepEarlier(now: ReadonlyMap<string, OpenDocument>, before: ReadonlyMap<string, OpenDocument>): void {
  const earlier = new Map([...useCompare.getState().earlier].filter(([id]) => now.has(id)));
  for (const [id, previous] of before)
    if (now.has(id) && now.get(id)?.content !== previous.content) earlier.set(id, previous);
  useCompare.setState({ earlier });
}

import { create } from "zustand";
import type { SchemaSelector } from "../../core/schema/model.ts";
import { workerGroup } from "../sources/documents.ts";
import { showDialog } from "./layout.ts";

/** A whole source, or one of its schemas. */
export type CompareSide = { sourceId: string; selector?: SchemaSelector };

/** What the dialog starts from. Without it, the selected source. */
export const useCompare = create<{ start?: CompareSide }>(() => ({}));

export const compareWork =
  workerGroup<typeof import("../../workers/documents/contract-compare.ts")>("contract-compare");

export function openCompare(start: CompareSide): void {
  useCompare.setState({ start });
  showDialog("compare");
}

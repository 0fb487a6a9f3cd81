// Schema trees, and what can be copied from their rows.
import { excerptOf } from "../../core/explore/excerpt.ts";
import { refKey, type SchemaRef } from "../../core/explore/names.ts";
import { nodeAt } from "../../core/explore/node.ts";
import { keyForPointer, marksOf } from "../../core/explore/reveal.ts";
import { detailsOf, rowOf } from "../../core/explore/row.ts";
import { type Expansion, type Tree, treeOf } from "../../core/explore/tree.ts";
import { stringifyJson } from "../../core/json/text.ts";
import type { Finding, Place } from "../../core/model.ts";
import { Problem } from "../../core/problem.ts";
import { typeLabel } from "../../core/schema/label.ts";
import type { SchemaView } from "../../core/schema/model.ts";
import { bundleOf, standalone } from "../../core/schema/standalone.ts";
import type { Source } from "../../core/sources/load.ts";
import { hasOutputSchema } from "../../core/sources/output-schema.ts";
import { viewAt, viewOf } from "../../core/sources/select.ts";
import { sourceById } from "./open.ts";

/** `id` is new for each change, so that scrolling reuses the rows. */
export type TreeState = Expansion & { id: number };

type Shown = { key: string; view: SchemaView; stateId?: number; tree?: Tree };

/** The page shows one tree at a time. */
const shown = new WeakMap<Source, Shown>();

function show(ref: SchemaRef): Shown {
  const source = sourceById(ref.sourceId);
  const last = shown.get(source);
  if (last?.key === refKey(ref)) return last;
  const view = viewOf(source, ref.selector);
  if (!view) throw new Problem("No schema describes this.");
  const next = { key: refKey(ref), view };
  shown.set(source, next);
  return next;
}

function treeFor(ref: SchemaRef, state: TreeState): Tree {
  const current = show(ref);
  if (!current.tree || current.stateId !== state.id) current.tree = treeOf(current.view, state);
  current.stateId = state.id;
  return current.tree;
}

export function rows(ref: SchemaRef, state: TreeState, start: number, end: number) {
  const { visible, matches, abridged } = treeFor(ref, state);
  const { view } = show(ref);
  return { rows: visible.slice(start, end).map((row) => rowOf(view, row)), total: visible.length, matches, abridged };
}

/** The index of a row, or of its nearest ancestor when the schema has changed; -1 when it is not visible. */
export function rowIndex(ref: SchemaRef, state: TreeState, key: string): number {
  const nearest = nodeAt(show(ref).view, key).key;
  return treeFor(ref, state).visible.findIndex(({ node }) => node.key === nearest);
}

export function details(ref: SchemaRef, key: string) {
  const { view } = show(ref);
  return detailsOf(view, nodeAt(view, key));
}

/** Runs the code of a tree once, so that the first click does not wait for it to be compiled. */
export function rehearse(sourceId: string): void {
  const source = sourceById(sourceId);
  const tool = source.catalog.tools.find(hasOutputSchema);
  const view = tool && viewOf(source, { tool: tool.id, side: "output" });
  if (!view) return;
  const { visible } = treeOf(view, { levels: 1, toggled: new Map(), filter: "" });
  for (const row of visible.slice(0, 30)) rowOf(view, row);
}

export const keyOfValue = (ref: SchemaRef, pointer: string, places: Place[]) =>
  keyForPointer(show(ref).view, pointer, places);

export const faultMarks = (ref: SchemaRef, findings: Finding[]) => marksOf(show(ref).view, findings);

function viewOfRow(ref: SchemaRef, key: string): SchemaView {
  const { view } = show(ref);
  return { root: nodeAt(view, key).child.schema, definition: (name) => view.definition(name) };
}

export const standaloneText = (ref: SchemaRef, key: string) => stringifyJson(standalone(viewOfRow(ref, key)), 2);

export const bundleText = (ref: SchemaRef, key: string) => stringifyJson(bundleOf(viewOfRow(ref, key)));

export function typesAt(sourceId: string, places: (Place | undefined)[]): string[] {
  return places.map((place) => {
    const view = place === undefined ? undefined : viewAt(sourceById(sourceId), place);
    if (!view) return "";
    return [...new Set([true, false].map((names) => typeLabel(view, view.root, { names })))].join(" ");
  });
}

export function sourceText(sourceId: string, place: Place) {
  const file = sourceById(sourceId).fileOf(place);
  if (!file) throw new Problem("The text of this part is not available.");
  return { name: file.name, ...excerptOf(file.text, file.pointer) };
}

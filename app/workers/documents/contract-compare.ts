import { type Comparison, compareSchemas, type Side } from "../../core/diff/comparison.ts";
import { findingsOf, summaryOf } from "../../core/diff/findings.ts";
import { type DiffRow, DiffTree } from "../../core/diff/rows.ts";
import { compareSources } from "../../core/diff/sources.ts";
import { partOf, titleOf } from "../../core/explore/names.ts";
import type { Finding } from "../../core/model.ts";
import { Problem } from "../../core/problem.ts";
import type { SchemaSelector } from "../../core/schema/model.ts";
import { viewOf } from "../../core/sources/select.ts";
import { quote } from "../../core/text/phrases.ts";
import { sourceById } from "./open.ts";

/** A whole source, or one of its schemas. `revision` tells a source that was read again from the one before. */
type Version = { sourceId: string; revision?: number; selector?: SchemaSelector };
export type CompareRequest = { before: Version; after: Version; side: Side };

/** Only the latest comparison is kept, with the rows that were last asked for. */
let held: { key: string; findings: Finding[]; tree: DiffTree; view?: string; rows?: DiffRow[] } | undefined;

function viewFor({ sourceId }: Version, selector: SchemaSelector) {
  const view = viewOf(sourceById(sourceId), selector);
  if (!view) throw new Problem(`${quote(titleOf(selector))} has no ${partOf(selector)} schema.`);
  return view;
}

function comparisonOf({ before, after, side }: CompareRequest): Comparison {
  if (!before.selector || !after.selector)
    return compareSources(sourceById(before.sourceId), sourceById(after.sourceId), side);
  return compareSchemas(viewFor(before, before.selector), viewFor(after, after.selector), side);
}

function hold(request: CompareRequest) {
  const key = JSON.stringify(request);
  if (held?.key === key) return held;
  const comparison = comparisonOf(request);
  held = { key, findings: findingsOf(comparison), tree: new DiffTree(comparison) };
  return held;
}

export function summary(request: CompareRequest) {
  const { findings } = hold(request);
  return { text: summaryOf(findings), worst: findings[0]?.severity };
}

export const report = (request: CompareRequest): string =>
  hold(request)
    .findings.map(
      ({ severity, toolId, message }) => `${severity}: ${toolId === undefined ? "" : `${toolId}: `}${message}\n`,
    )
    .join("");

export function rows(request: CompareRequest, toggled: string[], onlyChanges: boolean, start: number, end: number) {
  const state = hold(request);
  const view = JSON.stringify([toggled, onlyChanges]);
  if (state.view !== view || !state.rows)
    Object.assign(state, { view, rows: state.tree.rows(new Set(toggled), onlyChanges) });
  const { rows: all = [] } = state;
  return { rows: all.slice(start, end), total: all.length };
}

export function release(): void {
  held = undefined;
}

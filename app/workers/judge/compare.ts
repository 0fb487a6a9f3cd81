// Comparing runs the validator for its examples, so it has a worker of its own that may eval.
import { cached } from "../../core/cached.ts";
import { type Comparison, compareSchemas, type Side } from "../../core/diff/comparison.ts";
import { type DiffFinding, findingsOf, summaryOf } from "../../core/diff/findings.ts";
import { reportOf } from "../../core/diff/report.ts";
import { type DiffRow, DiffTree } from "../../core/diff/rows.ts";
import { compareSources } from "../../core/diff/sources.ts";
import { partOf, titleOf } from "../../core/explore/names.ts";
import { Problem } from "../../core/problem.ts";
import type { SchemaSelector } from "../../core/schema/model.ts";
import type { Source } from "../../core/sources/load.ts";
import { viewOf } from "../../core/sources/select.ts";
import { quote } from "../../core/text/phrases.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { loadContent } from "../../core/wire/load-content.ts";

/** A whole source, or one of its schemas. `revision` is the same exactly when the content is. */
export type Version = { revision: number; content: SourceContent; selector?: SchemaSelector };
export type CompareRequest = { before: Version; after: Version; side: Side };

type Result = { findings: DiffFinding[]; tree: DiffTree; view?: string; rows?: DiffRow[] };

/** Only the latest comparison is kept, with its two sources and the rows that were last asked for. */
let latest: { key: string; result: Promise<Result> } | undefined;
let sources = new Map<number, Promise<Source>>();

function viewFor(source: Source, selector: SchemaSelector) {
  const view = viewOf(source, selector);
  if (!view) throw new Problem(`${quote(titleOf(selector))} has no ${partOf(selector)} schema.`);
  return view;
}

async function comparisonOf({ before, after, side }: CompareRequest): Promise<Comparison> {
  const known = sources;
  sources = new Map();
  const load = ({ revision, content }: Version) =>
    cached(sources, revision, () => known.get(revision) ?? loadContent(content));
  const [old, now] = await Promise.all([load(before), load(after)]);
  if (!before.selector || !after.selector) return compareSources(old, now, side);
  return compareSchemas(viewFor(old, before.selector), viewFor(now, after.selector), side);
}

function resultOf(request: CompareRequest): Promise<Result> {
  const key = JSON.stringify(request);
  if (latest?.key === key) return latest.result;
  const result = comparisonOf(request).then((comparison) => ({
    findings: findingsOf(comparison),
    tree: new DiffTree(comparison),
  }));
  latest = { key, result };
  return result;
}

export async function summary(request: CompareRequest) {
  const { findings } = await resultOf(request);
  return { text: summaryOf(findings), worst: findings[0]?.severity };
}

export const report = async (request: CompareRequest): Promise<string> => reportOf((await resultOf(request)).findings);

export async function rows(
  request: CompareRequest,
  toggled: string[],
  onlyChanges: boolean,
  start: number,
  end: number,
) {
  const state = await resultOf(request);
  const view = JSON.stringify([toggled, onlyChanges]);
  if (state.view !== view || !state.rows)
    Object.assign(state, { view, rows: state.tree.rows(new Set(toggled), onlyChanges) });
  const { rows: all = [] } = state;
  return { rows: all.slice(start, end), total: all.length };
}

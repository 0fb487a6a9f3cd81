import { groupBy } from "../infer/columns.ts";
import { stringifyJson } from "../json/text.ts";
import type { Severity } from "../model.ts";
import {
  allSections,
  type Change,
  type Comparison,
  changedSections,
  type Lead,
  type Section,
  type ToolDiff,
} from "./comparison.ts";
import { setLabel } from "./labels.ts";
import { type FoundChange, follow, gradeOfLead, severityOf, writtenKey } from "./leads.ts";
import { type Member, membersOf } from "./members.ts";
import { verdictsOn } from "./report.ts";
import { type Check, FITS, type Grade } from "./solver.ts";

export type RowChange = Pick<Change, "severity" | "text" | "hint" | "texts"> & {
  /** As text, since only text carries exact numbers between threads. */
  example?: { text: string; caption: string };
};

/** One line of the merged tree of two versions. */
export type DiffRow = {
  key: string;
  depth: number;
  expanded?: boolean;
  kind: "source" | "tool" | "section" | Member["kind"];
  label: string;
  presence: ToolDiff["presence"];
  before?: string;
  after?: string;
  required?: boolean;
  changes: RowChange[];
  /** The worst change here or further in. */
  worst?: Severity;
};

type Item = Omit<DiffRow, "key" | "depth" | "expanded" | "changes"> & {
  changes: Change[];
  step: string /** Of its own changes, where others may share them. */;
  keys: string[];
  leads: Lead[];
  children: () => Item[];
};

const SEVERITIES: Severity[] = ["error", "warning", "info"];
/** Rows that open by themselves. */
const MOST_OPENED = 2000;

const worstOf = (found: (Severity | undefined)[]) => SEVERITIES.find((severity) => found.includes(severity));

const worstFirst = (a: Change, b: Change) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** What the leads find at this very value, and the leads into its members, by step. */
function gather(leads: Lead[]) {
  const changes = new Map<string, FoundChange>();
  const below = new Map<string, Lead[]>();
  const pending = [...leads];
  for (const lead of pending) {
    const found = follow(lead);
    for (const each of found.changes)
      if (each.grade > (changes.get(each.key)?.grade ?? FITS)) changes.set(each.key, each);
    for (const next of found.below) {
      if (next.step === "") pending.push(next);
      else below.set(next.step, [...(below.get(next.step) ?? []), next]);
    }
  }
  return { changes: [...changes.values()], below };
}

function itemOf(
  member: Omit<Member, "kind"> & Pick<DiffRow, "kind">,
  leads: Lead[],
  given: (Change | FoundChange)[],
): Item {
  const { kind, label, step, required, before, after } = member;
  const { changes, below } = gather(leads);
  const own = [...given, ...changes.filter(({ field }) => field === undefined)];
  const deepest = Math.max(FITS, ...leads.map(gradeOfLead)) as Grade;
  const children = once(() => {
    const byField = groupBy(changes, ({ field }) => field);
    return membersOf(before, after).map((inner) =>
      itemOf(inner, below.get(inner.step) ?? [], (inner.kind === "field" && byField.get(inner.label)) || []),
    );
  });
  return {
    kind,
    label,
    step,
    required,
    leads,
    children,
    keys: own.flatMap((each) => ("grade" in each ? writtenKey(each as FoundChange, step) : [])),
    presence: before && !after ? "removed" : after && !before ? "added" : "kept",
    before: before && setLabel(before),
    after: after && setLabel(after),
    changes: own,
    worst: worstOf([...own.map(({ severity }) => severity), deepest === FITS ? undefined : severityOf(deepest)]),
  };
}

const sectionItem = ({ label, before, after, leads, changes }: Section, index: number): Item =>
  itemOf({ kind: "section", label, step: `/${index}`, before, after }, leads, changes);

function rowChangeOf({ severity, text, hint, texts, proof }: Change): RowChange {
  if (!proof) return { severity, text, hint, texts };
  const whose = proof.toolId === undefined ? proof.label : `${proof.toolId}, ${proof.label}`;
  const example = { text: stringifyJson(proof.example, 2), caption: `${whose}: ${verdictsOn(proof)}` };
  return { severity, text, example };
}

const sourceItem = (change: Change, index: number): Item =>
  itemOf({ kind: "source", label: "The description", step: `/${index}` }, [], [change]);

function toolItem(tool: ToolDiff, index: number): Item {
  const { id = "", presence, changes } = tool;
  const inside = changedSections(tool).flatMap((section) => [
    ...section.changes.map(({ severity }) => severity),
    ...section.leads.map((lead) => (gradeOfLead(lead) === FITS ? undefined : severityOf(gradeOfLead(lead)))),
  ]);
  const worst = worstOf([...changes.map(({ severity }) => severity), ...inside]);
  const isShown = ({ before, after, changes }: Section) => before || after || changes.length > 0;
  return {
    kind: "tool",
    label: id,
    step: `${index}`,
    presence,
    changes,
    worst,
    keys: [],
    leads: [],
    children: once(() => allSections(tool).filter(isShown).map(sectionItem)),
  };
}

/** The merged tree of a comparison, once `findingsOf` has looked for its examples. It starts open along the shortest way to each change. */
export class DiffTree {
  readonly #roots: Item[];
  readonly #opened = new Set<Item>();

  constructor({ changes, tools }: Comparison) {
    const rank = ({ worst }: Item) => (worst ? SEVERITIES.indexOf(worst) : SEVERITIES.length);
    const [bare] = tools.filter(({ id }) => id === undefined);
    this.#roots = [...changes.map(sourceItem), ...(bare ? allSections(bare).map(sectionItem) : tools.map(toolItem))];
    if (bare) for (const root of this.#roots) this.#opened.add(root);
    this.#openChanges();
    const isShut = (item: Item) => Number(item.changes.length === 0 && !this.#opened.has(item));
    this.#roots.sort((a, b) => rank(a) - rank(b) || isShut(a) - isShut(b));
  }

  #openChanges(): void {
    const reached = new Set<Check>();
    const shown = new Set<string>();
    const queue = this.#roots.map((item) => ({ item, trail: [] as Item[] }));
    for (const { item, trail } of queue) {
      if (this.#opened.size > MOST_OPENED) return;
      const checks = item.leads.map(({ check }) => check);
      if (!item.worst) continue;
      if (item.changes.length > item.keys.length || item.keys.some((key) => !shown.has(key))) {
        for (const key of item.keys) shown.add(key);
        for (const parent of trail) this.#opened.add(parent);
      }
      if (item.kind !== "tool" && checks.every((check) => reached.has(check))) continue;
      for (const check of checks) reached.add(check);
      const inner = [...trail, item];
      if (trail.length < 64) for (const child of item.children()) queue.push({ item: child, trail: inner });
    }
  }

  /** `toggled` has the keys of the rows that the user opened or closed. */
  rows(toggled: ReadonlySet<string>, onlyChanges: boolean): DiffRow[] {
    const rows: DiffRow[] = [];
    const add = (items: Item[], prefix: string, depth: number, filtered: boolean) => {
      for (const [index, item] of items.entries()) {
        if (filtered && !item.worst && !(item.kind === "branch" && item.presence !== "kept")) continue;
        const { step: _, keys, leads, children, ...row } = item;
        const key = `${prefix}${index}.`;
        const open = this.#opened.has(item) !== toggled.has(key);
        const inner = item.kind === "tool" && !open ? undefined : children();
        const isLeaf = inner ? inner.length === 0 : item.presence !== "kept";
        rows.push({
          ...row,
          changes: row.changes.toSorted(worstFirst).map(rowChangeOf),
          key,
          depth,
          expanded: isLeaf ? undefined : open,
        });
        // Inside something that changed as a whole, such as a new field, all is shown.
        if (open && inner) add(inner, key, depth + 1, filtered && inner.some(({ worst }) => worst));
      }
    };
    add(this.#roots, "", 0, onlyChanges);
    return rows;
  }
}

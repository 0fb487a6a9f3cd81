import { cached } from "../cached.ts";
import type { Place, Severity } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { Comparer } from "./comparer.ts";
import type { Reading } from "./heirs.ts";
import { wordingOf } from "./rules/wording.ts";
import { type Part, partOf } from "./sets/part.ts";
import type { Carrier, ValueSet } from "./sets/space.ts";
import { BREAKS, type Check, FITS, type Grade, HARMLESS, type Proof, type Texts } from "./solver.ts";

/** An input breaks when it narrows, and an output when it widens. */
export type Side = "input" | "output";

/** `text` follows the name of what changed: "was removed". */
export type Change = {
  rule: string;
  severity: Severity;
  text: string;
  at?: Place;
  inOld?: boolean;
  hint?: string;
  texts?: Texts;
  proof?: Proof;
  /** The tools that a change to the whole source touches. */
  toolIds?: string[];
};

/** A question about two schemas, and the worst that its answer can mean on this side. */
export type Lead = { check: Check; most: Grade };

/** One schema of a tool in both versions, such as its input or one response. Either may be missing. */
export type Section = {
  label: string;
  before?: ValueSet;
  after?: ValueSet;
  views?: { old: SchemaView; new: SchemaView };
  leads: Lead[];
  changes: Change[];
};

/** Some sections of a tool. Those that are written alike are made only when someone looks at them. */
export type Aspect = Section[] | (() => Section[]);

export type ToolDiff = {
  /** Unset for the one entry of a comparison of two bare schemas. */
  id?: string;
  presence: "added" | "removed" | "kept";
  changes: Change[];
  aspects: Aspect[];
};

export type Comparison = { changes: Change[]; tools: ToolDiff[] };

export const changedSections = ({ aspects }: ToolDiff): Section[] =>
  aspects.flatMap((aspect) => (Array.isArray(aspect) ? aspect : []));

export const allSections = ({ aspects }: ToolDiff): Section[] =>
  aspects.flatMap((aspect) => (Array.isArray(aspect) ? aspect : aspect()));

export const change = (severity: Severity, rule: string, text: string, at?: Place): Change => ({
  rule,
  severity,
  text,
  at,
});

/** The view's definitions under another root. */
export const withRoot = (view: SchemaView, root: Schema): SchemaView => ({ ...view, root });

type Extras = { changes?: Change[]; carrier?: Carrier };

/** Makes the sections of one comparison, which share all that has been worked out. */
export class Sections {
  readonly #comparers = new Map<string, Comparer>();
  readonly #openApi: boolean;
  readonly #readings: [Reading, Reading] | undefined;

  /** In OpenAPI, `readOnly` fields are not sent and `writeOnly` fields are not returned. */
  constructor(openApi: boolean, readings?: [old: Reading, now: Reading]) {
    this.#readings = readings;
    this.#openApi = openApi;
  }

  of(label: string, side: Side, old?: SchemaView, now?: SchemaView, extras: Extras = {}): Section {
    const [oldView, newView] = [old, now].map((view, index) => view && (this.#readings?.[index]?.(view) ?? view));
    const { changes = [], carrier = "json" } = extras;
    const absent = !this.#openApi ? undefined : side === "input" ? "readOnly" : "writeOnly";
    const comparer = cached(this.#comparers, `${side} ${carrier}`, () => new Comparer(side, absent, carrier));
    const [oldRoot, newRoot] = [oldView, newView].map((view) => view && partOf(view.root, view));
    const [before, after] = [oldRoot, newRoot].map((root) => root && comparer.space.set([root]));
    if (!before || !after || !oldView || !newView) return { label, before, after, leads: [], changes };
    const leads: Lead[] = [
      { check: comparer.sets(before, after, "from-old"), most: side === "input" ? BREAKS : HARMLESS },
      { check: comparer.sets(after, before, "from-new"), most: side === "input" ? HARMLESS : BREAKS },
      ...wordingOf([oldRoot as Part], [newRoot as Part], comparer).map((check): Lead => ({ check, most: HARMLESS })),
    ];
    for (const { check } of leads) comparer.solver.solve(check);
    const found = leads.filter(({ check }) => check.grade !== FITS);
    return { label, before, after, views: { old: oldView, new: newView }, leads: found, changes };
  }

  /** As `of`, where a schema that comes or goes is itself a change. */
  ofOutput(label: string, oldView: SchemaView | undefined, newView: SchemaView | undefined, at: Place): Section {
    const changes = [
      ...(oldView && !newView ? [change("error", "schema-removed", "no longer has a schema", at)] : []),
      ...(newView && !oldView ? [change("info", "schema-added", "now has a schema", at)] : []),
    ];
    return this.of(label, "output", oldView, newView, { changes });
  }
}

export function compareSchemas(before: SchemaView, after: SchemaView, side: Side): Comparison {
  const section = new Sections(false).of(side === "input" ? "Input" : "Output", side, before, after);
  return { changes: [], tools: [{ presence: "kept", changes: [], aspects: [[section]] }] };
}

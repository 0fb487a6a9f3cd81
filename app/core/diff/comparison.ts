import type { Place, Severity } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { Comparer } from "./comparer.ts";
import { partOf } from "./sets/part.ts";
import type { ValueSet } from "./sets/space.ts";
import { BREAKS, type Check, type Grade, HARMLESS } from "./solver.ts";

/** An input breaks when it narrows, and an output when it widens. */
export type Side = "input" | "output";

/** `text` follows the name of what changed: "was removed". */
export type Change = { rule: string; severity: Severity; text: string; at?: Place; inOld?: boolean };

/** A question about two schemas, and the worst that its answer can mean on this side. */
export type Lead = { check: Check; most: Grade };

/** One schema of a tool in both versions, such as its input or one response. Either may be missing. */
export type Section = { label: string; before?: ValueSet; after?: ValueSet; leads: Lead[]; changes: Change[] };

export type ToolDiff = {
  /** Unset for the one entry of a comparison of two bare schemas. */
  id?: string;
  presence: "added" | "removed" | "kept";
  changes: Change[];
  sections: Section[];
};

export type Comparison = { changes: Change[]; tools: ToolDiff[] };

export const change = (severity: Severity, rule: string, text: string, at?: Place): Change => ({
  rule,
  severity,
  text,
  at,
});

/** The view's definitions under another root. */
export const withRoot = (view: SchemaView, root: Schema): SchemaView => ({ ...view, root });

/** Makes the sections of one comparison, which share all that has been worked out. */
export class Sections {
  readonly #comparers: Record<Side, Comparer>;

  /** In OpenAPI, `readOnly` fields are not sent and `writeOnly` fields are not returned. */
  constructor(openApi: boolean) {
    this.#comparers = {
      input: new Comparer(openApi ? "readOnly" : undefined),
      output: new Comparer(openApi ? "writeOnly" : undefined),
    };
  }

  of(label: string, side: Side, oldView?: SchemaView, newView?: SchemaView, changes: Change[] = []): Section {
    const comparer = this.#comparers[side];
    const [before, after] = [oldView, newView].map((view) => view && comparer.space.set([partOf(view.root, view)]));
    if (!before || !after) return { label, before, after, leads: [], changes };
    const leads: Lead[] = [
      { check: comparer.sets(before, after, "from-old"), most: side === "input" ? BREAKS : HARMLESS },
      { check: comparer.sets(after, before, "from-new"), most: side === "input" ? HARMLESS : BREAKS },
    ];
    for (const { check } of leads) comparer.solver.solve(check);
    return { label, before, after, leads, changes };
  }

  /** As `of`, where a schema that comes or goes is itself a change. */
  ofOutput(label: string, oldView: SchemaView | undefined, newView: SchemaView | undefined, at: Place): Section {
    const changes = [
      ...(oldView && !newView ? [change("error", "schema-removed", "no longer has a schema", at)] : []),
      ...(newView && !oldView ? [change("info", "schema-added", "now has a schema", at)] : []),
    ];
    return this.of(label, "output", oldView, newView, changes);
  }
}

export function compareSchemas(before: SchemaView, after: SchemaView, side: Side): Comparison {
  const section = new Sections(false).of(side === "input" ? "Input" : "Output", side, before, after);
  return { changes: [], tools: [{ presence: "kept", changes: [], sections: [section] }] };
}

import type { Finding, Severity } from "../model.ts";
import { plural, quote } from "../text/phrases.ts";
import { type Change, type Comparison, changedSections } from "./comparison.ts";
import { prove } from "./examples/prove.ts";
import { fieldStep } from "./rules/objects.ts";
import { BREAKS, type Texts, UNSURE } from "./solver.ts";
import { type Entry, MOST_TOOL_IDS, type Stop, schemaChanges } from "./stops.ts";

/** A change to a shared schema is one finding. `toolIds` has the first 100 tools that it touches, `toolCount` all. */
export type DiffFinding = Finding & {
  toolIds?: string[];
  toolCount?: number;
  /** Other fields that hold the changed schema. */
  alsoAt?: string[];
  /** Set when `schemaPointer` leads into the old source. */
  inOld?: boolean;
  /** The version that accepts `example`. The other refuses it. */
  acceptedBy?: "old" | "new";
  /** Set when that holds only where a discriminator chooses the branch. */
  byTag?: boolean;
  /** Only a reader that holds a number to `int32` refuses the example. */
  byFormat?: boolean;
  texts?: Texts;
};

const ORDER = { error: 0, warning: 1, info: 2 };
const MOST_PATHS = 20;
const MOST_STEPS = 16;
/** The forms of one change in which an example is looked for. */
const MOST_FORMS = 3;

/** Breaking changes first. It runs the validator, so needs `eval`, and leaves the examples in the comparison. */
export function findingsOf({ changes, tools }: Comparison): DiffFinding[] {
  const findings = changes.map((each) => findingOf("The description", each, each.toolIds?.[0], each.toolIds));
  for (const tool of tools) {
    const { id, changes } = tool;
    for (const each of changes) findings.push(findingOf(`The tool ${quote(id ?? "")}`, each, id));
    for (const { label, changes } of changedSections(tool))
      for (const each of changes) findings.push(findingOf(label, each, id));
  }
  for (const entry of schemaChanges(tools)) {
    const { change, stop } = proven(entry);
    const last = change.field === undefined ? "" : fieldStep(change.field);
    const subject = subjectOf(stop, last);
    const finding = findingOf(subject, change, stop.toolId, entry.toolIds, entry.count);
    const others = change.grade < UNSURE ? [] : [...otherSubjects(entry, last)].filter((other) => other !== subject);
    findings.push(others.length > 0 ? { ...finding, alsoAt: others } : finding);
  }
  return findings.sort((a, b) => ORDER[a.severity] - ORDER[b.severity]);
}

function findingOf(subject: string, change: Change, toolId?: string, toolIds: string[] = [], count = toolIds.length) {
  const { rule, severity, text, at, inOld, hint, texts, proof } = change;
  const finding: DiffFinding = { rule, severity, message: `${subject} ${text}.`, hint, toolId, schemaPointer: at };
  if (count > 1) {
    finding.toolIds = toolIds.slice(0, MOST_TOOL_IDS);
    finding.toolCount = count;
    finding.hint ??= `It is the same in ${plural(count - 1, "other tool")}.`;
  }
  if (inOld) finding.inOld = true;
  if (texts) finding.texts = texts;
  if (proof)
    Object.assign(finding, {
      example: proof.example,
      acceptedBy: proof.acceptedBy,
      byTag: proof.byTag,
      byFormat: proof.byFormat,
    });
  return finding;
}

function subjectOf({ section, path }: Stop, rest: string): string {
  const whole = (path + rest).replace(/^\./, "");
  return whole ? `${section.label} \`${whole}\`` : section.label;
}

/** The worst form of a change, with an example if one is found. A change that was undecided then breaks. */
function proven({ forms }: Entry): Entry["forms"][number] {
  const sorted = forms.toSorted((a, b) => b.change.grade - a.change.grade);
  const doubted = sorted.filter(({ change }) => change.grade >= UNSURE);
  for (const { change, stop } of doubted.slice(0, MOST_FORMS)) {
    const proof = prove(change, stop);
    if (!proof) continue;
    for (const form of doubted) {
      form.change.loss.proof = proof;
      if (form.change.grade === UNSURE) markAbove(form.stop);
    }
    return { change: { ...change, proof, grade: BREAKS, severity: "error" }, stop };
  }
  return sorted[0] as Entry["forms"][number];
}

function markAbove(first: Stop): void {
  const pending = [first];
  for (const { lead, above } of pending) {
    if (lead.check.proven) continue;
    lead.check.proven = true;
    for (const { stop } of above) pending.push(stop);
  }
}

/** The change, as seen from each field that leads to a schema on its shortest path. */
function otherSubjects({ forms }: Entry, last: string): Set<string> {
  const subjects = new Set<string>();
  for (const form of forms) {
    let rest = last;
    for (let at: Stop | undefined = form.stop, left = MOST_STEPS; at && left > 0; at = at.parent, left--) {
      for (const { stop, step } of at.above) {
        if (subjects.size > MOST_PATHS) return subjects;
        // A way round a cycle names no other field.
        if (!leadsThrough(stop, at)) subjects.add(subjectOf(stop, step + rest));
      }
      rest = (at.edge?.step ?? "") + rest;
    }
  }
  return subjects;
}

function leadsThrough(stop: Stop, through: Stop): boolean {
  for (let at: Stop | undefined = stop; at; at = at.parent) if (at === through) return true;
  return false;
}

export function summaryOf(findings: Finding[]): string {
  if (findings.length === 0) return "No changes.";
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const counts = [
    plural(count("error"), "breaking change"),
    plural(count("warning"), "warning"),
    plural(count("info"), "safe change"),
  ];
  return `${counts.join(", ")}.`;
}

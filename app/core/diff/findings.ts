import { cached } from "../cached.ts";
import type { Finding, Severity } from "../model.ts";
import { plural, quote } from "../text/phrases.ts";
import type { Change, Comparison, Lead } from "./comparison.ts";
import { type FoundChange, follow, writtenKey } from "./leads.ts";
import { fieldStep } from "./rules/objects.ts";
import { type Check, FITS, type Grade } from "./solver.ts";

/** A change to a shared schema is one finding. `toolIds` has the first 100 tools that it touches, `toolCount` all. */
export type DiffFinding = Finding & {
  toolIds?: string[];
  toolCount?: number;
  /** Set when `schemaPointer` leads into the old source. */
  inOld?: boolean;
};

const MOST_TOOL_IDS = 100;
const ORDER = { error: 0, warning: 1, info: 2 };

/** A lead, at the shortest path that reaches it from any tool. */
type Stop = {
  lead: Lead;
  toolId?: string;
  label: string;
  path: string;
  step: string;
  below: Stop[];
  found: Entry[];
  visit: number;
};
type Entry = { change: FoundChange; stop: Stop; toolIds: string[]; count: number; visit: number };

/** Breaking changes first. */
export function findingsOf({ changes, tools }: Comparison): DiffFinding[] {
  const finding = (subject: string, { rule, severity, text, at, inOld }: Change, toolId?: string): DiffFinding => ({
    rule,
    severity,
    message: `${subject} ${text}.`,
    toolId,
    schemaPointer: at,
    ...(inOld && { inOld }),
  });
  const findings = changes.map((each) => finding("The description", each));
  for (const { id, changes, sections } of tools) {
    for (const each of changes) findings.push(finding(`The tool ${quote(id ?? "")}`, each, id));
    for (const { label, changes } of sections) for (const each of changes) findings.push(finding(label, each, id));
  }
  for (const { change, stop, toolIds, count } of schemaChanges(tools)) {
    const path = (stop.path + (change.field === undefined ? "" : fieldStep(change.field))).replace(/^\./, "");
    const shared = count > 1 && {
      toolIds,
      toolCount: count,
      hint: `It is the same in ${plural(count - 1, "other tool")}.`,
    };
    findings.push({ ...finding(path ? `${stop.label} \`${path}\`` : stop.label, change, stop.toolId), ...shared });
  }
  return findings.sort((a, b) => ORDER[a.severity] - ORDER[b.severity]);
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

function schemaChanges(tools: Comparison["tools"]): Entry[] {
  const known = new Map<Check, Map<Grade, Stop>>();
  const stops: Stop[] = [];
  const stopAt = (lead: Lead, { toolId, label }: Pick<Stop, "toolId" | "label">, path: string, step = ""): Stop => {
    return cached(
      cached(known, lead.check, () => new Map()),
      lead.most,
      () => {
        const stop = { lead, toolId, label, path, step, below: [], found: [], visit: -1 };
        stops.push(stop);
        return stop;
      },
    );
  };
  const starts = tools.map(({ id, sections }) =>
    sections.flatMap(({ label, leads }) =>
      leads.filter(({ check }) => check.grade !== FITS).map((lead) => stopAt(lead, { toolId: id, label }, "")),
    ),
  );

  // Breadth first from all tools at once: `stops` grows while it is read.
  const entries = new Map<string, Entry>();
  for (const stop of stops) {
    const { changes, below } = follow(stop.lead);
    stop.below = below.map((lead) => stopAt(lead, stop, stop.path + lead.step, lead.step || stop.step));
    stop.found = changes.map((change) => {
      const keys = [change.key, writtenKey(change, stop.step)];
      const entry = keys.map((key) => entries.get(key)).find(Boolean) ?? {
        change,
        stop,
        toolIds: [],
        count: 0,
        visit: -1,
      };
      for (const key of keys) entries.set(key, entry);
      return change.grade > entry.change.grade ? Object.assign(entry, { change, stop }) : entry;
    });
  }
  for (const [index, { id }] of tools.entries()) countTool(id, starts[index] ?? [], index);
  return [...new Set(entries.values())];
}

function countTool(id: string | undefined, pending: Stop[], visit: number): void {
  for (let stop = pending.pop(); stop; stop = pending.pop()) {
    if (stop.visit === visit) continue;
    stop.visit = visit;
    for (const next of stop.below) pending.push(next);
    for (const entry of stop.found) {
      if (entry.visit === visit) continue;
      entry.visit = visit;
      entry.count += 1;
      if (id !== undefined && entry.count <= MOST_TOOL_IDS) entry.toolIds.push(id);
    }
  }
}

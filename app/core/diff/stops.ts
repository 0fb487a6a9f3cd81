// Where each change to a schema is first met, and which tools lead to it.
import { cached } from "../cached.ts";
import { changedSections, type Lead, type Section, type ToolDiff } from "./comparison.ts";
import { type FoundChange, follow, writtenKey } from "./leads.ts";
import type { Check, Edge } from "./solver.ts";

/** A lead, at the shortest path that reaches it from any tool. */
export type Stop = {
  lead: Lead;
  toolId?: string;
  section: Section;
  fromNew: boolean;
  path: string;
  step: string;
  parent?: Stop;
  edge?: Edge;
  /** Every way here from another stop. */
  above: { stop: Stop; step: string }[];
  below: (Stop | Entry)[];
};

/** One written change, with every form in which it was found. */
export type Entry = { forms: { change: FoundChange; stop: Stop }[]; toolIds: string[]; count: number };

export const MOST_TOOL_IDS = 100;
const TOOLS_AT_ONCE = 4096;

export function schemaChanges(tools: ToolDiff[]): Entry[] {
  const known = [new Map<Check, Stop>(), new Map(), new Map(), new Map()] as const;
  const stops: Stop[] = [];
  const stopAt = (lead: Lead, make: () => Omit<Stop, "lead" | "above" | "below">): Stop =>
    cached(known[lead.most], lead.check, () => {
      const stop = Object.assign(make(), { lead, above: [], below: [] });
      stops.push(stop);
      return stop;
    });
  const starts = tools.map((tool) => ({
    id: tool.id,
    stops: changedSections(tool).flatMap((section) =>
      section.leads.map((lead) => {
        const fromNew = lead.check.pair?.from === section.after;
        return stopAt(lead, () => ({ toolId: tool.id, section, fromNew, path: "", step: "" }));
      }),
    ),
  }));

  // Breadth first from all tools at once: `stops` grows while it is read.
  const entries = new Map<string, Entry>();
  for (const stop of stops) {
    const { toolId, section, fromNew, path } = stop;
    const { changes, below } = follow(stop.lead);
    for (const lead of below) {
      const { step, edge } = lead;
      const next = stopAt(lead, () => ({
        toolId,
        section,
        fromNew,
        path: path + step,
        step: step || stop.step,
        parent: stop,
        edge,
      }));
      next.above.push({ stop, step });
      stop.below.push(next);
    }
    for (const change of changes) {
      const keys = [change.key, writtenKey(change, stop.step)];
      const entry = keys.map((key) => entries.get(key)).find(Boolean) ?? { forms: [], toolIds: [], count: 0 };
      for (const key of keys) entries.set(key, entry);
      entry.forms.push({ change, stop });
      stop.below.push(entry);
    }
  }
  const touched = starts.filter(({ stops }) => stops.length > 0);
  for (let first = 0; first < touched.length; first += TOOLS_AT_ONCE)
    countTools(touched.slice(first, first + TOOLS_AT_ONCE));
  return [...new Set(entries.values())];
}

/** Each tool is a bit that flows down. A walk for each tool would be quadratic where every schema leads to every other. */
function countTools(tools: { id?: string; stops: Stop[] }[]): void {
  const reached = new Map<Stop | Entry, bigint>();
  const pending = new Set<Stop>();
  const flow = (to: Stop | Entry, bits: bigint) => {
    const had = reached.get(to);
    if (had === bits) return;
    const all = had === undefined ? bits : had | bits;
    if (all === had) return;
    reached.set(to, all === bits ? bits : all);
    if ("below" in to) pending.add(to);
  };
  for (const [index, { stops }] of tools.entries()) for (const stop of stops) flow(stop, 1n << BigInt(index));
  for (const stop of pending) {
    pending.delete(stop);
    for (const next of stop.below) flow(next, reached.get(stop) as bigint);
  }
  for (const [entry, bits] of reached) {
    if ("below" in entry) continue;
    const digits = bits.toString(2);
    for (let at = digits.length - 1; at >= 0; at--) {
      if (digits[at] === "0") continue;
      const id = tools[digits.length - 1 - at]?.id;
      if (++entry.count <= MOST_TOOL_IDS && id !== undefined) entry.toolIds.push(id);
    }
  }
}

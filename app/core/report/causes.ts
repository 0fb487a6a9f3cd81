// Gathers the faults of many replies into one entry for each cause.
import { pointerKeys, valueAt } from "../json/pointer.ts";
import { type Json, typeOf } from "../json/value.ts";
import type { Finding } from "../model.ts";
import type { Fault } from "../verdict/model.ts";
import type { Cause, ShownCall } from "./model.ts";
import type { Places } from "./places.ts";

/** The reply that some faults were found in. */
export type Occasion = {
  call: ShownCall;
  size: number;
  status?: number;
  value?: Json;
  /** Masks a finding. It is asked only about those that are kept. */
  shown(finding: Finding): Finding;
  onFault?(cause: string): void;
};

type Entry = { cause: Omit<Cause, "toolIds">; tools: Set<string>; size: number; rank: number };

/** Past so many causes, those that differ only in a name from a reply are counted as one. */
const MOST_CAUSES = 10_000;

const SEVERITIES = ["error", "warning", "info"];

/** What costs a client most comes first. A rule that is not listed stands at `*`. */
const RANKS = [
  ["server-error", "timed-out", "timeout", "hang", "server-exit", "call-failed", "connection-closed", "no-reply"],
  ["not-json", "wrong-envelope", "missing-structured-content", "output-refused"],
  ["wrong-type", "no-branch"],
  ["missing-field"],
  ["not-listed", "wrong-format", "several-branches"],
  ["*"],
  ["undocumented-status", "undocumented-media-type", "wrong-header"],
  ["null"],
];

function rankOf(rule: string, detail: string): number {
  const find = (word: string) => RANKS.findIndex((rules) => rules.includes(word));
  const rank = find(rule === "wrong-type" && detail === "null" ? "null" : rule);
  return rank < 0 ? find("*") : rank;
}

export const isAboutUndeclared = (rule: string): boolean => rule === "undeclared-field" || rule === "no-declared-field";

/** What tells apart two faults of one rule at one place, each of which needs a mend of its own. */
function detailOf({ finding: { rule, message }, pointers: [pointer] }: Fault, { value, status }: Occasion): string {
  if (rule === "wrong-type") return typeOf(valueAt(value, pointer ?? "") ?? null);
  if (rule === "missing-field") return pointerKeys(pointer ?? "").at(-1) ?? "";
  if (rule === "undocumented-status" || rule === "server-error") return String(status ?? "");
  if (rule === "wrong-header") return /"([^"]*)"/.exec(message)?.[1] ?? "";
  if (isAboutUndeclared(rule)) return (message.match(/"[^"]*"/g) ?? []).sort().join(" ").replaceAll('"', "");
  return "";
}

/** Servers fail for many reasons, and only their own words tell them apart. */
function wordsOf({ rule, message }: Finding): string | undefined {
  if (rule === "output-refused") return message.replace(/\d+/g, "").slice(0, 200);
  return rule === "server-error" ? /: "([a-z ]{0,24})/i.exec(message)?.[1] : undefined;
}

export class Causes {
  /** The causes that are errors. */
  faults = 0;
  readonly #places: Places;
  readonly #entries = new Map<string, Entry>();

  constructor(places: Places) {
    this.#places = places;
  }

  /** Returns the cause if it is new. */
  add(fault: Fault, occasion: Occasion): Cause | undefined {
    const { rule, severity, count = 1, schemaPointer } = fault.finding;
    const at = fault.usedAt ?? schemaPointer;
    const place = at === undefined ? undefined : this.#places.describe(at, fault.finding.rule === "wrong-type");
    const detail = this.#entries.size < MOST_CAUSES ? detailOf(fault, occasion) : "";

    const words = this.#entries.size < MOST_CAUSES ? wordsOf(fault.finding) : "";
    const key = [severity, rule, detail, words, place?.key].join("\n");
    const known = this.#entries.get(key);
    if (!known && severity === "error") this.faults += 1;
    const tools = (known?.tools ?? new Set<string>()).add(occasion.call.toolId);
    const totals = { count: (known?.cause.count ?? 0) + count, replies: (known?.cause.replies ?? 0) + 1 };
    // The name of its first showing stays, so that it does not depend on which reply was shortest.
    const name = known?.cause.name ?? [place?.name, rule, detail].filter(Boolean).join(" ");
    if (severity === "error") occasion.onFault?.(name);
    if (known && known.size <= occasion.size) return void Object.assign(known.cause, totals);

    const { toolId: _, ...finding } = occasion.shown(fault.finding);
    const anchor = place ? (place.isAnonymous ? "copy" : "place") : "none";
    const cause = {
      ...finding,
      ...totals,
      name,
      schemaPointer: at,
      label: place?.label,
      anchor,
      call: occasion.call,
    } as const;
    this.#entries.set(key, { cause, tools, size: occasion.size, rank: rankOf(rule, detail) });
    return known ? undefined : { ...cause, toolIds: [...tools] };
  }

  list(): Cause[] {
    const severityOf = ({ cause }: Entry) => SEVERITIES.indexOf(cause.severity);
    const byName = (a: Entry, b: Entry) => Number(a.cause.name > b.cause.name) - Number(a.cause.name < b.cause.name);
    return [...this.#entries.values()]
      .sort((a, b) => severityOf(a) - severityOf(b) || a.rank - b.rank || b.tools.size - a.tools.size || byName(a, b))
      .map(({ cause, tools }) => ({ ...cause, toolIds: [...tools].sort() }));
  }
}

// What many verdicts come to. All of it is plain JSON, with secrets masked.
import type { Finding, Place } from "../model.ts";

/** Worst first. `failed` is a 5xx, a crash or no reply; `unreached` is a tool of which no call got a success. */
export const TOOL_OUTCOMES = ["invalid", "failed", "unreached", "unchecked", "valid", "skipped"] as const;
export type ToolOutcome = (typeof TOOL_OUTCOMES)[number];

export type ToolReport = {
  id: string;
  outcome: ToolOutcome;
  calls: number;
  reason?: string;
  /** The arguments of an unreached tool that a value from the user could supply. */
  missing?: string[];
};

export type ShownCall = { toolId: string; argumentsText?: string };

/** A rule at a place in a schema. Its message and pointers are those of `call`, and `count` is over all replies. */
export type Cause = Finding & {
  /** What a baseline calls it. It holds no line, and no tool's position. */
  name: string;
  /** The place for people: `Book.price`. */
  label?: string;
  /** How much `name` says: one place of the source, a place in a definition that has no name, or no place. */
  anchor: "place" | "copy" | "none";
  toolIds: string[];
  replies: number;
  /** The call with the shortest reply that shows it. A note on the work as a whole has none. */
  call?: ShownCall;
  /** The baseline lists it. */
  known?: boolean;
};

/** A declared field, enum value or union branch that no reply showed. */
export type Unseen = { kind: "field" | "value" | "branch"; label: string; at: Place } & Owner;

/** The named schema or the tool that a place is in. */
export type Owner = { schema?: string; toolId?: string };

/** `unseen` holds the first thousand whose parent was seen. */
export type Coverage = { declared: number; seen: number; unseen: Unseen[] };

/** How often replies had a value at one place of a schema, and one such value as short JSON. */
export type Sighting = { count: number; sample?: string /** Of an enum, as JSON. */; values?: string[] };

export type Report = {
  tools: ToolReport[];
  /** Worst first. */
  findings: Cause[];
  requests: number;
  coverage: Coverage;
  /** The baseline's causes that did not come back, although all their tools were reached. */
  gone?: string[];
  /** Why the work ended early. */
  stopped?: string;
};

export const isNewFault = ({ severity, known }: Cause): boolean => severity === "error" && !known;

export const isReached = ({ outcome }: ToolReport): boolean =>
  outcome === "valid" || outcome === "invalid" || outcome === "unchecked";

export function countOutcomes({ tools }: Pick<Report, "tools">): Record<ToolOutcome, number> {
  const counts = { invalid: 0, failed: 0, unreached: 0, unchecked: 0, valid: 0, skipped: 0 };
  for (const { outcome } of tools) counts[outcome] += 1;
  return counts;
}

export function exitCodeOfReport({ tools, findings }: Report): 0 | 1 | 2 {
  if (!tools.some(isReached)) return 2;
  return findings.some(isNewFault) ? 1 : 0;
}

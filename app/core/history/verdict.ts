import type { Finding } from "../model.ts";
import type { Judgement, Verdict } from "../verdict/model.ts";

const keyOf = ({ rule, schemaPointer, dataPointers = [] }: Finding) =>
  JSON.stringify([rule, schemaPointer, dataPointers[0]]);

/** A stored reply's values with the verdict that it had. A fault that is still there keeps all its places. */
export function withVerdict(today: Judgement, had: Verdict): Judgement {
  const still = new Map(today.faults.map((fault) => [keyOf(fault.finding), fault]));
  const faults = had.findings.map((finding) => ({
    pointers: finding.dataPointers ?? [],
    ...still.get(keyOf(finding)),
    finding,
  }));
  return { ...today, reason: undefined, noSchema: undefined, ...had, faults };
}

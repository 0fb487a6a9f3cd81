// The sentences that every form of a report shares.
import { listOf, plural, withCommas } from "../text/phrases.ts";
import {
  type Cause,
  type Coverage,
  countOutcomes,
  isReached,
  type Report,
  TOOL_OUTCOMES,
  type ToolReport,
} from "./model.ts";

export function faultsLine({ findings, tools }: Report): string {
  const faults = findings.filter(({ severity }) => severity === "error");
  const known = faults.filter((cause) => cause.known).length;
  if (faults.length === 0) return tools.some(isReached) ? "No fault found" : "No tool was reached";
  if (known > 0) return `${plural(faults.length - known, "new fault")}, and ${withCommas(known)} in the baseline`;
  return `${plural(faults.length, "fault")} in ${plural(new Set(faults.flatMap(({ toolIds }) => toolIds)).size, "tool")}`;
}

export function outcomesLine(report: Report): string {
  const counts = countOutcomes(report);
  const parts = TOOL_OUTCOMES.filter((outcome) => counts[outcome] > 0).map(
    (outcome) => `${withCommas(counts[outcome])} ${outcome}`,
  );
  return `${plural(report.tools.length, "tool")}: ${parts.join(", ")}`;
}

/** Rounded down, so that 100% means all. */
export const percentSeen = ({ seen, declared }: Coverage): number => Math.floor((100 * seen) / Math.max(declared, 1));

export function coverageLine(coverage: Coverage): string {
  if (coverage.declared === 0) return "No output field is declared";
  const share = `${withCommas(coverage.seen)} of ${withCommas(coverage.declared)}`;
  return `Replies showed ${share} declared fields, enum values and branches (${percentSeen(coverage)}%)`;
}

export const timesOf = (count: number): string => (count === 1 ? "once" : plural(count, "time"));

export const reachLine = ({ toolIds, count = 1 }: Cause, most = 3): string =>
  `${timesOf(count)} in ${listOf(toolIds, "and", most)}`;

/** The tools that share each reason, the largest group first. */
export function byReason(tools: Pick<ToolReport, "id" | "reason">[]): [reason: string, ids: string[]][] {
  const groups = new Map<string, string[]>();
  for (const { id, reason = "" } of tools) groups.get(reason)?.push(id) ?? groups.set(reason, [id]);
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

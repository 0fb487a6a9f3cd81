// The reports of a project's sources as one, and what a baseline means for each call.
import { cached } from "../cached.ts";
import type { Baseline } from "../report/baseline.ts";
import type { Cause, Report } from "../report/model.ts";
import type { CallResult } from "./report.ts";

/**
 * The names of every source but the file's first start with its key. So a baseline stays good when a source is added,
 * and a project of one source can share a sweep's.
 */
export const prefixOf = (keys: string[], key: string): string => (key === keys[0] ? "" : `${key}: `);

export function joinReports(parts: [prefix: string, report: Report][]): Report {
  const reports = parts.map(([prefix, report]) => (prefix ? prefixed(prefix, report) : report));
  const sum = (count: (report: Report) => number) => reports.reduce((total, report) => total + count(report), 0);
  const findings = reports.flatMap((report) => report.findings);
  return {
    tools: reports.flatMap(({ tools }) => tools),
    findings: ["error", "warning", "info"].flatMap((grade) => findings.filter(({ severity }) => severity === grade)),
    requests: sum(({ requests }) => requests),
    coverage: {
      declared: sum(({ coverage }) => coverage.declared),
      seen: sum(({ coverage }) => coverage.seen),
      unseen: reports.flatMap(({ coverage }) => coverage.unseen),
    },
  };
}

const prefixed = (prefix: string, report: Report): Report => ({
  ...report,
  tools: report.tools.map((tool) => ({ ...tool, id: prefix + tool.id })),
  findings: report.findings.map((cause) => ({
    ...cause,
    name: prefix + cause.name,
    toolIds: cause.toolIds.map((id) => prefix + id),
    call: cause.call && { ...cause.call, toolId: prefix + cause.call.toolId },
  })),
});

/** A call passes when all that is wrong with it is faults, and the baseline lists each of them. */
export function excuseKnown(results: CallResult[], { findings }: Report, baseline?: Baseline): CallResult[] {
  const known = new Set(findings.filter((cause) => cause.known).map(({ name }) => name));
  return results.map((result) => {
    const { onlyFaults, causes = [], reportedAs = "" } = result;
    // A cause that has spread to another tool is new only there.
    const isListed = (name: string) => known.has(name) || baseline?.get(name)?.has(reportedAs);
    const isKnown = onlyFaults && causes.length > 0 && causes.every(isListed);
    return isKnown ? { ...result, passed: true, known: true, exitCode: 0, failure: undefined } : result;
  });
}

const FAILED_CALL = "saved-call";

/** The report with a cause for each reason why calls failed that is no fault of a schema. No baseline lists these. */
export function withFailedCalls(report: Report, results: CallResult[]): Report {
  const byReason = new Map<string, CallResult[]>();
  for (const result of results) {
    const { failure, onlyFaults, outcome, causes } = result;
    const isReported = onlyFaults || (outcome === "failed" && causes?.length);
    if (failure !== undefined && !isReported) cached(byReason, failure, () => []).push(result);
  }
  const failed = [...byReason].map(([message, calls]): Cause => {
    const toolIds = [...new Set(calls.map(toolIdOf))];
    const [count, call] = [calls.length, { toolId: toolIds[0] ?? "" }];
    const named = { rule: FAILED_CALL, name: FAILED_CALL, anchor: "none" } as const;
    return { ...named, severity: "error", message, count, replies: count, toolIds, call };
  });
  return { ...report, findings: [...failed, ...report.findings] };
}

const toolIdOf = ({ reportedAs, tool }: CallResult) => reportedAs ?? tool;

/** The name of a saved call that shows the cause. */
export function callShowing({ name, call, message }: Cause, results: CallResult[]): string | undefined {
  const ofTool = results.filter((result) => toolIdOf(result) === call?.toolId);
  const quotes = ({ failure, findings }: CallResult) =>
    failure === message || findings.some((finding) => finding.message === message);
  return (ofTool.find(quotes) ?? ofTool.find(({ causes }) => causes?.includes(name)) ?? ofTool[0])?.name;
}

// The reports of a project's sources as one, and what a baseline means for each call.
import { type Cause, isNewFault, type Report } from "../report/model.ts";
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

/** A call passes when all that is wrong with it is faults, and the baseline lists every fault of its tool. */
export function excuseKnown(results: CallResult[], { findings }: Report): CallResult[] {
  const toolsOf = (causes: Report["findings"]) => new Set(causes.flatMap(({ toolIds }) => toolIds));
  const [listed, unlisted] = [toolsOf(findings.filter(({ known }) => known)), toolsOf(findings.filter(isNewFault))];
  return results.map((result) => {
    const { onlyFaults, reportedAs = "" } = result;
    const isKnown = onlyFaults && listed.has(reportedAs) && !unlisted.has(reportedAs);
    return isKnown ? { ...result, passed: true, known: true, exitCode: 0, failure: undefined } : result;
  });
}

/** The name of a saved call whose reply shows the cause. */
export function callShowing(
  { call, message }: Pick<Cause, "call" | "message">,
  results: CallResult[],
): string | undefined {
  const ofTool = results.filter(({ reportedAs }) => call && reportedAs === call.toolId);
  const shows = ({ findings }: CallResult) => findings.some((finding) => finding.message === message);
  return (ofTool.find(shows) ?? ofTool.find(({ onlyFaults }) => onlyFaults) ?? ofTool[0])?.name;
}

import { listOf, plural } from "../text/phrases.ts";
import type { Cause, Report, ToolOutcome } from "./model.ts";
import { byReason, coverageLine, faultsLine, outcomesLine, timesOf } from "./summary.ts";

const oneLine = (text: string) => text.replace(/\s*[\r\n]\s*/g, " ");

/** Text from outside, which must make no link, image, mention or markup. */
const plain = (text: string) =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&#!$]|:(?=\/\/)|(?<=www)\./g, "\\$&")
    .replaceAll("@", "@&#8203;");

function code(text: string): string {
  const fence = "`".repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return `${fence}${fence.length > 1 ? ` ${oneLine(text)} ` : oneLine(text)}${fence}`;
}

const codes = (words: string[]) => listOf(words.map(code), "and", 30);

function causeSection(cause: Cause): string {
  const { label, message, hint, toolIds, count = 1, call, dataPointers = [], rule, known } = cause;
  if (!call) return plain([message, hint].filter(Boolean).join(" "));
  return [
    `### ${label ? `${code(label)}: ` : ""}${plain(message)}`,
    "",
    ...(hint ? [plain(hint), ""] : []),
    `- Rule: ${code(rule)}${known ? ", in the baseline" : ""}`,
    `- Seen ${timesOf(count)} in ${codes(toolIds)}`,
    `- Smallest call: ${code(`${call.toolId} ${call.argumentsText ?? ""}`.trim())}${dataPointers[0] ? `, at ${code(dataPointers[0])}` : ""}`,
  ].join("\n");
}

const section = (title: string, parts: string[], between = "\n\n") =>
  parts.length > 0 ? [`## ${title}\n\n${parts.join(between)}`] : [];

export function markdownReport(title: string, report: Report): string {
  const causes = (severity: string) => report.findings.filter((cause) => cause.severity === severity).map(causeSection);
  const tools = (heading: string, outcome: ToolOutcome) => {
    const groups = byReason(report.tools.filter((tool) => tool.outcome === outcome));
    return section(
      heading,
      groups.map(([reason, ids]) => `- ${codes(ids)}: ${plain(reason)}`),
      "\n",
    );
  };
  const summary = [
    faultsLine(report),
    outcomesLine(report),
    plural(report.requests, "request"),
    coverageLine(report.coverage),
  ];
  const parts = [
    `# ${plain(title)}`,
    [...summary, ...(report.stopped ? [plain(report.stopped)] : [])].map((line) => `- ${line}`).join("\n"),
    ...section("Faults", causes("error")),
    ...section("Warnings", causes("warning")),
    ...section("Notes", causes("info")),
    ...section(
      "Gone from the baseline",
      (report.gone ?? []).map((name) => `- ${code(name)}`),
      "\n",
    ),
    ...tools("Failed", "failed"),
    ...tools("Unreached", "unreached"),
    ...tools("Unchecked", "unchecked"),
    ...tools("Skipped", "skipped"),
    ...section(
      "Never seen",
      report.coverage.unseen.map(({ label }) => `- ${code(label)}`),
      "\n",
    ),
  ];
  return `${parts.join("\n\n")}\n`;
}

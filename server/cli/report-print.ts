// A report in the terminal. What matters most comes last, where the eye is when the command ends.
import colors from "picocolors";
import type { Place } from "../../app/core/model.ts";
import { type Cause, isNewFault, type Report, type ShownCall, type ToolOutcome } from "../../app/core/report/model.ts";
import { byReason, coverageLine, faultsLine, outcomesLine, reachLine } from "../../app/core/report/summary.ts";
import { listOf, plural } from "../../app/core/text/phrases.ts";
import { print, safeLine } from "./output.ts";

type Locator = { describePlace(place: Place): string };

export type PrintOptions = {
  /** Every cause in full, and every tool that was not checked. */
  all?: boolean;
  source?: Locator;
  /** The command that repeats a cause's smallest call. */
  commandOf?(call: ShownCall): string;
};

/** A summary fits on one screen: a few causes in full, and a line for each of some more. */
const IN_FULL = 3;
const IN_BRIEF = 10;
const REASONS = 3;

const MARKS = { error: colors.red("error"), warning: colors.yellow("warning"), info: colors.blue("note") };

function headline({ severity, known, label, message, rule }: Cause): string {
  const place = label ? `${colors.bold(safeLine(label))}  ` : "";
  return `${known ? colors.dim("known") : MARKS[severity]} ${place}${safeLine(message)} ${colors.dim(`[${rule}]`)}`;
}

function printCause(cause: Cause, { source, commandOf, all }: PrintOptions): void {
  const { call, schemaPointer, dataPointers: [pointer] = [] } = cause;
  const details = {
    seen: call && reachLine(cause, all ? 20 : 4),
    call: call && (commandOf?.(call) ?? `${call.toolId} ${call.argumentsText ?? ""}`),
    at: pointer,
    schema: schemaPointer && (source?.describePlace(schemaPointer) ?? schemaPointer),
    hint: cause.hint,
  };
  print(headline(cause));
  for (const [label, text] of Object.entries(details))
    if (text) print(`  ${colors.dim(label.padEnd(6))} ${safeLine(text)}`);
}

function printCauses(report: Report, options: PrintOptions): void {
  const findings = report.findings.filter(({ call }) => call);
  const shown = options.all ? findings : findings.filter((cause) => isNewFault(cause) || cause.severity === "warning");
  const inFull = options.all ? shown.length : Math.min(IN_FULL, shown.filter(isNewFault).length);
  const brief = shown.slice(inFull, inFull + IN_BRIEF);
  for (const cause of shown.slice(0, inFull)) printCause(cause, options);
  for (const cause of brief) print(`${headline(cause)} ${colors.dim(plural(cause.toolIds.length, "tool"))}`);
  const rest = findings.length - inFull - brief.length;
  if (rest > 0) print(colors.dim(`${plural(rest, "more finding")}; --all prints each in full.`));
  for (const note of report.findings) if (!note.call) printCause(note, options);
  if (report.findings.length > 0) print();
}

function printTools({ tools }: Report, outcome: ToolOutcome, most: number): void {
  const groups = byReason(tools.filter((tool) => tool.outcome === outcome));
  for (const [reason, ids] of groups.slice(0, most))
    print(`${colors.dim(outcome)} ${safeLine(listOf(ids, "and", most > REASONS ? 50 : 3))}: ${safeLine(reason)}`);
  const rest = groups.slice(most).reduce((sum, [, ids]) => sum + ids.length, 0);
  if (rest > 0 && most > 0) print(colors.dim(`${plural(rest, `more ${outcome} tool`)}; --all prints each reason.`));
}

export function printReport(report: Report, options: PrintOptions = {}): void {
  const most = options.all ? Infinity : REASONS;
  printCauses(report, options);
  printTools(report, "unreached", most);
  printTools(report, "unchecked", options.all ? most : 0);
  printTools(report, "skipped", options.all || report.requests === 0 ? most : 0);
  if (options.all) for (const { label } of report.coverage.unseen) print(`${colors.dim("unseen")} ${safeLine(label)}`);
  for (const name of report.gone ?? []) print(`${colors.green("gone")} ${safeLine(name)}`);
  if (report.gone?.length) print(colors.dim("--accept takes what is gone out of the baseline."));
  if (report.stopped) print(colors.yellow(safeLine(report.stopped)));
  print(`${outcomesLine(report)}. ${plural(report.requests, "request")}.`);
  print(`${coverageLine(report.coverage)}.`);
  const isWell = !report.findings.some(isNewFault) && report.tools.some(({ calls }) => calls > 0);
  print(colors.bold((isWell ? colors.green : colors.red)(`${faultsLine(report)}.`)));
}

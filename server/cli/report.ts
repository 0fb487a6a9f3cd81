// The options and the ending that `sweep`, `test` and `validate --replies` share.
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { accepted, type Baseline, baselineText, parseBaseline, withBaseline } from "../../app/core/report/baseline.ts";
import { junitOfReport } from "../../app/core/report/junit.ts";
import { markdownReport } from "../../app/core/report/markdown.ts";
import { exitCodeOfReport, type Report } from "../../app/core/report/model.ts";
import { readNamedFile } from "../open/read.ts";
import { replaceFile } from "../replace-file.ts";
import { printJson } from "./output.ts";
import { type PrintOptions, printReport } from "./report-print.ts";

export type ReportOptions = {
  baseline?: string;
  accept?: boolean;
  junit?: string;
  markdown?: string;
  all?: boolean;
  json?: boolean;
};

/** All but `--json`, which each command has of its own. */
export const withReportOptions = (command: Command): Command =>
  command
    .option("--baseline <file>", "fail only on faults that this file does not list")
    .option("--accept", "write the faults found to the baseline")
    .option("--junit <file>", "write a JUnit report")
    .option("--markdown <file>", "write the report as Markdown")
    .option("--all", "print every finding in full, and every tool that was not checked");

/** Read before the work starts, so that a bad file costs no request. */
export async function readBaseline({ baseline, accept }: ReportOptions): Promise<Baseline | undefined> {
  if (accept && !baseline) throw new Problem("--accept needs --baseline FILE.");
  if (!baseline) return undefined;
  if (!existsSync(baseline)) {
    if (accept) return new Map();
    throw new Problem(`There is no baseline ${baseline}. Add --accept to make it.`);
  }
  try {
    return parseBaseline(new TextDecoder().decode(await readNamedFile(baseline)));
  } catch (error) {
    throw new Problem(`The baseline ${baseline} cannot be read. ${messageOf(error)}`);
  }
}

export async function writeOut(what: string, path: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await replaceFile(path, text);
  } catch (error) {
    throw new Problem(`${what} was not written: ${messageOf(error)}`);
  }
}

/** Holds the report to the baseline, prints it, writes its files and sets the exit code. */
export async function finishReport(
  title: string,
  found: Report,
  earlier: Baseline | undefined,
  options: ReportOptions & PrintOptions,
): Promise<Report> {
  const isAccepted = options.accept && exitCodeOfReport(found) < 2;
  const baseline = isAccepted ? accepted(found, earlier) : earlier;
  const report = baseline ? withBaseline(found, baseline) : found;
  process.exitCode = exitCodeOfReport(report);
  if (options.json) printJson(report);
  else printReport(report, options);
  if (isAccepted && baseline) await writeOut("The baseline", options.baseline as string, baselineText(baseline));
  if (options.junit) await writeOut("The JUnit report", options.junit, junitOfReport(title, report));
  if (options.markdown) await writeOut("The Markdown report", options.markdown, markdownReport(title, report));
  return report;
}

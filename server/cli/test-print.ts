// What `outshape test` prints.
import colors from "picocolors";
import { shellWords } from "../../app/core/call/shell.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import type { Finding } from "../../app/core/model.ts";
import { EXPECTATIONS } from "../../app/core/project/expect.ts";
import { type CallResult, type Plan, PROJECT_FILE, type TestEnd } from "../../app/core/project/report.ts";
import { callShowing } from "../../app/core/project/test-report.ts";
import type { Cause } from "../../app/core/report/model.ts";
import { plural } from "../../app/core/text/phrases.ts";
import { formatFinding, print, printError, printFindings, printJson, safeLine } from "./output.ts";
import { printReport } from "./report-print.ts";

export type PrintChoices = { all?: boolean; json?: boolean; jsonLines?: boolean; reportLine?: boolean };

export function printPlan({ commands, hosts, files, variables, earlier = [], warnings = [] }: Plan): void {
  const names = variables.map(({ name, isSet }) => (isSet ? name : `${name} (not set)`));
  for (const [title, lines] of Object.entries({
    "Earlier calls": earlier,
    Commands: commands,
    Hosts: hosts,
    Files: files,
    Variables: names,
  })) {
    if (lines.length > 0) print([title, ...lines.map((line) => `  ${safeLine(line)}`)].join("\n"));
  }
  printFindings(warnings);
}

export function printResult(count: string, result: CallResult): void {
  const { name, passed, known, outcome, failure = "", status, elapsedMs, findings } = result;
  const facts = [
    known ? "known faults" : outcome,
    status && `HTTP ${status}`,
    elapsedMs !== undefined && `${elapsedMs} ms`,
  ];
  const mark = passed ? colors.green("pass") : colors.red("FAIL");
  print(`${colors.dim(count)} ${mark} ${safeLine(name)} ${colors.dim(`(${facts.filter(Boolean).join(", ")})`)}`);
  if (passed) return;
  // The report explains each fault once, however many calls show it.
  const own = findings.filter(
    ({ rule, severity }) => severity === "error" && (outcome === "failed" || EXPECTATIONS.includes(rule)),
  );
  const said = own.some(({ message }) => message === failure) ? [] : [safeLine(failure)];
  const lines = [...said, ...own.map(({ toolId: _, ...finding }) => formatFinding(finding))];
  print(lines.join("\n").replace(/^/gm, "    "));
}

export function printEnd(
  file: string,
  results: CallResult[],
  total: number,
  end: TestEnd & { warnings: Finding[] },
  options: PrintChoices,
): void {
  const { report, warnings } = end;
  const passed = results.filter((result) => result.passed).length;
  const [failed, notRun] = [results.length - passed, total - results.length];
  if (options.json) printJson({ passed, failed, notRun, results, ...report, warnings });
  else if (options.reportLine) print(stringifyJson({ report }));
  else if (options.jsonLines) for (const { message } of warnings) printError(`warning: ${message}`);
  if (options.json || options.jsonLines) return;
  const commandOf = (call: Cause["call"]) => {
    const cause = report.findings.find((each) => each.call === call);
    const name = (cause && callShowing(cause, results)) ?? "";
    return shellWords(["outshape", "test", ...(file === PROJECT_FILE ? [] : [file]), "--only", name]);
  };
  print();
  if (report.tools.length > 0) printReport(report, { all: options.all, commandOf });
  printFindings(warnings);
  print(`${plural(total, "call")}: ${passed} passed, ${failed} failed${notRun > 0 ? `, ${notRun} not run` : ""}`);
}

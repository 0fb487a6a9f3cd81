import { basename, dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import { stringifyJson } from "../../app/core/json/text.ts";
import { own } from "../../app/core/json/value.ts";
import type { Finding } from "../../app/core/model.ts";
import { Problem } from "../../app/core/problem.ts";
import { clearSecrets, maskProject } from "../../app/core/project/clear-secrets.ts";
import { withCapturing } from "../../app/core/project/expect.ts";
import { parseProject } from "../../app/core/project/file.ts";
import { junitReport } from "../../app/core/project/junit.ts";
import type { Project, SavedCall } from "../../app/core/project/model.ts";
import { type CallResult, type Plan, PROJECT_FILE } from "../../app/core/project/report.ts";
import { wholeCall } from "../../app/core/project/settings.ts";
import { excuseKnown, withFailedCalls } from "../../app/core/project/test-report.ts";
import { accepted, baselineText, withBaseline } from "../../app/core/report/baseline.ts";
import { markdownReport } from "../../app/core/report/markdown.ts";
import { didYouMean } from "../../app/core/text/nearest.ts";
import { quote } from "../../app/core/text/phrases.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { SavedRun } from "../session/saved-calls.ts";
import { planOf } from "../session/saved-plan.ts";
import { SavedSources } from "../session/saved-sources.ts";
import { millisecondsOf } from "./call.ts";
import { cancellable } from "./cancel.ts";
import { readInput } from "./input.ts";
import { print, printJson, showProgress } from "./output.ts";
import { type ReportOptions, readBaseline, withReportOptions, writeOut } from "./report.ts";
import { terminalOptions } from "./session-options.ts";
import { gather } from "./source.ts";
import { formatsOption } from "./target.ts";
import { type PrintChoices, printEnd, printPlan, printResult } from "./test-print.ts";

type TestOptions = JudgeOptions &
  PrintChoices &
  ReportOptions & {
    only?: string[];
    timeout?: number;
    strict?: boolean;
    dryRun?: boolean;
  };

export function define(command: Command): void {
  command
    .argument("[project-file]", "the file that holds the saved calls", PROJECT_FILE)
    .option("--only <name>", "run only this call, and those whose captures it uses (repeatable)", gather)
    .option("--timeout <seconds>", "the time limit of calls that have none of their own", millisecondsOf)
    .addOption(formatsOption())
    .option("--strict", "also fail on undeclared fields, and on replies with no schema");
  withReportOptions(command)
    .option("--dry-run", "list the commands, hosts, files and variables that would be used, and run nothing")
    .option("--json", "print one JSON object")
    .addOption(new Option("--json-lines", "print each result as a line of JSON when it is known").conflicts("json"))
    .addOption(new Option("--report-line", "for the page: print the report as the last line").hideHelp())
    .action(test);
}

async function usingSources<T>(
  file: string,
  project: Project,
  work: (sources: SavedSources) => Promise<T>,
  signal?: AbortSignal,
) {
  // The progress line names the saved call, not its steps.
  const sources = new SavedSources(project, dirname(resolve(file)), {
    ...terminalOptions(),
    onProgress: undefined,
    signal,
  });
  try {
    return await work(sources);
  } finally {
    await sources.closeAll();
  }
}

async function test(file: string, options: TestOptions): Promise<void> {
  const project = parseProject(new TextDecoder().decode(await readInput(file)));
  const warnings = clearSecrets(project);
  if (options.dryRun) return showPlan(file, maskProject(project), warnings, options);
  const calls = chosenCalls(project, options.only);
  const earlier = await readBaseline(options);
  const show = (result: CallResult, index: number) => {
    if (options.jsonLines) print(stringifyJson(result));
    else if (!options.json) printResult(`[${index + 1}/${calls.length}]`, result);
  };
  const run = (sources: SavedSources) =>
    new SavedRun(sources, {
      formats: options.formats,
      timeoutMs: options.timeout,
      strict: options.strict,
      onStart: ({ name }, index) => showProgress(`[${index + 1}/${calls.length}] ${name}`),
      // Whether the baseline excuses a call is known only at the end.
      onResult: (result, index) => (earlier && result.onlyFaults) || show(result, index),
    }).run(calls);
  const found = await cancellable((signal) => usingSources(file, project, run, signal));

  const isWhole = found.results.length === calls.length && found.results.every(({ exitCode }) => exitCode < 2);
  const isAccepted = options.accept && isWhole;
  // A tool's other calls may show other faults, so a run of some calls takes nothing out of the baseline.
  const isPart = !isWhole || calls.length < project.calls.length;
  const seen = isPart ? { ...found.report, stopped: "part" } : found.report;
  const baseline = isAccepted ? accepted(seen, earlier) : earlier;
  const judged = baseline ? { ...withBaseline(seen, baseline), stopped: found.report.stopped } : found.report;
  const results = excuseKnown(found.results, judged, baseline);
  const report = withFailedCalls(judged, results);
  if (earlier) for (const [index, result] of results.entries()) if (result.onlyFaults) show(result, index);
  process.exitCode = isWhole ? Number(results.some(({ passed }) => !passed)) : 2;
  printEnd(file, results, calls.length, { report, warnings }, options);
  if (isAccepted && baseline) await writeOut("The baseline", options.baseline as string, baselineText(baseline));
  if (options.junit) await writeOut("The JUnit report", options.junit, junitReport(basename(file), results));
  if (options.markdown) await writeOut("The Markdown report", options.markdown, markdownReport(basename(file), report));
}

function chosenCalls({ calls, sources }: Project, only: string[] | undefined): SavedCall[] {
  if (calls.length === 0) throw new Problem("The project file holds no saved calls.");
  const names = calls.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown !== undefined)
    throw new Problem(`No saved call is named ${quote(unknown)}.${didYouMean(unknown, names)}`);
  return only ? withCapturing(calls, only, (call) => wholeCall(call, own(sources, call.source) ?? {})) : calls;
}

async function showPlan(
  file: string,
  project: Project,
  warnings: Finding[],
  { only, json }: TestOptions,
): Promise<void> {
  const calls = chosenCalls(project, only);
  const earlier = calls.map(({ name }) => name).filter((name) => only && !only.includes(name));
  const plan: Plan = {
    ...(await usingSources(file, project, (sources) => planOf(sources, calls))),
    ...(earlier.length > 0 && { earlier }),
    ...(warnings.length > 0 && { warnings }),
  };
  (json ? printJson : printPlan)(plan);
}

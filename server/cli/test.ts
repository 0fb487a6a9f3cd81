import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { type Command, Option } from "commander";
import colors from "picocolors";
import { stringifyJson } from "../../app/core/json/text.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { parseProject } from "../../app/core/project/file.ts";
import { junitReport } from "../../app/core/project/junit.ts";
import type { Project, SavedCall } from "../../app/core/project/model.ts";
import { type CallResult, type Plan, PROJECT_FILE } from "../../app/core/project/report.ts";
import { didYouMean } from "../../app/core/text/nearest.ts";
import { plural, quote } from "../../app/core/text/phrases.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { runSavedCalls } from "../session/saved-calls.ts";
import { planOf } from "../session/saved-plan.ts";
import { SavedSources } from "../session/saved-sources.ts";
import { millisecondsOf } from "./call.ts";
import { cancellable } from "./cancel.ts";
import { readInput } from "./input.ts";
import { formatFinding, print, printJson, safeLine, showProgress } from "./output.ts";
import { terminalOptions } from "./session-options.ts";
import { gather } from "./source.ts";
import { formatsOption } from "./target.ts";

type TestOptions = JudgeOptions & {
  only?: string[];
  timeout?: number;
  junit?: string;
  dryRun?: boolean;
  json?: boolean;
  jsonLines?: boolean;
};

export function define(command: Command): void {
  command
    .argument("[project-file]", "the file that holds the saved calls", PROJECT_FILE)
    .option("--only <name>", "run only the call of this name (repeatable)", gather)
    .option("--timeout <seconds>", "the time limit of calls that have none of their own", millisecondsOf)
    .addOption(formatsOption())
    .option("--junit <file>", "write a JUnit report")
    .option("--dry-run", "list the commands, hosts, files and variables that would be used, and run nothing")
    .option("--json", "print one JSON object")
    .addOption(new Option("--json-lines", "print each result as a line of JSON when it is known").conflicts("json"))
    .action(test);
}

async function test(file: string, options: TestOptions): Promise<void> {
  const project = parseProject(new TextDecoder().decode(await readInput(file)));
  const calls = chosenCalls(project, options.only);
  async function usingSources<T>(work: (sources: SavedSources) => Promise<T>, signal?: AbortSignal): Promise<T> {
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
  if (options.dryRun)
    return (options.json ? printJson : printPlan)(await usingSources((sources) => planOf(sources, calls)));
  const results = await cancellable((signal) =>
    usingSources((sources) => runAndPrint(sources, calls, options), signal),
  );
  process.exitCode = results.reduce(
    (worst, { exitCode }) => Math.max(worst, exitCode),
    results.length < calls.length ? 2 : 0,
  );
  printSummary(results, calls.length, options);
  if (options.junit) await writeReport(options.junit, junitReport(basename(file), results));
}

function chosenCalls({ calls }: Project, only: string[] | undefined): SavedCall[] {
  if (calls.length === 0) throw new Problem("The project file holds no saved calls.");
  const names = calls.map(({ name }) => name);
  const unknown = only?.find((name) => !names.includes(name));
  if (unknown === undefined) return only ? calls.filter(({ name }) => only.includes(name)) : calls;
  throw new Problem(`No saved call is named ${quote(unknown)}.${didYouMean(unknown, names)}`);
}

function runAndPrint(sources: SavedSources, calls: SavedCall[], options: TestOptions): Promise<CallResult[]> {
  const count = (index: number) => `[${index + 1}/${calls.length}]`;
  return runSavedCalls(sources, calls, {
    formats: options.formats,
    timeoutMs: options.timeout,
    onStart: ({ name }, index) => showProgress(`${count(index)} ${name}`),
    onResult(result, index) {
      if (options.jsonLines) print(stringifyJson(result));
      else if (!options.json) printResult(count(index), result);
    },
  });
}

function printPlan({ commands, hosts, files, variables }: Plan): void {
  const names = variables.map(({ name, isSet }) => (isSet ? name : `${name} (not set)`));
  for (const [title, lines] of Object.entries({ Commands: commands, Hosts: hosts, Files: files, Variables: names })) {
    if (lines.length > 0) print([title, ...lines.map((line) => `  ${safeLine(line)}`)].join("\n"));
  }
}

function printResult(count: string, { name, passed, outcome, failure, status, elapsedMs, findings }: CallResult): void {
  const facts = [outcome, status && `HTTP ${status}`, elapsedMs !== undefined && `${elapsedMs} ms`].filter(Boolean);
  print(
    `${colors.dim(count)} ${passed ? colors.green("pass") : colors.red("FAIL")} ${safeLine(name)} ${colors.dim(`(${facts.join(", ")})`)}`,
  );
  if (passed) return;
  const errors = findings.filter(({ severity }) => severity === "error");
  const said = errors.some(({ message }) => message === failure) ? [] : [safeLine(failure ?? "")];
  const lines = [...said, ...errors.map(({ toolId: _, ...finding }) => formatFinding(finding))];
  print(lines.join("\n").replace(/^/gm, "    "));
}

function printSummary(results: CallResult[], total: number, { json, jsonLines }: TestOptions): void {
  const passed = results.filter((result) => result.passed).length;
  const failed = results.length - passed;
  const notRun = total - results.length;
  if (json) printJson({ passed, failed, notRun, results });
  else if (!jsonLines)
    print(`${plural(total, "call")}: ${passed} passed, ${failed} failed${notRun > 0 ? `, ${notRun} not run` : ""}`);
}

async function writeReport(path: string, xml: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, xml);
  } catch (error) {
    throw new Problem(`The JUnit report was not written: ${messageOf(error)}`);
  }
}

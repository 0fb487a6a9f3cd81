import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import colors from "picocolors";
import type { Side } from "../../app/core/diff/comparison.ts";
import { type DiffFinding, findingsOf, summaryOf } from "../../app/core/diff/findings.ts";
import { verdictsOn } from "../../app/core/diff/report.ts";
import { compareSources } from "../../app/core/diff/sources.ts";
import { stringifyJson } from "../../app/core/json/text.ts";
import { Problem } from "../../app/core/problem.ts";
import { listOf } from "../../app/core/text/phrases.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { withinTimeLimit } from "../session/time-limit.ts";
import { formatFinding, type Locator, safeLine } from "../terminal/format.ts";
import { print, printJson, showProgress } from "./output.ts";
import {
  openInTerminal,
  programOf,
  requestNamed,
  requestOf,
  type SourceOptions,
  withReadingOptions,
} from "./source.ts";

type Options = SourceOptions & { as: Side; failOn: "error" | "warning" | "info"; json?: boolean };

/** A pattern is run on listed values and on keys, and may backtrack without end. */
const LIMIT_MS = 60_000;
const LARGE_HEAP = 120 * 2 ** 20;
const MOST_SHOWN = 1000;
const FAILING = { error: ["error"], warning: ["error", "warning"], info: ["error", "warning", "info"] };

export function define(command: Command): void {
  withReadingOptions(command)
    .argument("<old>", "a file, - for standard input, or a URL")
    .argument("<new...>", "the same, or -- and a command")
    .addOption(
      new Option("--as <side>", "what two bare JSON Schemas describe").choices(["input", "output"]).default("output"),
    )
    .addOption(
      new Option("--fail-on <severity>", "the mildest change that exits 1")
        .choices(Object.keys(FAILING))
        .default("error"),
    )
    .option("--json", "print { findings }")
    .action(async (old: string, words: string[], options: Options) => {
      const program = programOf(options);
      const newRequest = program && words.length <= program.args.length ? undefined : await requestOf(words, options);
      if (!newRequest)
        throw new Problem("Name the old source before --. `outshape list --snapshot FILE` saves a live one.");
      if (old === "-" && words[0] === "-") throw new Problem("Only one of the two sources can be standard input.");
      const [before, after] = [await load(requestNamed(old, options)), await load(newRequest)];
      showProgress("Comparing");
      const findings = withinTimeLimit(() => findingsOf(compareSources(before, after, options.as)), LIMIT_MS);
      if (options.json) printJson({ findings });
      else {
        const blocks = findings.map((finding) => formatChange(finding, finding.inOld ? before : after));
        print([...blocks, summaryOf(findings)].join("\n"));
      }
      if (findings.some(({ severity }) => FAILING[options.failOn].includes(severity))) process.exitCode = 1;
    });
}

function formatChange(finding: DiffFinding, source: Locator): string {
  const { alsoAt, example } = finding;
  const lines = [formatFinding(finding, source)];
  if (alsoAt) lines.push(`  ${colors.dim("also  ")} ${safeLine(listOf(alsoAt, "and", 4))}`);
  if (example !== undefined) {
    const text = stringifyJson(example);
    const shown = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}… (--json has it whole)` : text;
    lines.push(`  ${colors.dim(`example (${verdictsOn(finding)})`)}`, `         ${safeLine(shown)}`);
  }
  return lines.join("\n");
}

async function load(request: SourceRequest) {
  const { source, close } = await openInTerminal(request);
  await close();
  // V8 lets a heap grow fourfold between collections, which takes the largest descriptions past 1 GB.
  if (process.memoryUsage().heapUsed > LARGE_HEAP) setFlagsFromString("--heap-growing-percent=40");
  return source;
}

import { type Command, Option } from "commander";
import type { Side } from "../../app/core/diff/comparison.ts";
import { findingsOf, summaryOf } from "../../app/core/diff/findings.ts";
import { compareSources } from "../../app/core/diff/sources.ts";
import { Problem } from "../../app/core/problem.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { withinTimeLimit } from "../session/time-limit.ts";
import { print, printFindings, printJson, showProgress } from "./output.ts";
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
        for (const finding of findings) printFindings([finding], finding.inOld ? before : after);
        print(summaryOf(findings));
      }
      if (findings.some(({ severity }) => FAILING[options.failOn].includes(severity))) process.exitCode = 1;
    });
}

async function load(request: SourceRequest) {
  const { source, close } = await openInTerminal(request);
  await close();
  return source;
}

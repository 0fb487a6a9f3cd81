import type { Command } from "commander";
import { Problem } from "../../app/core/problem.ts";
import { refuseUnreadable } from "../../app/core/text/document.ts";
import { verdictOf } from "../../app/core/verdict/judge.ts";
import type { JudgeOptions, ReplyHead } from "../../app/core/verdict/model.ts";
import { exitCodeOf } from "../session/exit-code.ts";
import { readInput } from "./input.ts";
import { printJson, printVerdict, showProgress } from "./output.ts";
import { type SourceOptions, usingSource, withSourceOptions } from "./source.ts";
import { formatsOption, type TargetOptions, targetOf, withTargetOptions } from "./target.ts";

type Options = SourceOptions & TargetOptions & JudgeOptions & { response: string; json?: boolean };

export function define(command: Command): void {
  withTargetOptions(withSourceOptions(command))
    .requiredOption("--response <file>", "the reply, or - for standard input")
    .addOption(formatsOption())
    .option("--json", "print one JSON object")
    .action(validate);
}

async function validate(words: string[], options: Options): Promise<void> {
  if (options.response === "-" && words[0] === "-")
    throw new Problem("Standard input can hold the source or the reply, not both.");
  const raw = new TextDecoder().decode(await readInput(options.response));
  refuseUnreadable(raw, options.response);
  await usingSource(words, options, async ({ source, judge }) => {
    const head: ReplyHead = { kind: "pasted", status: options.status, mediaType: options.mediaType };
    const target = targetOf(source, options);
    showProgress("Judging the reply");
    const verdict = verdictOf(await judge(target, head, raw, { formats: options.formats }));
    if (options.json) printJson({ ...verdict, raw });
    else printVerdict(verdict, source);
    process.exitCode = exitCodeOf(verdict);
  });
}

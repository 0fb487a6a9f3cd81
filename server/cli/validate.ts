import { type Command, Option } from "commander";
import { Problem } from "../../app/core/problem.ts";
import { refuseUnreadable } from "../../app/core/text/document.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import { verdictOf } from "../../app/core/verdict/judge.ts";
import type { ReplyHead } from "../../app/core/verdict/model.ts";
import { exitCodeOf } from "../session/exit-code.ts";
import { readInput } from "./input.ts";
import { printJson, printVerdict, showProgress } from "./output.ts";
import { withReportOptions } from "./report.ts";
import { usingSource, withSourceOptions } from "./source.ts";
import { formatsOption, type TargetOptions, targetOf, withTargetOptions } from "./target.ts";
import type { RepliesOptions } from "./validate-replies.ts";

type Options = RepliesOptions & TargetOptions & { response?: string; replies?: string[] };

export function define(command: Command): void {
  const replies = new Option("--replies <files...>", "judge every call in these recordings or HAR files");
  withReportOptions(withTargetOptions(withSourceOptions(command)))
    .option("--response <file>", "judge one reply; - is standard input")
    .addOption(replies.conflicts(["response", "tool", "name", "status", "mediaType"]))
    .option("--strict", "with --replies, undeclared fields and replies with no schema are faults too")
    .addOption(formatsOption())
    .option("--json", "print one JSON object")
    .action(validate);
}

async function validate(words: string[], options: Options): Promise<void> {
  const { response, replies } = options;
  if (words[0] === "-" && (response === "-" || replies?.includes("-")))
    throw new Problem("Standard input can hold the source or the reply, not both.");
  if (replies) return (await import("./validate-replies.ts")).validateReplies(words, replies, options);
  if (response === undefined) throw new Problem("Give one reply with --response, or recorded calls with --replies.");
  const misplaced = (["baseline", "accept", "junit", "markdown", "strict"] as const).find((name) => options[name]);
  if (misplaced) throw new Problem(`--${misplaced} goes with --replies.`);
  const pasted: ReplyHead = { kind: "pasted", status: options.status, mediaType: options.mediaType };
  const { head, text: raw } = decodeReply(pasted, await readInput(response));
  refuseUnreadable(raw, response);
  await usingSource(words, options, async ({ source, judge }) => {
    const target = targetOf(source, options);
    showProgress("Judging the reply");
    const verdict = verdictOf(await judge(target, head, raw, { formats: options.formats }));
    if (options.json) printJson({ ...verdict, raw });
    else printVerdict(verdict, source);
    process.exitCode = exitCodeOf(verdict);
  });
}

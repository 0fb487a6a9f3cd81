import { type Command, InvalidArgumentError } from "commander";
import { SWEEP_LIMITS } from "../../app/core/sweep/model.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { headersForSource, millisecondsOf } from "./call.ts";
import { type ReportOptions, readBaseline, withReportOptions } from "./report.ts";
import { gather, openSource, type SourceOptions, withSourceOptions } from "./source.ts";
import { formatsOption } from "./target.ts";

export type SweepCommandOptions = SourceOptions &
  JudgeOptions &
  ReportOptions & {
    value?: string[];
    only?: string[];
    skip?: string[];
    allow?: string[];
    maxRequests?: number;
    rate?: number;
    timeout?: number;
    auth?: string[];
    tokenUrl?: string;
    var?: string[];
    record?: string;
    save?: boolean;
    dryRun?: boolean;
  };

function positive(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number above zero.");
  return Number(text);
}

const whole = (text: string) => Math.ceil(positive(text));

export function define(command: Command): void {
  withSourceOptions(command)
    .option(
      "--value <name=value>",
      "a value for the arguments of this name, or with TOOL.NAME for one tool's (repeatable)",
      gather,
    )
    .option("--only <pattern>", "sweep only tools whose id, route or tag matches this glob (repeatable)", gather)
    .option("--skip <pattern>", "never call tools that match (repeatable)", gather)
    .option("--allow <pattern>", "call tools that match, although they may change things (repeatable)", gather)
    .option("--max-requests <count>", "the cap on requests (default: 1000, or 4 for each tool if that is more)", whole)
    .option(
      "--rate <per-second>",
      `the cap on their rate (default: ${SWEEP_LIMITS.remoteRate} unless the host is local)`,
      positive,
    )
    .option("--timeout <seconds>", `each call's time limit (default: ${SWEEP_LIMITS.timeoutMs / 1000})`, millisecondsOf)
    .option("--auth <[scheme=]secret>", "a key, a token, or user:password (repeatable)", gather)
    .option("--token-url <url>", "HTTP: where --client-id and --client-secret are exchanged for a token")
    .option("--var <name=value>", "HTTP: a value for a variable of the server (repeatable)", gather)
    .addOption(formatsOption());
  withReportOptions(command)
    .option("--record <file>", "keep the calls and their replies, with secrets masked")
    .option("--save", "keep one successful call of each tool in outshape.json")
    .option("--dry-run", "print the host and the plan, and call no tool")
    .option("--json", "print one JSON object")
    .action(sweep);
}

async function sweep(words: string[], options: SweepCommandOptions): Promise<void> {
  const baseline = await readBaseline(options);
  const reading = { ...options, header: headersForSource(words, options) };
  // The sweep shows its own progress, in place of each call's.
  const session = await openSource(words, reading, { onProgress: undefined });
  try {
    await (await import("./sweep-run.ts")).runSweep(session, baseline, options);
  } finally {
    await session.close();
  }
}

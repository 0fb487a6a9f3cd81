import { type Command, InvalidArgumentError, Option } from "commander";
import { LIMITS } from "../../app/core/limits.ts";
import { Problem } from "../../app/core/problem.ts";
import type { JudgeOptions } from "../../app/core/verdict/model.ts";
import { isWebAddress } from "../../app/core/wire/address.ts";
import { gather, openSource, type SourceOptions, withSourceOptions } from "./source.ts";
import { formatsOption } from "./target.ts";

export type CallOptions = SourceOptions &
  JudgeOptions & {
    tool: string;
    args?: string;
    argsFile?: string;
    stdin?: string;
    argv?: string;
    var?: string[];
    auth?: string[];
    tokenUrl?: string;
    mediaType?: string;
    accept?: string;
    timeout?: number;
    output?: string;
    include?: boolean;
    dryRun?: boolean;
    json?: boolean;
  };

export function millisecondsOf(seconds: string): number {
  if (!(Number(seconds) > 0)) throw new InvalidArgumentError("Give a number of seconds above zero.");
  return Math.ceil(Number(seconds) * 1000);
}

export function define(command: Command): void {
  withSourceOptions(command)
    .requiredOption("--tool <id>", 'the tool\'s id, or a route such as "GET /pets/{id}"')
    .addOption(new Option("--args <json>", "the arguments, as one JSON object").conflicts("argsFile"))
    .option("--args-file <file>", "read the arguments from a file, or - for standard input")
    .option("--timeout <seconds>", `the time limit (default: ${LIMITS.callMs / 1000})`, millisecondsOf)
    .option("--auth <[scheme=]secret>", "a key, a token, or user:password (repeatable)", gather)
    .option("--token-url <url>", "HTTP: where --client-id and --client-secret are exchanged for a token")
    .option("--var <name=value>", "HTTP: a value for a variable of the server (repeatable)", gather)
    .option("--media-type <type>", "HTTP: the media type of the request body")
    .option("--accept <type>", "HTTP: the media type to ask for")
    .option("-i, --include", "HTTP: print the reply's headers too")
    .option("--stdin <file>", "MTP: send this file, or - for standard input, to the program's stdin")
    .option("--argv <words>", "MTP: these words in place of those built from the arguments")
    .addOption(formatsOption())
    .option("-o, --output <file>", "write the reply's exact bytes to a file, or with - print nothing else")
    .option("--dry-run", "print the request, as curl or a command, and do not send it")
    .option("--json", "print one JSON object")
    .action(call);
}

/** With `--server`, the headers are meant for that server, so a description on another origin is fetched without them. */
export function headersForSource([word = ""]: string[], { server, header }: SourceOptions): string[] | undefined {
  if (!server || !isWebAddress(word) || !URL.canParse(word)) return header;
  return URL.canParse(server) && new URL(server).origin === new URL(word).origin ? header : undefined;
}

async function call(words: string[], options: CallOptions): Promise<void> {
  if ([words[0], options.argsFile, options.stdin].filter((file) => file === "-").length > 1) {
    throw new Problem("Standard input can be read only once, so only one file may be -.");
  }
  const reading = { ...options, header: headersForSource(words, options) };
  const load = () => import("./call-tool.ts");
  let isWarm = false;
  const onTraffic = () => {
    if (!isWarm)
      void Promise.all([import("../session/judge.ts"), import("../session/call.ts"), load()]).then(([{ warmUp }]) =>
        warmUp(),
      );
    isWarm = true;
  };
  // From the first message on there is only waiting for the server to start, which is the time to ready the validator.
  const session = await openSource(words, reading, { onTraffic });
  try {
    await (await load()).callTool(session, options);
  } finally {
    await session.close();
  }
}

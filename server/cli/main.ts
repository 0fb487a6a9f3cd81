import { existsSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { version } from "../../package.json";
import { printError, printFailure } from "./output.ts";
import { clearLine } from "./progress-line.ts";

type Entry = { summary: string; load(): Promise<{ define(command: Command): void }> };

/** Only the command that runs is loaded, which keeps start-up short. */
const COMMANDS: Record<string, Entry> = {
  serve: { summary: "serve the page (the default command)", load: () => import("./serve.ts") },
  list: { summary: "list the tools and named schemas of a source", load: () => import("./list.ts") },
  schema: { summary: "print one schema as standalone JSON Schema 2020-12", load: () => import("./schema.ts") },
  call: { summary: "call a tool and judge its reply", load: () => import("./call.ts") },
  sweep: { summary: "call every harmless read, and report each broken promise", load: () => import("./sweep.ts") },
  validate: { summary: "judge a saved reply", load: () => import("./validate.ts") },
  check: { summary: "find faults in the definitions; calls no tool", load: () => import("./check.ts") },
  fit: { summary: "make the schemas accept the replies that were really sent", load: () => import("./fit.ts") },
  test: { summary: "run the saved calls of a project file", load: () => import("./test.ts") },
  watch: { summary: "stand between a real client and its server", load: () => import("./watch.ts") },
  extract: {
    summary: "write standalone schemas, or one output schema for each tool",
    load: () => import("./extract.ts"),
  },
  types: { summary: "print TypeScript types and typed handler helpers", load: () => import("./types.ts") },
  diff: { summary: "compare two sources; breaking changes exit 1", load: () => import("./diff.ts") },
  infer: { summary: "propose a schema from sample replies", load: () => import("./infer.ts") },
};

const CANNOT_DO_THE_JOB = 2;

function fail(error: unknown, argv: string[]): void {
  const isKnown = error instanceof Problem || !(error instanceof Error);
  // Commander has printed its own complaint.
  if (!(error instanceof CommanderError)) printError(isKnown ? messageOf(error) : (error.stack ?? error.message));
  // What follows `--` is another program's.
  if (argv.find((word) => word === "--json" || word === "--") === "--json") {
    printFailure(messageOf(error).replace(/^error: /, ""), error instanceof Problem ? error.findings : []);
  }
  process.exitCode = CANNOT_DO_THE_JOB;
}

/** A first word that is no command names a source. A plain word that is no file either is a slip. */
async function refuseUnknownCommand(word: string): Promise<void> {
  if (!/^[a-z]+$/.test(word) || word === "help" || Object.hasOwn(COMMANDS, word) || existsSync(word)) return;
  const { didYouMean } = await import("../../app/core/text/nearest.ts");
  const advice = didYouMean(word, Object.keys(COMMANDS)) || " A server's command goes after --.";
  throw new Problem(`There is no command or file "${word}".${advice}`);
}

export async function main(argv: string[]): Promise<void> {
  const program = new Command("outshape")
    .description("See what a tool promises to return, run it, and learn why a reply breaks that promise.")
    .version(version)
    .enablePositionalOptions()
    .exitOverride();
  const [first = "", second = ""] = argv;
  const named = first === "help" ? second : first;
  const running = Object.hasOwn(COMMANDS, named) ? named : "serve";
  // Node exits with 0 when it has nothing left to wait for, even if a command is still waiting.
  const reportUnfinished = () => fail(new Problem("The command stopped before it had finished."), argv);
  process.once("beforeExit", reportUnfinished);
  try {
    await refuseUnknownCommand(first);
    for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
      const command = program.command(name, { isDefault: name === "serve" }).description(summary);
      if (name === running) (await load()).define(command);
    }
    await program.parseAsync(argv, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) process.exitCode = 0;
    else fail(error, argv);
  } finally {
    clearLine();
    process.off("beforeExit", reportUnfinished);
  }
}

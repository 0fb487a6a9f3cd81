import { type Command, Option } from "commander";
import { Problem } from "../../app/core/problem.ts";
import type { SchemaSelector } from "../../app/core/schema/model.ts";
import { forEachReached } from "../../app/core/schema/reachable.ts";
import { standalone } from "../../app/core/schema/standalone.ts";
import type { Source } from "../../app/core/sources/load.ts";
import { findTool, viewOf } from "../../app/core/sources/select.ts";
import { listOf, quote } from "../../app/core/text/phrases.ts";
import { printError, printJson } from "./output.ts";
import { type SourceOptions, usingSource, withSourceOptions } from "./source.ts";
import { type TargetOptions, targetOf, withTargetOptions } from "./target.ts";

type Options = SourceOptions & TargetOptions & { input?: boolean };

export function define(command: Command): void {
  withTargetOptions(withSourceOptions(command))
    .addOption(new Option("--input", "the schema of the tool's arguments").conflicts(["name", "status"]))
    .option("--json", "changes nothing: the schema is JSON")
    .action((words: string[], options: Options) =>
      usingSource(words, options, async ({ source }) => printSchema(source, options)),
    );
}

function printSchema(source: Source, options: Options): void {
  const { input, status, mediaType } = options;
  const target = targetOf(source, options);
  const selector: SchemaSelector =
    "name" in target ? target : { ...target, side: input ? "input" : "output", status, mediaType };
  const view = viewOf(source, selector);
  if (!view) throw new Problem(explainAbsence(source, "tool" in target ? target.tool : "", options));
  printJson(standalone(view));
  forEachReached(view, ({ $broken, $at = "" }) => {
    if ($broken === undefined) return;
    printError(`${source.describePlace($at)}: ${$broken} The printed schema leaves that part open.`);
    process.exitCode = 1;
  });
}

function explainAbsence(source: Source, id: string, { input, status, mediaType }: Options): string {
  const { outputs } = findTool(source, id);
  if (input) return `${quote(id)} has no input schema.`;
  const asked = [status, mediaType].join(" ").trim();
  const described = outputs.filter(({ schema, itemSchema }) => (schema ?? itemSchema) !== undefined);
  const others = described.map((output) => [output.status, output.mediaType].join(" ").trim());
  const advice =
    others.length > 0
      ? `It has one for ${listOf(others, "and")}.`
      : "`outshape infer` can propose one from its replies.";
  return `${quote(id)} has no output schema${asked && ` for ${asked}`}. ${advice}`;
}

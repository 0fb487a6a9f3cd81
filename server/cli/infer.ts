import type { Command } from "commander";
import { inferSchema } from "../../app/core/infer/infer.ts";
import { valuesIn } from "../../app/core/infer/samples.ts";
import { tryParseJson } from "../../app/core/json/text.ts";
import type { Json } from "../../app/core/json/value.ts";
import { isRecording, readRecording } from "../../app/core/mcp/recording.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { listOf, plural, quote } from "../../app/core/text/phrases.ts";
import { isEnvelope, payloadOf } from "../../app/core/verdict/read.ts";
import { readInput } from "./input.ts";
import { printError, printJson, showProgress } from "./output.ts";

type Options = { tool?: string; raw?: boolean; json?: boolean };

export function define(command: Command): void {
  command
    .argument("<file...>", "JSON, JSON Lines, MCP results or a recording of `outshape watch`; - is standard input")
    .option("--tool <name>", "whose replies to take from a recording")
    .option("--raw", "take MCP results as they are, not the values inside them")
    .option("--json", "print { schema, samples, skipped }")
    .action(async (files: string[], options: Options) => {
      const values: Json[][] = [];
      for (const file of files) values.push(await valuesOfFile(file, options.tool));
      const all = values.flat();
      const samples = options.raw ? all : all.map(payloadOf).filter((payload) => payload !== undefined);
      const skipped = all.length - samples.length;
      const note = skipped > 0 ? ` Left out ${plural(skipped, "reply", "replies")} with an error or no JSON.` : "";
      if (samples.length === 0) throw new Problem(`There are no samples to infer a schema from.${note}`);
      showProgress(`Inferring from ${plural(samples.length, "sample")}`);
      const schema = inferSchema(samples);
      if (options.json) return printJson({ schema, samples: samples.length, skipped });
      printJson(schema);
      const unwrapped = !options.raw && all.some(isEnvelope) ? ", read out of MCP results" : "";
      printError(`Inferred from ${plural(samples.length, "sample")}${unwrapped}.${note}`);
    });
}

async function valuesOfFile(file: string, tool: string | undefined): Promise<Json[]> {
  const text = new TextDecoder().decode(await readInput(file));
  showProgress(`Reading ${file}`);
  try {
    return isRecording(text) ? recordedReplies(text, tool) : valuesIn(text);
  } catch (error) {
    throw error instanceof Problem ? new Problem(`${file}: ${messageOf(error)}`) : error;
  }
}

function recordedReplies(text: string, tool: string | undefined): Json[] {
  const { calls } = readRecording(text);
  const called = [...new Set(calls.map((call) => call.tool))];
  if (called.length > 0 && (tool === undefined ? called.length > 1 : !called.includes(tool))) {
    throw new Problem(`This recording has calls of ${listOf(called.map(quote), "and")}. Choose one with --tool.`);
  }
  const chosen = calls.filter((call) => call.tool === (tool ?? called[0]));
  return chosen.map(({ replyText }) => tryParseJson(replyText)).filter((reply) => reply !== undefined);
}

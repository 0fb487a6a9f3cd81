import type { Command } from "commander";
import { WRAPPER_KEY } from "../../app/core/export/wrapper.ts";
import { inferOutputSchema, inferSchema } from "../../app/core/infer/infer.ts";
import { sampleOf, valuesIn } from "../../app/core/infer/samples.ts";
import { tryParseJson } from "../../app/core/json/text.ts";
import { asObject, type Json } from "../../app/core/json/value.ts";
import { isRecording, readRecording } from "../../app/core/mcp/recording.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { listOf, plural, quote } from "../../app/core/text/phrases.ts";
import { isEnvelope } from "../../app/core/verdict/read.ts";
import { readInput } from "./input.ts";
import { printError, printJson, showProgress } from "./output.ts";

type Options = { tool?: string; raw?: boolean; json?: boolean };

export function define(command: Command): void {
  command
    .argument(
      "<file...>",
      "JSON, JSON Lines, an event stream, MCP results or a recording of `outshape watch`; - is standard input",
    )
    .option("--tool <name>", "whose replies to take from a recording")
    .option("--raw", "take MCP results as they are, not the values inside them")
    .option("--json", "print { schema, samples, skipped, wrapped }")
    .action(async (files: string[], options: Options) => {
      const values: Json[][] = [];
      for (const file of files) values.push(await valuesOfFile(file, options.tool));
      const all = options.raw ? values.flat() : values.flat().filter((value) => !isNotification(value));
      const samples = options.raw ? all : all.map(sampleOf).filter((payload) => payload !== undefined);
      const skipped = all.length - samples.length;
      const note = skipped > 0 ? ` Left out ${plural(skipped, "reply", "replies")} with an error or no JSON.` : "";
      if (samples.length === 0) throw new Problem(`There are no samples to infer a schema from.${note}`);
      showProgress(`Inferring from ${plural(samples.length, "sample")}`);
      const isMcp = !options.raw && all.some(isEnvelope);
      const { schema, isWrapped } = isMcp
        ? inferOutputSchema(samples)
        : { schema: inferSchema(samples), isWrapped: false };
      if (options.json) return printJson({ schema, samples: samples.length, skipped, wrapped: isWrapped });
      printJson(schema);
      const wrapping = isWrapped ? ` Clients need an object, so the tool must return { "${WRAPPER_KEY}": … }.` : "";
      printError(
        `Inferred from ${plural(samples.length, "sample")}${isMcp ? ", read out of MCP results" : ""}.${note}${wrapping}`,
      );
    });
}

/** Progress and log messages come in the same stream as the result. */
const isNotification = (value: Json) =>
  asObject(value).jsonrpc === "2.0" && "method" in asObject(value) && !isEnvelope(value);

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
  return chosen.flatMap(({ replyText }) => (tryParseJson(replyText) === undefined ? [] : valuesIn(replyText)));
}

import type { Command } from "commander";
import { isRecording } from "../../app/core/evidence/recording-lines.ts";
import { WRAPPER_KEY } from "../../app/core/export/wrapper.ts";
import { inferOutputSchema, inferSchema } from "../../app/core/infer/infer.ts";
import { sampleOf, samplesOfReply, valuesIn } from "../../app/core/infer/samples.ts";
import { tryParseJson } from "../../app/core/json/text.ts";
import { asObject, type Json } from "../../app/core/json/value.ts";
import { messageOf, Problem } from "../../app/core/problem.ts";
import { listOf, plural, quote } from "../../app/core/text/phrases.ts";
import { decodeReply } from "../../app/core/verdict/decode.ts";
import { isEnvelope } from "../../app/core/verdict/read.ts";
import { readInput } from "./input.ts";
import { printError, printJson, showProgress } from "./output.ts";

type Options = { tool?: string; raw?: boolean; json?: boolean };

/** The samples of each reply, and whether any came out of an MCP result. */
type Read = { byReply: Json[][]; isMcp: boolean };

export function define(command: Command): void {
  command
    .argument("<file...>", "JSON, JSON Lines, an event stream, MCP results or a recording; - is standard input")
    .option("--tool <name>", "whose replies to take from a recording")
    .option("--raw", "take MCP results as they are, not the values inside them")
    .option("--json", "print { schema, samples, skipped, wrapped }")
    .action(async (files: string[], options: Options) => {
      const reads: Read[] = [];
      for (const file of files) reads.push(await readSamples(file, options));
      const byReply = reads.flatMap((read) => read.byReply);
      const samples = byReply.flat();
      const skipped = byReply.filter(({ length }) => length === 0).length;
      const note = skipped > 0 ? ` Left out ${plural(skipped, "reply", "replies")} with an error or no JSON.` : "";
      if (samples.length === 0) throw new Problem(`There are no samples to infer a schema from.${note}`);
      showProgress(`Inferring from ${plural(samples.length, "sample")}`);
      const isMcp = reads.some((read) => read.isMcp);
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

async function readSamples(file: string, options: Options): Promise<Read> {
  const bytes = await readInput(file);
  const text = new TextDecoder().decode(bytes);
  showProgress(`Reading ${file}`);
  try {
    if (isRecording(text)) return await recordedSamples(new File([bytes as Uint8Array<ArrayBuffer>], file), options);
    const values = valuesIn(text);
    if (options.raw) return { byReply: values.map((value) => [value]), isMcp: false };
    const samples = values.filter((value) => !isNotification(value)).map(sampleOf);
    return { byReply: samples.map((sample) => (sample === undefined ? [] : [sample])), isMcp: values.some(isEnvelope) };
  } catch (error) {
    throw error instanceof Problem ? new Problem(`${file}: ${messageOf(error)}`) : error;
  }
}

async function recordedSamples(file: File, { tool, raw }: Options): Promise<Read> {
  const { callsIn } = await import("../../app/core/evidence/seen-calls.ts");
  const called = new Set<string>();
  const read: Read = { byReply: [], isMcp: false };
  for await (const call of callsIn(file)) {
    if (call.toolId === undefined) continue;
    called.add(call.toolId);
    if (tool !== undefined && call.toolId !== tool) continue;
    const { head, text } = decodeReply(call.head, call.body);
    const isWhole = raw && head.kind === "mcp" && tryParseJson(text) !== undefined;
    read.byReply.push(isWhole ? valuesIn(text) : samplesOfReply(head, text));
    read.isMcp ||= head.kind === "mcp" && !raw;
  }
  if (called.size > 0 && (tool === undefined ? called.size > 1 : !called.has(tool))) {
    throw new Problem(`This recording has calls of ${listOf([...called].map(quote), "and")}. Choose one with --tool.`);
  }
  return read;
}

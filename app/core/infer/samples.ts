import { parseJson, tryParseJson } from "../json/text.ts";
import { asObject, isObject, type Json } from "../json/value.ts";
import { isReplyValue } from "../mcp/messages.ts";
import { Problem } from "../problem.ts";
import type { ReplyHead } from "../verdict/model.ts";
import {
  dataOfEvents,
  eventsIn,
  isEnvelope,
  payloadOf,
  textBlocks,
  valueOfBlocks,
  valuesOfReply,
} from "../verdict/read.ts";

/**
 * JSON text with 10.0 turned into 10.5. Parsed, 10.0 is 10, though whoever wrote it will write fractions too. So the
 * samples read here are for learning types from, and not for showing.
 */
function withFractions(text: string): string {
  if (!/\d\.0+\s*(?:[,\]}]|$)/m.test(text)) return text;
  let isInString = false;
  return text.replace(/\\.|["\n]|\.0+(?![\deE])/g, (token) => {
    if (token === '"' || token === "\n") isInString = token === '"' && !isInString;
    return token.startsWith(".") && !isInString ? ".5" : token;
  });
}

const isEventStream = (text: string) => /^\s*(data|event|id|retry)?:/.test(text) && /^data:/m.test(text);

/** One JSON value, one on each line, or the events of a stream. Throws a `Problem` that names the first error. */
export function valuesIn(written: string): Json[] {
  const text = withFractions(written);
  if (isEventStream(text)) return dataOfEvents(eventsIn(text));
  const whole = tryParseJson(text);
  if (whole !== undefined) return [whole];
  const lines = text.split("\n");
  if (tryParseJson(lines.find((line) => line.trim() !== "") ?? "") === undefined) return [parseJson(written)];
  return lines.flatMap((line, index) => {
    const value = line.trim() === "" ? undefined : tryParseJson(line);
    if (value === undefined && line.trim() !== "") throw new Problem(`Line ${index + 1} is not JSON.`);
    return value === undefined ? [] : [value];
  });
}

/** What a tool returned, out of an MCP message or result if it is in one. Nothing for an error or for prose. */
export function sampleOf(value: Json): Json | undefined {
  if (!isEnvelope(value)) return value;
  const result = asObject(isReplyValue(value) ? asObject(value).result : value);
  if (result.isError === true || result.structuredContent !== undefined) return payloadOf(value);
  const blocks = textBlocks(result).map((text) => tryParseJson(withFractions(text)));
  // Beside prose, a bare number is more likely a remark than a value.
  const isAllJson = !blocks.includes(undefined);
  const isValue = (block: Json | undefined): block is Json => isAllJson || isObject(block) || Array.isArray(block);
  return valueOfBlocks(blocks.filter(isValue));
}

/** The samples in one run's reply. A failure has none, since an output schema does not describe it. */
export function samplesOfReply(head: ReplyHead, text: string): Json[] {
  const status = head.kind === "http" || head.kind === "pasted" ? String(head.status ?? 200) : "200";
  if (head.kind === "failed" || /^[^2d]/.test(status) || (head.kind === "mtp" && head.exitCode !== 0)) return [];
  const body = withFractions(text);
  const whole = head.kind === "http" || head.kind === "mtp" ? undefined : tryParseJson(body);
  return whole === undefined ? valuesOfReply(head, body) : [sampleOf(whole)].filter((sample) => sample !== undefined);
}

import { parseJson, tryParseJson } from "../json/text.ts";
import { asArray, asObject, isObject, type Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { jsonInText } from "../verdict/mcp-text.ts";
import type { ReplyHead } from "../verdict/model.ts";

const RESULT_KEYS = new Set(["content", "structuredContent", "isError", "_meta", "resultType"]);
const BLOCK_TYPES = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);

const isMessage = (value: Json) =>
  asObject(value).jsonrpc === "2.0" && isObject(value) && ("result" in value || "error" in value);

function isResult(value: Json): boolean {
  if (!isObject(value) || !Object.keys(value).every((key) => RESULT_KEYS.has(key))) return false;
  const blocks = asArray(value.content);
  return (
    "structuredContent" in value ||
    (blocks.length > 0 && blocks.every((block) => BLOCK_TYPES.has(asObject(block).type)))
  );
}

export const isEnvelope = (value: Json): boolean => isMessage(value) || isResult(value);

/** What a tool returned, out of an MCP message or result if it is in one. Nothing for an error or for prose. */
export function payloadOf(value: Json): Json | undefined {
  if (!isEnvelope(value)) return value;
  const result = asObject(isMessage(value) ? asObject(value).result : value);
  if (result.isError === true) return undefined;
  if (result.structuredContent !== undefined) return result.structuredContent;
  return jsonInText(result)[0];
}

/** One JSON value, or one on each line. Throws a `Problem` that names the first error. */
export function valuesIn(text: string): Json[] {
  const whole = tryParseJson(text);
  if (whole !== undefined) return [whole];
  const lines = text.split("\n");
  if (tryParseJson(lines.find((line) => line.trim() !== "") ?? "") === undefined) return [parseJson(text)];
  return lines.flatMap((line, index) => {
    const value = line.trim() === "" ? undefined : tryParseJson(line);
    if (value === undefined && line.trim() !== "") throw new Problem(`Line ${index + 1} is not JSON.`);
    return value === undefined ? [] : [value];
  });
}

/** The samples in one run's reply. A failure has none, since an output schema does not describe it. */
export function samplesOfReply(head: ReplyHead, text: string): Json[] {
  const status = head.kind === "http" || head.kind === "pasted" ? String(head.status ?? 200) : "200";
  if (head.kind === "failed" || /^[^2d]/.test(status) || (head.kind === "mtp" && head.exitCode !== 0)) return [];
  try {
    const values = valuesIn(text);
    const payloads = head.kind === "http" || head.kind === "mtp" ? values : values.map(payloadOf);
    return payloads.filter((payload) => payload !== undefined);
  } catch {
    return [];
  }
}

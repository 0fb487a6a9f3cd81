// From a reply to the values that it holds, for those who judge it and those who infer from it.
import { createParser } from "eventsource-parser";
import { tryParseJson } from "../json/text.ts";
import { asArray, asObject, type Json, type JsonObject } from "../json/value.ts";
import { isReplyValue, isResult } from "../mcp/messages.ts";
import { looksLikeJson, withoutByteOrderMark } from "../text/document.ts";
import { isEventStream, isJsonLines } from "../text/media-type.ts";
import { mediaTypeOf } from "./head.ts";
import type { ReplyHead } from "./model.ts";

/** The texts of the items of JSON Lines or of a JSON text sequence. */
export const linesIn = (text: string): string[] =>
  text.split(text.startsWith("\u001e") ? "\u001e" : "\n").filter((line) => line.trim() !== "");

/** The events of a stream, each with its `data` as text. */
export function eventsIn(text: string): JsonObject[] {
  const events: JsonObject[] = [];
  let retry: number | undefined;
  createParser({
    onRetry(interval) {
      retry = interval;
    },
    onEvent({ data, event, id }) {
      events.push({
        ...(event !== undefined && { event }),
        ...(id !== undefined && { id }),
        ...(retry !== undefined && { retry }),
        data,
      });
      retry = undefined;
    },
  }).feed(`${text}\n\n`);
  return events;
}

export function jsonOrText(text: string): Json {
  const parsed = tryParseJson(text);
  return parsed === undefined ? text : parsed;
}

/** What the events carry, without the mark that many streams end with. */
export const dataOfEvents = (events: JsonObject[]): Json[] =>
  events.filter(({ data }) => data !== "[DONE]").map(({ data }) => jsonOrText(String(data)));

export const textBlocks = ({ content }: JsonObject): string[] =>
  asArray(content)
    .map(asObject)
    .flatMap((block) => (block.type === "text" && typeof block.text === "string" ? [block.text] : []));

/** The objects and lists that a result's text blocks hold. Prose holds none. */
export const jsonInText = (result: JsonObject): Json[] =>
  textBlocks(result)
    .map((text) => (looksLikeJson(text) ? tryParseJson(text) : undefined))
    .filter((value) => value !== undefined);

/** The one value that `jsonInText` stands for. The Python SDK writes a list as one block for each item. */
export const valueOfBlocks = (blocks: Json[]): Json | undefined => (blocks.length > 1 ? blocks : blocks[0]);

export const isEnvelope = (value: Json): boolean => isReplyValue(value) || isResult(value);

/** What a tool returned, out of an MCP message or result if it is in one. Nothing for an error or for prose. */
export function payloadOf(value: Json): Json | undefined {
  if (!isEnvelope(value)) return value;
  const result = asObject(isReplyValue(value) ? asObject(value).result : value);
  if (result.isError === true) return undefined;
  return result.structuredContent !== undefined ? result.structuredContent : valueOfBlocks(jsonInText(result));
}

/** The values in a reply, read with no schema: the whole body, or each item of a stream. None if it is not JSON. */
export function valuesOfReply(head: ReplyHead, body: string): Json[] {
  const text = withoutByteOrderMark(body);
  const mediaType = mediaTypeOf(head) ?? "";
  if (isEventStream(mediaType)) return dataOfEvents(eventsIn(text));
  const whole = isJsonLines(mediaType) ? undefined : tryParseJson(text);
  const values = whole === undefined ? linesIn(text).map(tryParseJson) : [whole];
  if (!values.every((value) => value !== undefined)) return [];
  if (head.kind === "http" || head.kind === "mtp") return values;
  return values.map(payloadOf).filter((payload) => payload !== undefined);
}

import { stringifyJson, tryParseJson } from "../json/text.ts";
import { asArray, asObject, asText, type Json, type JsonObject } from "../json/value.ts";
import { bytesOfBase64 } from "../text/base64.ts";
import type { ContentBlock } from "./model.ts";

const MOST_TEXT = 12_000;

export const blocksOf = (result: Json | undefined): Json[] => asArray(asObject(result).content);

/** One block of an MCP result's `content`, ready to show. A malformed block is shown as its JSON. */
export function readBlock(json: Json): ContentBlock {
  const block = asObject(json);
  const type = asText(block.type) ?? "unknown";
  if (type === "text" && typeof block.text === "string") return { type, ...textOf(block.text) };
  if (type === "image" || type === "audio") return { type, ...bytesOf(block.data, block) };
  if (type === "resource_link") return { type, ...namesOf(block) };
  if (type !== "resource") return { type, ...textOf(stringifyJson(json)) };
  const resource = asObject(block.resource);
  const body = typeof resource.text === "string" ? textOf(resource.text) : bytesOf(resource.blob, resource);
  return { type, ...namesOf(resource), ...body };
}

const namesOf = (resource: JsonObject) => ({
  title: asText(resource.title ?? resource.name)?.slice(0, 200),
  uri: asText(resource.uri)?.slice(0, 2000),
  mediaType: asText(resource.mimeType),
  description: asText(resource.description)?.slice(0, 2000),
});

/** JSON on one line is indented, since the exact text has a view of its own. */
function textOf(whole: string): Partial<ContentBlock> {
  const value = whole.length < MOST_TEXT && /^[[{][^\n]*$/.test(whole) ? tryParseJson(whole) : undefined;
  const text = value === undefined ? whole : stringifyJson(value, 2);
  return { text: text.slice(0, MOST_TEXT), omitted: Math.max(0, text.length - MOST_TEXT), data: new Blob([whole]) };
}

function bytesOf(base64: Json | undefined, { mimeType }: JsonObject): Partial<ContentBlock> {
  const mediaType = asText(mimeType);
  if (typeof base64 !== "string") return { mediaType, problem: "It has no data." };
  const bytes = bytesOfBase64(base64);
  return bytes ? { mediaType, data: new Blob([bytes]) } : { mediaType, problem: "Its data is not base64." };
}

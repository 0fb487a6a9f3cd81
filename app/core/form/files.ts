import { bodyContent } from "../call/media.ts";
import { fileOf } from "../call/values.ts";
import { isObject, type Json, mapValues } from "../json/value.ts";
import type { Tool } from "../model.ts";
import type { SchemaObject } from "../schema/model.ts";
import { isJsonType } from "../text/media-type.ts";

/** How a text field takes a file: as its bytes, or written in base64. */
export function fileModeOf({
  format,
  contentEncoding,
  contentMediaType,
}: SchemaObject): "bytes" | "base64" | undefined {
  if (format === "byte" || format === "base64" || contentEncoding === "base64") return "base64";
  return format === "binary" || (contentMediaType && !contentEncoding) ? "bytes" : undefined;
}

/** The argument that may be a file (`whole`) or hold files as its parts. Elsewhere a file can only be written in. */
export type Upload = { pointer: string; whole: boolean };

export function uploadOf(tool: Tool, chosenType?: string): Upload | undefined {
  if (tool.kind === "mtp") return { pointer: "/stdin", whole: true };
  if (tool.kind !== "http" || !tool.body) return undefined;
  const { mediaType } = bodyContent(tool, chosenType);
  if (isJsonType(mediaType) || /urlencoded/i.test(mediaType)) return undefined;
  return { pointer: "/body", whole: !/^multipart/i.test(mediaType) };
}

/** The arguments as their schema sees them, in which a file is a string. */
export function withFilesAsText(value: Json): Json {
  if (Array.isArray(value)) return value.map(withFilesAsText);
  return isObject(value) ? (fileOf(value) ?? mapValues(value, withFilesAsText)) : value;
}

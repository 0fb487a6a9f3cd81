import { fileOf } from "../call/values.ts";
import { isObject, type Json, mapValues } from "../json/value.ts";
import type { SchemaObject } from "../schema/model.ts";

/** How a text field takes a file: as its bytes, or written in base64. */
export function fileModeOf({
  format,
  contentEncoding,
  contentMediaType,
}: SchemaObject): "bytes" | "base64" | undefined {
  if (format === "byte" || format === "base64" || contentEncoding === "base64") return "base64";
  return format === "binary" || (contentMediaType && !contentEncoding) ? "bytes" : undefined;
}

/** The arguments as their schema sees them, in which a file is a string. */
export function withFilesAsText(value: Json): Json {
  if (Array.isArray(value)) return value.map(withFilesAsText);
  return isObject(value) ? (fileOf(value) ?? mapValues(value, withFilesAsText)) : value;
}

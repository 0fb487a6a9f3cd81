import { fileOf } from "../call/values.ts";
import { isObject, type Json } from "../json/value.ts";

/** The name in each `{"$file": name}` of some arguments. */
export function filesNamedIn(value: Json): string[] {
  if (Array.isArray(value)) return value.flatMap(filesNamedIn);
  return isObject(value) ? [fileOf(value) ?? [], ...Object.values(value).map(filesNamedIn)].flat() : [];
}

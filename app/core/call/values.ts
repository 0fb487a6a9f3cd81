import { parseJson, stringifyJson } from "../json/text.ts";
import { isObject, type Json, type JsonObject, own } from "../json/value.ts";
import { Problem } from "../problem.ts";
import type { Payload, Request } from "./model.ts";

export function parseArguments(text: string): JsonObject {
  try {
    const value = text.trim() === "" ? {} : parseJson(text);
    if (isObject(value)) return value;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    throw new Problem(`The arguments cannot be read. ${error.message}`, error.position);
  }
  throw new Problem('The arguments must be a JSON object, such as {"name": "value"}.');
}

/** The file that an argument stands for, when it is written `{"$file": "photo.png"}`. */
export function fileOf(value: Json | undefined): string | undefined {
  const name = isObject(value) && Object.keys(value).length === 1 ? own(value, "$file") : undefined;
  return typeof name === "string" ? name : undefined;
}

/** A value as one word of a URL, header or command line. Null is empty, and what nests has no form but JSON. */
export const textOf = (value: Json): string =>
  typeof value === "string" ? value : value === null ? "" : stringifyJson(value);

/** A URL or a form cannot say null. As in RFC 6570, such an item or member is left out. */
export function withoutNulls(value: Json): Json {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls);
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member)]));
}

export const itemsOf = (value: Json): Json[] => (Array.isArray(value) ? value : [value]);

export const jsonLines = (value: Json, lead = ""): string =>
  itemsOf(value)
    .map((item) => `${lead}${stringifyJson(item)}\n`)
    .join("");

/** The names of the files that a request sends. */
export function filesOf(request: Request): string[] {
  const sent = request.kind === "http" ? request.body : request.kind === "mtp" ? request.stdin : undefined;
  const payloads: Payload[] = !sent ? [] : "parts" in sent ? sent.parts : [sent];
  return [...new Set(payloads.flatMap((payload) => ("file" in payload ? [payload.file] : [])))];
}

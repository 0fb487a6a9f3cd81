// OpenAPI's parameter styles, which Swagger's collection formats have been translated to.
import { isObject, type Json } from "../json/value.ts";
import type { Serialization } from "../model.ts";
import { percentEncode } from "./encode.ts";
import type { Pair } from "./model.ts";
import { itemsOf, textOf } from "./values.ts";

type Encode = (text: string) => string;

export const verbatim: Encode = (text) => text;
export const encoderFor =
  ({ allowReserved }: Partial<Serialization>): Encode =>
  (text) =>
    percentEncode(text, allowReserved);

const DELIMITERS = new Map([
  ["spaceDelimited", " "],
  ["pipeDelimited", "|"],
  ["tabDelimited", "\t"],
]);

/** Items, or keys and values in turn, as one word. */
function joined(value: Json, style: string, encode: Encode): string {
  const delimiter = DELIMITERS.get(style);
  const words = isObject(value) ? Object.entries(value).flat() : itemsOf(value);
  return words.map((word) => encode(textOf(word as Json))).join(delimiter ? encode(delimiter) : ",");
}

function exploded(name: string, value: Json, encode: Encode): Pair[] {
  const entries = isObject(value) ? Object.entries(value) : itemsOf(value).map((item) => [name, item] as const);
  return entries.map(([key, item]) => [encodeName(key, encode), encode(textOf(item))]);
}

/** `allowReserved` speaks of values only. */
const encodeName = (name: string, encode: Encode) => (encode === verbatim ? name : percentEncode(name));

/** The specification stops at one level. Deeper ones follow the brackets that Rails, PHP and Stripe read. */
function bracketed(name: string, value: Json, encode: Encode): Pair[] {
  if (!isObject(value) && !Array.isArray(value)) return [[encodeName(name, encode), encode(textOf(value))]];
  return Object.entries(value).flatMap(([key, child]) => bracketed(`${name}[${key}]`, child, encode));
}

/** A query parameter, a cookie or a form field, as encoded names and values. */
export function pairsOf(name: string, value: Json, { style, explode }: Serialization, encode: Encode): Pair[] {
  if (style === "deepObject") return bracketed(name, value, encode);
  return explode ? exploded(name, value, encode) : [[encodeName(name, encode), joined(value, style, encode)]];
}

export const joinPairs = (pairs: Pair[], separator: string): string =>
  pairs.map(([name, value]) => `${name}=${value}`).join(separator);

/** A path parameter or a header, as one encoded word. */
export function wordOf(name: string, value: Json, serialization: Serialization, encode: Encode): string {
  const { style, explode } = serialization;
  if (style === "matrix") {
    return pairsOf(name, value, serialization, encode)
      .map(([key, item]) => (item === "" ? `;${key}` : `;${key}=${item}`))
      .join("");
  }
  const prefix = style === "label" ? "." : "";
  if (!explode || DELIMITERS.has(style)) return prefix + joined(value, style, encode);
  const words = exploded(name, value, encode).map(([key, item]) => (isObject(value) ? `${key}=${item}` : item));
  return prefix + words.join(prefix || ",");
}

// Finds the parts of a JSON text without parsing them. A reply is routed by its id alone, so a large one costs one
// pass over its bytes here, and one that is not quite JSON still reaches the judge, who says what is wrong with it.
import { tryParseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const SPACE = 0x20;

const decoder = new TextDecoder();

export const textOf = (bytes: Uint8Array | undefined): string => decoder.decode(bytes);

/** The value of a part; `undefined` when it is absent or not JSON. */
export const valueIn = (bytes: Uint8Array | undefined): Json | undefined => bytes && tryParseJson(textOf(bytes));

export function stringIn(bytes: Uint8Array | undefined): string | undefined {
  const value = bytes?.[0] === QUOTE ? valueIn(bytes) : undefined;
  return typeof value === "string" ? value : undefined;
}

export const holdsObject = (bytes: Uint8Array | undefined): boolean => bytes?.[0] === OPEN_OBJECT;

/** The exact bytes of each member, as far as the text reads as an object. */
export function membersOf(bytes: Uint8Array | undefined): Map<string, Uint8Array> {
  const members = new Map<string, Uint8Array>();
  let at = bytes ? skipSpace(bytes, 0) : 0;
  if (bytes?.[at] !== OPEN_OBJECT) return members;
  do {
    const keyStart = skipSpace(bytes, at + 1);
    if (bytes[keyStart] !== QUOTE) break;
    const keyEnd = stringEnd(bytes, keyStart);
    const key = stringIn(bytes.subarray(keyStart, keyEnd));
    const colon = skipSpace(bytes, keyEnd);
    if (key === undefined || bytes[colon] !== COLON) break;
    at = valueEnd(bytes, colon + 1);
    members.set(key, trimmed(bytes, colon + 1, at));
  } while (bytes[at] === COMMA);
  return members;
}

/** The exact bytes of each item; `undefined` when the text is no array. */
export function itemsOf(bytes: Uint8Array | undefined): Uint8Array[] | undefined {
  let at = bytes ? skipSpace(bytes, 0) : 0;
  if (bytes?.[at] !== OPEN_ARRAY) return undefined;
  const items: Uint8Array[] = [];
  do {
    const start = at + 1;
    at = valueEnd(bytes, start);
    const item = trimmed(bytes, start, at);
    if (item.length > 0) items.push(item);
  } while (bytes[at] === COMMA);
  return items;
}

function skipSpace(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && (bytes[at] as number) <= SPACE) at += 1;
  return at;
}

function trimmed(bytes: Uint8Array, from: number, to: number): Uint8Array {
  const start = skipSpace(bytes, from);
  let end = to;
  while (end > start && (bytes[end - 1] as number) <= SPACE) end -= 1;
  return bytes.subarray(start, end);
}

/** The offset after the closing quote. */
function stringEnd(bytes: Uint8Array, start: number): number {
  for (let at = start + 1; at < bytes.length; at += 1) {
    const byte = bytes[at];
    if (byte === QUOTE) return at + 1;
    if (byte === BACKSLASH) at += 1;
  }
  return bytes.length;
}

/** The offset of the comma or bracket that ends the value. */
function valueEnd(bytes: Uint8Array, start: number): number {
  let depth = 0;
  for (let at = start; at < bytes.length; at += 1) {
    const byte = bytes[at];
    if (byte === QUOTE) at = stringEnd(bytes, at) - 1;
    else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) depth += 1;
    else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
      if (depth === 0) return at;
      depth -= 1;
    } else if (byte === COMMA && depth === 0) return at;
  }
  return bytes.length;
}

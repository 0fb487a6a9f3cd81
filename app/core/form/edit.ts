// Changes that copy only the path to the change, so that every other field keeps its identity and is not drawn again.
import { readNumber } from "../json/number.ts";
import { childOf, pointerKeys } from "../json/pointer.ts";
import { asObject, type Json, type JsonObject, setOwn } from "../json/value.ts";

/** `undefined` unsets a field, or removes an item. */
export function withValue(root: Json, pointer: string, value: Json | undefined): Json {
  const change = (parent: Json | undefined, [key, ...below]: string[]): Json | undefined =>
    key === undefined ? value : withChild(parent, key, change(childOf(parent, key), below));
  return change(root, pointerKeys(pointer)) ?? {};
}

function withChild(parent: Json | undefined, key: string, child: Json | undefined): Json {
  if (Array.isArray(parent)) return parent.toSpliced(Number(key), 1, ...(child === undefined ? [] : [child]));
  const copy = { ...asObject(parent) };
  if (child === undefined) delete copy[key];
  else setOwn(copy, key, child);
  return copy;
}

export const withKeyRenamed = (object: JsonObject, from: string, to: string): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key === from ? to : key, value]));

export function unusedKey(object: JsonObject): string {
  let key = "key";
  for (let count = 2; Object.hasOwn(object, key); count += 1) key = `key${count}`;
  return key;
}

const TYPED_NUMBER = /^(?:(-)|\+)?(?=\.?\d)(\d*)(?:\.(\d*))?([eE][+-]?\d+)?$/;

/** What a number box holds. Text that is not yet a number, such as `-`, stays text, so what is seen is what is sent. */
export function typedNumber(text: string): Json {
  const [matched, sign = "", whole = "", fraction, exponent = ""] = TYPED_NUMBER.exec(text.trim()) ?? [];
  if (matched === undefined) return text;
  return readNumber(`${sign}${whole.replace(/^0+/, "") || "0"}${fraction ? `.${fraction}` : ""}${exponent}`);
}

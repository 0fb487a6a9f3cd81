// A parser keeps one value of a repeated key, and which one differs: JavaScript's the last, and some refuse the reply.
import { visit } from "jsonc-parser";
import { childPointer } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";
import { quote } from "../text/phrases.ts";
import { faultOf } from "./fault.ts";
import type { Fault } from "./model.ts";

/** Looking takes a second parse, which a larger reply is spared. */
const LONGEST = 1_000_000;
const KEY_END = /[^\\]"\s*:/g;

function keyCount(root: Json): number {
  let count = 0;
  const pending = [root];
  for (const value of pending) {
    const children = isObject(value) ? Object.values(value) : Array.isArray(value) ? value : [];
    if (isObject(value)) count += children.length;
    for (const child of children) if (typeof child === "object") pending.push(child);
  }
  return count;
}

/** `value` is what `text` was read as, and is within the limit of depth. */
export function repeatedKeys(text: string, value: Json): Fault[] {
  if (text.length > LONGEST || (text.match(KEY_END)?.length ?? 0) <= keyCount(value)) return [];
  const open: Set<string>[] = [];
  const repeats = new Map<string, string>();
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, _line, _column, pathOf) {
      if (open.at(-1)?.has(key)) repeats.set(childPointer("", ...pathOf(), key), key);
      open.at(-1)?.add(key);
    },
  });
  const [first] = repeats.values();
  if (first === undefined) return [];
  const message = `The key ${quote(first)} is repeated in one object. Its last value was judged.`;
  const hint =
    "Some parsers keep the first, and some refuse the reply. Look for a tag that the serializer writes beside a field of the same name.";
  return [faultOf({ rule: "repeated-key", severity: "warning", message, hint }, [...repeats.keys()])];
}

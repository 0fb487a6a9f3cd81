// Some releases of V8 misread a key that holds an escape: they compare its raw start with a key that they met before in
// the same position, so "\n" becomes "\\". A misread key always has a backslash.
import { createScanner } from "jsonc-parser";
import { readNumber } from "./number.ts";
import { isObject, type Json, type JsonObject, setOwn } from "./value.ts";

const ESCAPE_IN_KEY = /\\.[^"\\]*"\s*:/;

let misreadsKeys: boolean | undefined;

/** Whether the native parser may have misread a key of `text` as it made `value`. */
export function mayBeMisread(text: string, value: Json): boolean {
  misreadsKeys ??= !("\n" in JSON.parse(String.raw`{"a":{"h":1,"\\":1},"b":{"h":1,"\n":1}}`).b);
  if (!misreadsKeys || !ESCAPE_IN_KEY.test(text)) return false;
  const pending = [value];
  for (const each of pending) {
    if (isObject(each) && Object.keys(each).some((key) => key.includes("\\"))) return true;
    for (const child of Object.values(each ?? {})) if (typeof child === "object") pending.push(child);
  }
  return false;
}

const WORDS: Record<string, Json> = { t: true, f: false, n: null };

/** Reads a text that is known to be JSON, token by token. It is some five times slower than the native parser. */
export function scanJson(text: string): Json {
  const scanner = createScanner(text, true);
  const top: Json[] = [];
  const open: (Json[] | JsonObject)[] = [top];
  let key: string | undefined;
  const add = (value: Json) => {
    const parent = open.at(-1) as Json[] | JsonObject;
    if (Array.isArray(parent)) parent.push(value);
    else if (key === undefined) key = value as string;
    else {
      setOwn(parent, key, value);
      key = undefined;
    }
  };
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const first = text.charAt(scanner.getTokenOffset());
    if (first === "{" || first === "[") {
      const container = first === "{" ? {} : [];
      add(container);
      open.push(container);
    } else if (first === "}" || first === "]") open.pop();
    else if (first === '"') add(scanner.getTokenValue());
    else if (first in WORDS) add(WORDS[first] as Json);
    else if (first !== "," && first !== ":") add(readNumber(scanner.getTokenValue()));
  }
  return top[0] as Json;
}

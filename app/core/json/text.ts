import { printParseErrorCode, visit } from "jsonc-parser";
import { messageOf, Problem } from "../problem.ts";
import { readNumber } from "./number.ts";
import { positionAt } from "./position.ts";
import { mayBeMisread, scanJson } from "./scan.ts";
import { ExactNumber, isObject, type Json, type JsonObject, keysOf, setOwn } from "./value.ts";

/** Stands for an exact number while the native parser or printer works. Random, so that no text can hold it. */
const MARK = `exact:${Math.random().toString(36).slice(2)}:`;
/**
 * The ends of numbers with 16 digits or a three-digit exponent. Shorter ones all fit a double. The engine skips ahead on
 * a spelled-out run, which makes this five times as fast as looking for their starts.
 */
const LONG_ENDS = [
  new RegExp(`${"[\\d.]".repeat(16)}(?:[eE][+-]?\\d{1,2})?(?=\\s*(?:[,\\]}]|$))`, "g"),
  /\d[eE][+-]?\d{3,}(?=\s*(?:[,\]}]|$))/g,
];
const LITERAL = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** Strict JSON, with the digits of every number kept. Throws a `Problem` that names the line and column. */
export function parseJson(text: string): Json {
  const marked = markExactNumbers(text);
  let value: Json;
  try {
    value = JSON.parse(marked ?? text);
  } catch (error) {
    throw syntaxProblem(text) ?? new Problem(messageOf(error));
  }
  return finish(text, value, marked !== undefined);
}

const finish = (text: string, value: Json, isMarked: boolean) =>
  mayBeMisread(text, value) ? scanJson(text) : isMarked ? reviveExactNumbers(value) : value;

/** The value that the text holds, or `undefined` when it is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  const marked = markExactNumbers(text);
  try {
    return finish(text, JSON.parse(marked ?? text), marked !== undefined);
  } catch {
    return undefined;
  }
}

/** As `JSON.stringify`, with exact numbers written digit for digit. */
export function stringifyJson(value: unknown, indent?: number): string {
  if (!holdsExactNumber(value)) return JSON.stringify(value, undefined, indent);
  function mark(this: Record<string, unknown>, key: string, converted: unknown) {
    return this[key] instanceof ExactNumber ? MARK + String(this[key]) : converted;
  }
  return JSON.stringify(value, mark, indent).replace(new RegExp(`"${MARK}([^"]+)"`, "g"), "$1");
}

export function holdsExactNumber(root: unknown): boolean {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (value instanceof ExactNumber) return true;
    if (typeof value !== "object" || value === null) continue;
    for (const child of Array.isArray(value) ? value : Object.values(value)) {
      if (typeof child === "object") pending.push(child);
    }
  }
  return false;
}

/** The text with each number that a double cannot hold turned into a marked string; `undefined` if it has none. */
function markExactNumbers(text: string): string | undefined {
  const ends = LONG_ENDS.flatMap((form) => Array.from(text.matchAll(form), (found) => found.index + found[0].length));
  if (ends.length === 0) return undefined;
  const isInString = stringTracker(text);
  const parts: string[] = [];
  let copied = 0;
  for (const end of new Set(ends.sort((a, b) => a - b))) {
    let start = end;
    while (start > 0 && "0123456789.eE+-".includes(text.charAt(start - 1))) start -= 1;
    const literal = text.slice(start, end);
    if (!LITERAL.test(literal) || typeof readNumber(literal) === "number" || isInString(start)) continue;
    parts.push(text.slice(copied, start), `"${MARK}${literal}"`);
    copied = end;
  }
  return parts.length > 0 ? parts.join("") + text.slice(copied) : undefined;
}

/** Tells, for offsets given in rising order, whether each lies inside a string. */
function stringTracker(text: string): (offset: number) => boolean {
  let at = 0;
  let inside = false;
  return (offset) => {
    for (; at < offset; at += 1) {
      const code = text.charCodeAt(at);
      if (code === 0x5c) at += 1;
      else if (code === 0x22) inside = !inside;
    }
    return inside;
  };
}

function reviveExactNumbers(root: Json): Json {
  const holder: JsonObject = { root };
  const pending: (JsonObject | Json[])[] = [holder];
  for (let parent = pending.pop(); parent; parent = pending.pop()) {
    for (const key of keysOf(parent)) {
      const child = (parent as JsonObject)[key];
      if (Array.isArray(child) || isObject(child)) pending.push(child);
      else if (typeof child === "string" && child.startsWith(MARK)) {
        setOwn(parent as JsonObject, String(key), new ExactNumber(child.slice(MARK.length)));
      }
    }
  }
  return holder.root as Json;
}

const REASONS: Record<string, string> = {
  InvalidSymbol: "this is not a JSON value (text needs double quotes)",
  InvalidNumberFormat: "this is not a JSON number",
  PropertyNameExpected: "expected a key in double quotes (is there a comma too many before it?)",
  ValueExpected: "expected a value",
  ColonExpected: "expected a colon",
  CommaExpected: "expected a comma",
  CloseBraceExpected: "expected a closing }",
  CloseBracketExpected: "expected a closing ]",
  EndOfFileExpected: "expected the end of the text",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfString: "this string has no closing quote on its line",
  UnexpectedEndOfNumber: "this number is cut short",
  InvalidUnicode: "this string has a broken \\u escape",
  InvalidEscapeCharacter: "this string has a backslash that starts no JSON escape",
  InvalidCharacter: "this string holds a raw control character, such as a tab",
};

/** The native parser gives no reliable position, so a second pass finds the first error. */
function syntaxProblem(text: string): Problem | undefined {
  try {
    visit(
      text,
      {
        onError(code, offset, length) {
          const position = positionAt(text, offset);
          const found = length > 0 ? `at \`${text.slice(offset, offset + Math.min(length, 24))}\`` : "at the end";
          const reason = REASONS[printParseErrorCode(code)] ?? "this is not JSON";
          throw new Problem(`Line ${position.line}, column ${position.column}, ${found}: ${reason}.`, position);
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof Problem) return error;
  }
  return undefined;
}

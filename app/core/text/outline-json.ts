import { createScanner } from "jsonc-parser";
import { cached } from "../cached.ts";
import type { TextSpan } from "./locate.ts";

/** Finds values in a JSON text. Only the containers that are asked about are read, so size and depth cost little. */
export function outlineJson(text: string): TextSpan {
  const closes = closingOffsets(text);
  const scanner = createScanner(text, true);
  const known = new Map<number, Map<string, TextSpan>>();

  function nextToken(): string {
    scanner.scan();
    return text.charAt(scanner.getTokenOffset());
  }

  /** The value whose first token was just read. The scanner is left after it. */
  function value(start = scanner.getTokenOffset()): TextSpan {
    const at = scanner.getTokenOffset();
    const close = closes.get(at);
    const end = close ?? scanner.getPosition();
    scanner.setPosition(end);
    const child = (key: string) => (close === undefined ? undefined : cached(known, at, () => members(at)).get(key));
    return { start, end, child };
  }

  function members(at: number): Map<string, TextSpan> {
    const found = new Map<string, TextSpan>();
    scanner.setPosition(at + 1);
    do {
      const first = nextToken();
      if (first === "]" || first === "}") break;
      const [key, start] = [scanner.getTokenValue(), scanner.getTokenOffset()];
      if (text[at] === "[") found.set(String(found.size), value());
      else if (nextToken() === ":" && nextToken()) found.set(key, value(start));
    } while (nextToken() === ",");
    return found;
  }

  nextToken();
  return value();
}

/** For the offset of each opening bracket, the offset after its closing one. */
function closingOffsets(text: string): Map<number, number> {
  const closes = new Map<number, number>();
  const open: number[] = [];
  // The engine runs through a string, or to the next mark, several times as fast as a loop does.
  const marks = /["[\]{}]/g;
  while (marks.test(text)) {
    const at = marks.lastIndex - 1;
    const mark = text[at];
    if (mark === '"') marks.lastIndex = endOfString(text, at);
    else if (mark === "{" || mark === "[") open.push(at);
    else closes.set(open.pop() ?? -1, at + 1);
  }
  return closes;
}

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text[before] === "\\") before -= 1;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length;
}

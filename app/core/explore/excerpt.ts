// The part of the user's own file that a schema or a tool was read from.
import { positionAt } from "../json/position.ts";
import { looksLikeJson } from "../text/document.ts";
import { locate } from "../text/locate.ts";

type Excerpt = {
  text: string;
  language: "json" | "yaml";
  /** The file's own number for the excerpt's first line. */
  firstLine: number;
  /** The chosen part, as offsets into `text` and the file's own line; absent when the file has no such part. */
  part?: { start: number; end: number; line: number };
  whole: boolean;
};

/** More than this is slow to hand to an editor, and nobody scrolls through it. */
const MOST_CHARACTERS = 250_000;
const CONTEXT_CHARACTERS = 2_000;

export function excerptOf(file: string, pointer: string): Excerpt {
  const language = looksLikeJson(file) ? "json" : "yaml";
  const found = locate(file, pointer);
  const { start = 0, end = 0 } = found ?? {};
  const whole = file.length <= MOST_CHARACTERS;
  const from = whole ? 0 : lineStartNear(file, start);
  const to = whole ? file.length : lineEndNear(file, Math.min(end, from + MOST_CHARACTERS));
  const part = found && { start: start - from, end: Math.min(end, to) - from, line: found.line };
  return { text: file.slice(from, to), language, firstLine: positionAt(file, from).line, part, whole };
}

/** A minified file has no line break nearby, and is cut at the part itself. */
function lineStartNear(file: string, offset: number): number {
  if (offset <= CONTEXT_CHARACTERS) return 0;
  const before = file.slice(offset - CONTEXT_CHARACTERS, offset);
  return before.includes("\n") ? offset - CONTEXT_CHARACTERS + before.indexOf("\n") + 1 : offset;
}

function lineEndNear(file: string, offset: number): number {
  if (offset + CONTEXT_CHARACTERS >= file.length) return file.length;
  return offset + Math.max(file.slice(offset, offset + CONTEXT_CHARACTERS).lastIndexOf("\n"), 0);
}

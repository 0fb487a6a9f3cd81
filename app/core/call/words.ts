import { split } from "shlex";
import { Problem } from "../problem.ts";

const QUOTED_OR_ESCAPED = /\$'(?:\\.|[^'\\])*'|'[^']*'|"(?:\\.|[^"\\])*"|\\./gs;

/**
 * Splits a command line as a POSIX shell would, but expands nothing. A backslash before a letter, a digit or a dot
 * escapes nothing, so it is kept, and `C:\tools\notes.exe` needs no quotes.
 */
export function splitWords(line: string): string[] {
  try {
    return split(line.replace(QUOTED_OR_ESCAPED, forShlex));
  } catch {
    throw new Problem("The command has a quote that is not closed, or ends in a backslash.");
  }
}

function forShlex(piece: string): string {
  if (/^\\[\p{L}\d_.]$/u.test(piece)) return `\\${piece}`;
  if (!piece.startsWith("$'")) return piece;
  // A shell reads these escapes as the bytes of UTF-8, and shlex as a character each.
  return piece.replace(/\\\\|((?:\\x[89a-f][\da-f])+)/g, (whole, bytes?: string) =>
    bytes ? decodeURIComponent(bytes.replaceAll("\\x", "%")) : whole,
  );
}

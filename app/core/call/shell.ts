// Commands for the user to read and paste. Nothing here is ever run through a shell.
import type { Program } from "../wire/origin.ts";

export type Shell = "posix" | "powershell";

/** Controls could act on the terminal that they are pasted into, and the rest could hide part of the command. */
const UNSEEN = /[\p{Cc}\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;
const hex = (code: number, width: number) => code.toString(16).padStart(width, "0");

function posixWord(word: string): string {
  // Bare, a word such as `NAME=value` would be an assignment at the start of a command.
  if (/^(-[\w@%+=:,./-]*|[\w@%+:,./-]+)$/.test(word)) return word;
  if (!word.match(UNSEEN)) return `'${word.replaceAll("'", `'\\''`)}'`;
  // Bytes, since the bash that macOS ships has no `\u`. `!` would start history expansion after an escaped quote.
  const bytes = (text: string) => Array.from(new TextEncoder().encode(text), (byte) => `\\x${hex(byte, 2)}`).join("");
  const escaped = word.replaceAll("\\", "\\\\").replace(/['!]/g, bytes).replaceAll("\n", "\\n").replace(UNSEEN, bytes);
  return `$'${escaped}'`;
}

/** PowerShell takes typographic quotes for quotes too. */
function powerShellWord(word: string): string {
  if (/^(--?)?[A-Za-z][\w-]*$/.test(word)) return word;
  if (!word.match(UNSEEN)) return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
  const escaped = word.replace(/[`$"\u201c-\u201e]/g, "`$&");
  return `"${escaped.replace(UNSEEN, (unseen) => `$([char]0x${hex(unseen.charCodeAt(0), 4)})`)}"`;
}

export const shellWords = (words: string[], shell: Shell = "posix"): string =>
  words.map(shell === "posix" ? posixWord : powerShellWord).join(" ");

/** A program's whole command, with its working folder and variables. */
export function shellCommand({ command, args, cwd, env = {} }: Program, shell: Shell): string {
  const words = (...list: string[]) => shellWords(list, shell);
  const variables = Object.entries(env);
  if (shell === "posix") {
    const assignments = variables.length > 0 ? ["env", ...variables.map(([name, value]) => `${name}=${value}`)] : [];
    return (cwd ? `${words("cd", cwd)} && ` : "") + words(...assignments, command, ...args);
  }
  return [
    ...(cwd ? [words("Set-Location", "-LiteralPath", cwd)] : []),
    ...variables.map(([name, value]) => words("Set-Item", "-LiteralPath", `env:${name}`, value)),
    `& ${words(command, ...args)}`,
  ].join("; ");
}

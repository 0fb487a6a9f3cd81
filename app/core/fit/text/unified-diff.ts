import { diffArrays } from "diff";
import { applySplices, inOrder, type Splice } from "./splice.ts";

const CONTEXT = 3;

/** Lines that take the place of others. `line` counts from 0, in the old text. */
type Replacement = { line: number; removed: number; added: string[] };

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Only the lines that the splices touch are compared, so thousands of edits to a large file cost little. */
function replacementsOf(text: string, lines: string[], splices: Splice[]): Replacement[] {
  const regions: { first: number; start: number; end: number; splices: Splice[] }[] = [];
  let [line, offset] = [0, 0];
  const goTo = (at: number) => {
    while (line < lines.length - 1 && offset + (lines[line] as string).length <= at)
      offset += (lines[line++] as string).length;
  };
  for (const splice of inOrder(splices)) {
    goTo(splice.start);
    const last = regions.at(-1);
    const region = last && offset < last.end ? last : { first: line, start: offset, end: 0, splices: [] };
    if (region !== last) regions.push(region);
    goTo(splice.end);
    region.end = offset + (lines[line]?.length ?? 0);
    region.splices.push(splice);
  }
  const replacements: Replacement[] = [];
  for (const { first, start, end, splices } of regions) {
    let line = first;
    for (const part of diffArrays(linesOf(text.slice(start, end)), linesOf(applySplices(text, splices, start, end)))) {
      if (part.added) replacements.push({ line, removed: 0, added: part.value });
      if (part.removed) replacements.push({ line, removed: part.value.length, added: [] });
      if (!part.added) line += part.value.length;
    }
  }
  return replacements;
}

/** The hunks of a unified diff, without the header that names the file. */
export function hunksOf(text: string, splices: Splice[]): string {
  const lines = linesOf(text);
  const groups: Replacement[][] = [];
  for (const replacement of replacementsOf(text, lines, splices)) {
    const last = groups.at(-1)?.at(-1);
    if (last && replacement.line - last.line - last.removed <= 2 * CONTEXT) groups.at(-1)?.push(replacement);
    else groups.push([replacement]);
  }
  const marked = (mark: string, some: string[]) =>
    some.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`)).join("");
  let gained = 0;
  const hunks = groups.map((group) => {
    const first = Math.max(0, (group[0] as Replacement).line - CONTEXT);
    let [body, done, gain] = ["", first, 0];
    for (const { line, removed, added } of group) {
      body +=
        marked(" ", lines.slice(done, line)) + marked("-", lines.slice(line, line + removed)) + marked("+", added);
      done = line + removed;
      gain += added.length - removed;
    }
    const after = lines.slice(done, done + CONTEXT);
    const size = done + after.length - first;
    const header = `@@ -${first + 1},${size} +${first + 1 + gained},${size + gain} @@\n`;
    gained += gain;
    return header + body + marked(" ", after);
  });
  return hunks.join("");
}

/** Git's own way with an unusual path: in quotes, with octal escapes. */
function gitPath(path: string): string {
  if (!/["\\]|[^ -~\u0080-\uffff]/.test(path)) return path;
  return `"${path.replace(/["\\]|[^ -~\u0080-\uffff]/g, (mark) => `\\${mark.charCodeAt(0).toString(8).padStart(3, "0")}`)}"`;
}

/** One file of a patch for `git apply`. `path` leads from the repository's root. */
export function unifiedDiff(path: string, text: string, splices: Splice[]): string {
  const [a, b] = [gitPath(`a/${path}`), gitPath(`b/${path}`)];
  const end = path.includes(" ") ? "\t" : "";
  return `diff --git ${a} ${b}\n--- ${a}${end}\n+++ ${b}${end}\n${hunksOf(text, splices)}`;
}

import { parseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { parseYaml } from "./yaml.ts";

export const withoutByteOrderMark = (text: string): string => (text.startsWith("\ufeff") ? text.slice(1) : text);

/**
 * Blanks what copying from a chat or a web page adds: a Markdown code fence, and no-break spaces for indentation. Every
 * other character keeps its line and column.
 */
export function withoutCopyMarks(text: string): string {
  const blank = (marks: string) => " ".repeat(marks.length);
  const unfenced = /^\s*```/.test(text) ? text.replace(/```.*/, blank).replace(/```(?=\s*$)/, blank) : text;
  if (!unfenced.includes("\u00a0")) return unfenced;
  // Each pattern looks back from a no-break space, so that the lines without one cost nothing.
  return unfenced
    .replace(/\u00a0(?<=(?:^|[\r\n]) *.)[ \u00a0]*/g, blank)
    .replace(/\u00a0(?<=(?:^|[\r\n]) *(?:(?:- )?"?[\w$/{}.-]+"?:|-).)/g, " ");
}

export const looksLikeJson = (text: string): boolean => /^\s*[{[]/.test(text);

/** Text that is no JSON or YAML at all, by its first characters. */
const OTHER_FORMS: [RegExp, string][] = [
  [/^\s*$/, "This is empty."],
  [/^(%PDF|PK\p{Cc}|[^\0]{0,200}\0)/u, "This is a binary file, not JSON or YAML."],
  [
    /^\s*<(!doctype html|html|head|body)/i,
    "This is an HTML page, not JSON or YAML. If it shows API documentation, open the JSON or YAML file that it loads.",
  ],
  [/^\s*<[?!a-z]/i, "This is XML, not JSON or YAML."],
];

/** UTF-16 read as UTF-8 has a NUL beside every ASCII character, which no parser's message would explain. */
export function refuseUnreadable(text: string, name: string): void {
  if (/^(\ufffd\ufffd)?([^\0]\0|\0[^\0]){2}/.test(text)) {
    throw new Problem(`${name} looks like UTF-16 text, as Windows PowerShell's > writes it. Save it as UTF-8.`);
  }
}

function refuseOtherForms(text: string): void {
  const reason = OTHER_FORMS.find(([form]) => form.test(text))?.[1];
  if (reason) throw new Problem(reason);
}

/** Reads JSON or YAML. Throws a `Problem` that names the line and column, or what the text looks like. */
export function parseDocument(text: string, name: string, warn: (message: string) => void): Json {
  refuseUnreadable(text, name);
  refuseOtherForms(text);
  if (!looksLikeJson(text) && !/^\s*\/[/*]/.test(text)) return parseYaml(text, warn);
  try {
    return parseJson(text);
  } catch (error) {
    // YAML's flow style starts like JSON, and only the name tells the two apart.
    if (looksLikeJson(text) && /\.ya?ml$/i.test(name)) return parseYaml(text, warn);
    throw error;
  }
}

/** What stands for each tag's start and end. */
const MARKDOWN = new Map([
  ["p", ["\n\n", "\n\n"]],
  ["br", ["  \n", ""]],
  ["code", ["`", "`"]],
  ["strong", ["**", "**"]],
  ["em", ["*", "*"]],
  ["ul", ["\n\n", "\n\n"]],
  ["ol", ["\n\n", "\n\n"]],
  ["li", ["\n- ", ""]],
]);

const CODE = /```[\s\S]*?```|`[^`\n]*`/;
const LINK = /<a\s[^<>]*?href="([^"<>\s]*)"[^<>]*>([^<>]*)<\/a>/;
const TAG = /<(\/?)(\w+) ?\/?>/;
const ANY = new RegExp(`${CODE.source}|${LINK.source}|${TAG.source}`, "g");

/** Some descriptions, such as Stripe's, are written in HTML. Its plainest tags become Markdown; the rest stay text. */
export function rewriteFormattingTags(text: string): string {
  return text.replace(ANY, (whole, href?: string, label?: string, slash?: string, name = "") => {
    if (href !== undefined) return `[${label}](<${href}>)`;
    return MARKDOWN.get(name)?.[slash ? 1 : 0] ?? whole;
  });
}

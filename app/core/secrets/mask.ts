import { isObject, type Json } from "../json/value.ts";
import { replaceSpans, type Span } from "./spans.ts";

/** Stands in for a secret. It is the same in a URL, a header, a JSON string and a command line. */
export const MASK = "********";

/** A longer row of stars is the user's own, as in a comment's frame. */
const IN_TEXT = /(?<!\*)\*{8}(?!\*)/;

/** Whether it is a text from which a secret was left out. Such a value is unknown: it is never sent or learned from. */
export const isMasked = (value: unknown): boolean => typeof value === "string" && IN_TEXT.test(value);

export function holdsMask(root: Json | undefined): boolean {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (isMasked(value)) return true;
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    else if (isObject(value)) for (const [key, child] of Object.entries(value)) pending.push(key, child);
  }
  return false;
}

/** Stars beside a secret go with it, so that the mask can be told afterwards. */
export function maskSpans(text: string, spans: Span[]): string {
  const widened = spans.map(({ start, end, ...rest }) => {
    const before = /\**$/.exec(text.slice(Math.max(0, start - 80), start))?.[0].length ?? 0;
    const after = /^\**/.exec(text.slice(end, end + 80))?.[0].length ?? 0;
    return { ...rest, start: start - before, end: end + after };
  });
  return replaceSpans(text, widened, ({ quote = "", suffix = "" }) => quote + MASK + suffix + quote);
}

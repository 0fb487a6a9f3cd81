import { stringifyJson, tryParseJson } from "../json/text.ts";
import { isNumber, isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { writtenForms } from "./forms.ts";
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
  return replaceSpans(text, widened, ({ quote = "" }) => quote + MASK + quote);
}

/** A shorter value is masked only in its own field, so that `DEBUG=1` does not garble a reply. */
const SHORTEST_SECRET = 8;
const LONGEST_EXCERPT = 2000;

export const isLongEnough = (secret: string): boolean => secret.length >= SHORTEST_SECRET;

/** A function that hides the secrets wherever they stand in a text, in every form that `writtenForms` knows. */
export function createMask(secrets: Iterable<string>): (text: string) => string {
  const long = [...secrets].filter((secret) => isLongEnough(secret) && secret !== MASK);
  const forms = [...new Set(long.flatMap(writtenForms))];
  return (text) => {
    let masked = "";
    let done = 0;
    for (const [start, end] of spansOf(text, forms)) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return done === 0 ? text : masked + text.slice(done);
  };
}

/** Found in the untouched text, so that hiding one secret cannot leave half of another that overlaps it. */
function spansOf(text: string, forms: string[]): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (const form of forms) {
    for (let at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + form.length)) {
      spans.push([at, at + form.length]);
    }
  }
  for (let from = 0, end = text.indexOf("…"); end >= 0; from = end + 1, end = text.indexOf("…", from)) {
    const before = text.slice(Math.max(from, end - LONGEST_EXCERPT), end);
    for (const form of forms) {
      const length = cutLength(before, form);
      if (length > 0) spans.push([end - length, end]);
    }
  }
  return spans.sort(([a], [b]) => a - b);
}

/** A message shortens a long value, which leaves the start of a secret before the ellipsis. This is how much of it. */
function cutLength(before: string, form: string): number {
  const start = form.slice(0, SHORTEST_SECRET);
  for (let at = before.indexOf(start); at >= 0; at = before.indexOf(start, at + 1)) {
    if (form.startsWith(before.slice(at))) return before.length - at;
  }
  return 0;
}

export const mask = (text: string, secrets: Iterable<string>): string => createMask(secrets)(text);

/** Masks each string, key and number of plain data, so that the result still is JSON of the same shape. */
export function maskData<T>(data: T, secrets: Iterable<string>): T {
  const hide = createMask(secrets);
  const visit = (value: Json): Json => {
    if (typeof value === "string") return hide(value);
    if (isNumber(value)) return hide(String(value)) === String(value) ? value : MASK;
    if (Array.isArray(value)) return value.map(visit);
    if (!isObject(value)) return value;
    const copy: JsonObject = {};
    for (const [key, child] of Object.entries(value)) setOwn(copy, hide(key), visit(child));
    return copy;
  };
  return visit(data as Json) as T;
}

/** Masks JSON as it was typed, unless a secret stood in a number: then the value is written anew, to stay JSON. */
export function maskJsonText(text: string, secrets: string[]): string {
  const masked = mask(text, secrets);
  if (masked === text || tryParseJson(masked) !== undefined) return masked;
  const value = tryParseJson(text);
  return value === undefined ? masked : stringifyJson(maskData(value, secrets), 2);
}

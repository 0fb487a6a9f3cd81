// Searching a text as it reads once its escapes are decoded, with the places of the text as it is written.
import { own } from "../json/value.ts";
import type { Finder, Span } from "./spans.ts";

type Escapes = { lead: string; pattern: RegExp; decode(written: string): string };

const CONTROLS: Record<string, string> = { b: "\b", f: "\f", n: "\n", r: "\r", t: "\t" };
const ENTITIES = Object.fromEntries(
  `amp& lt< gt> quot" apos' plus+ equals= sol/ bsol\\ num# percnt% excl! dollar$ commat@ lowbar_ period. comma, colon:
  semi; quest? ast* lpar( rpar)`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, -1), entry.slice(-1)]),
);

export const BACKSLASHES: Escapes = {
  lead: "\\",
  pattern: /\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|["'\\/bfnrt])/g,
  decode: (written) =>
    written.length > 2
      ? String.fromCharCode(Number.parseInt(written.slice(2), 16))
      : (CONTROLS[written.charAt(1)] ?? written.charAt(1)),
};

export const PERCENTS: Escapes = {
  lead: "%",
  // One character at a time: a byte of ASCII, or a lead byte and those that continue it.
  pattern: /%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi,
  decode(written) {
    try {
      return decodeURIComponent(written);
    } catch {
      return written;
    }
  },
};

const REFERENCES: Escapes = {
  lead: "&",
  pattern: /&(?:#\d{1,6}|#[xX][\da-fA-F]{1,5}|[a-z]{2,6});/g,
  decode: (written) =>
    written[1] === "#"
      ? String.fromCodePoint(Number(written.slice(2, -1).replace(/^x/i, "0x")))
      : (own(ENTITIES, written.slice(1, -1)) ?? written),
};

export const decoded = (text: string, { pattern, decode }: Escapes): string => text.replace(pattern, decode);

/** Moves spans of the decoded text to their places in the written one. */
export function inWritten(spans: Span[], written: string, { pattern, decode }: Escapes): Span[] {
  const places = new Map<number, number>();
  const escapes = written.matchAll(pattern);
  let next = escapes.next().value;
  let longer = 0;
  for (const offset of spans.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b)) {
    for (; next && next.index - longer < offset; next = escapes.next().value) {
      longer += next[0].length - decode(next[0]).length;
    }
    places.set(offset, offset + longer);
  }
  return spans.map((span) => ({ ...span, start: places.get(span.start) ?? 0, end: places.get(span.end) ?? 0 }));
}

/** Each kind is decoded apart, since a secret may itself hold what looks like another kind's escape. */
export function findDecoded(text: string, find: Finder, layers = 2): Span[] {
  let spans = find(text);
  if (layers === 0) return spans;
  for (const escapes of [BACKSLASHES, PERCENTS, REFERENCES]) {
    const plain = text.includes(escapes.lead) ? decoded(text, escapes) : text;
    const inner = plain.length === text.length ? [] : findDecoded(plain, find, layers - 1);
    if (inner.length > 0) spans = spans.concat(inWritten(inner, text, escapes));
  }
  return spans;
}

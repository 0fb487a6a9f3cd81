import type { SchemaObject } from "../schema/model.ts";
import { textsFor } from "./patterns.ts";

const LONGEST = 100_000;
const MOST = 10_001;

/** Each gives another text for each digit, so that an array of unique items can be filled. */
const FORMATS = new Map<string, (digit: number) => string>([
  ["date-time", (n) => `2025-01-1${n}T09:30:00Z`],
  ["date", (n) => `2025-01-1${n}`],
  ["time", (n) => `09:3${n}:00Z`],
  ["duration", (n) => `P${n}D`],
  ["email", (n) => `user${n}@example.com`],
  ["hostname", (n) => `host${n}.example.com`],
  ["ipv4", (n) => `192.0.2.${n}`],
  ["ipv6", (n) => `2001:db8::${n}`],
  ["uri", (n) => `https://example.com/${n}`],
  ["uri-template", (n) => `https://example.com/${n}/{id}`],
  ["uuid", (n) => `00000000-0000-4000-8000-00000000000${n}`],
  ["json-pointer", (n) => `/items/${n}`],
  ["json-pointer-uri-fragment", (n) => `#/items/${n}`],
  ["relative-json-pointer", (n) => `${n}/items`],
  ["regex", (n) => `^a{${n}}$`],
  ["byte", (n) => btoa(`text ${n}`)],
  ["int64", String],
]);

const ALIASES = new Map([
  ["iso-date-time", "date-time"],
  ["iso-time", "time"],
  ["idn-email", "email"],
  ["idn-hostname", "hostname"],
  ["url", "uri"],
  ["iri", "uri"],
  ["uri-reference", "uri"],
  ["iri-reference", "uri"],
  ["base64", "byte"],
  ["uint64", "int64"],
  ["int32", "int64"],
  ["decimal", "int64"],
]);

function writerOf({ contentEncoding = "", format = contentEncoding }: SchemaObject) {
  return FORMATS.get(ALIASES.get(format) ?? format);
}

export const hasKnownFormat = (schema: SchemaObject): boolean => writerOf(schema) !== undefined;

/** Texts for a string schema, the likeliest first. */
export function* stringsFor(schema: SchemaObject): Generator<string> {
  const least = Math.min(schema.minLength ?? 0, LONGEST);
  const most = schema.maxLength ?? Infinity;
  const write = writerOf(schema);
  // A pattern beside a format usually spells that format out, and a text made from it would miss the calendar's rules.
  for (let digit = 1; write && digit <= 9; digit += 1) {
    const text = write(digit);
    if (text.length >= least && text.length <= most) yield text;
  }
  if (schema.pattern !== undefined) yield* textsFor(schema.pattern, least, most);
  yield "string".padEnd(least, "x").slice(0, most);
  for (let n = 2; n <= MOST; n += 1) {
    const text = `string${n.toString(36)}`.padStart(least, "x");
    yield text.slice(Math.max(text.length - most, 0));
  }
}

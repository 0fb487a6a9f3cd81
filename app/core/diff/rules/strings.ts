import { quote } from "../../text/phrases.ts";
import { FORMAT_EXAMPLES } from "../../verdict/formats.ts";
import type { Question } from "../comparer.ts";
import { type Size, sizeOf } from "../sets/range.ts";
import { matches } from "../sets/scalars.ts";
import type { Variant } from "../sets/space.ts";
import { BREAKS, HARMLESS, UNSURE } from "../solver.ts";
import { compareSizes } from "./sizes.ts";

/** Patterns that every text matches, or that are written to mean so. */
const MATCHES_ALL = /^\^?(\.\*|\[\\s\\S\]\*|\(\.\*\))\$?$|^\^?$/;
/** Pairs of a format and one that contains it. */
const WIDENINGS = new Set([
  "uri uri-reference",
  "uri iri",
  "uri iri-reference",
  "uri-reference iri-reference",
  "email idn-email",
  "hostname idn-hostname",
  "int32 int64",
  "float double",
]);
const FORMAT_SIZES = new Map([
  ["date", { minLength: 10, maxLength: 10 }],
  ["date-time", { minLength: 20 }],
  ["uuid", { minLength: 36, maxLength: 36 }],
  ["ipv4", { minLength: 7, maxLength: 15 }],
  ["email", { minLength: 3 }],
  ["uri", { minLength: 2 }],
]);

type TextKeyword = "pattern" | "format" | "contentEncoding" | "contentMediaType";
const all = (variant: Variant, keyword: TextKeyword) => variant.schemas.flatMap((schema) => schema[keyword] ?? []);
const patternsOf = (variant: Variant) => all(variant, "pattern").filter((pattern) => !MATCHES_ALL.test(pattern));
const formatsOf = (variant: Variant) => all(variant, "format").filter((format) => FORMAT_EXAMPLES.has(format));
const quoted = (text: string | undefined) => text && quote(text);

export function compareStrings(from: Variant, to: Variant, question: Question): void {
  compareLengths(from, to, question);
  // A pattern or format that the other side lacks may say the same thing in its own way.
  const dropped = patternsOf(from).find((pattern) => !patternsOf(to).includes(pattern));
  const droppedFormat = formatsOf(from).find((format) => !formatsOf(to).includes(format));
  for (const pattern of patternsOf(to)) {
    if (patternsOf(from).includes(pattern)) continue;
    const grade = dropped || formatsOf(from).length > 0 ? UNSURE : BREAKS;
    question.loseSetting(grade, "pattern-changed", "the pattern", quoted(dropped), quote(pattern), {
      shows: { not: { pattern } },
    });
  }
  for (const format of formatsOf(to)) {
    if (formatsOf(from).some((ours) => ours === format || WIDENINGS.has(`${ours} ${format}`))) continue;
    const grade = !droppedFormat && patternsOf(from).length > 0 ? UNSURE : BREAKS;
    question.loseSetting(grade, "format-changed", "the format", quoted(all(from, "format")[0]), quote(format), {
      shows: { not: { format } },
    });
  }
  noteFormat(from, to, question);
  for (const keyword of ["contentEncoding", "contentMediaType"] as const) {
    const [[ours], [theirs]] = [all(from, keyword), all(to, keyword)];
    if (ours && theirs && ours !== theirs) {
      question.loseSetting(UNSURE, "format-changed", keyword, quote(ours), quote(theirs), { lenient: true });
    }
  }
}

function compareLengths(from: Variant, to: Variant, question: Question): void {
  const patterns = patternsOf(from);
  const implied = formatsOf(from).flatMap((format) => FORMAT_SIZES.get(format) ?? []);
  if (patterns.some((pattern) => !matches(pattern, ""))) implied.push({ minLength: 1 });
  const [written, known] = [sizeOf(from.schemas, "Length"), sizeOf([...from.schemas, ...implied], "Length")];
  const theirs = sizeOf(to.schemas, "Length");
  const ours: Size = {
    least: known.least < theirs.least ? written.least : known.least,
    most: known.most > theirs.most ? written.most : known.most,
  };
  // A pattern may already keep to a bound that is now written out.
  const finite = patterns.some((pattern) => /^\^.*\$$/.test(pattern) && !/[*+]|,\}/.test(pattern));
  const grades = [patterns.length > 0 && written.least === 0, finite && written.most === Infinity] as const;
  compareSizes(ours, theirs, "Length", question, [grades[0] ? UNSURE : BREAKS, grades[1] ? UNSURE : BREAKS]);
}

/** No value is held to an unknown format, but readers may parse by it. */
export function noteFormat(from: Variant, to: Variant, question: Question): void {
  const [[ours], [theirs]] = [all(from, "format"), all(to, "format")];
  if (question.direction === "strict" || !theirs || all(from, "format").includes(theirs)) return;
  if (from.type === "string" && FORMAT_EXAMPLES.has(theirs)) return;
  const widened = WIDENINGS.has(`${ours} ${theirs}`);
  const grade = ours && !widened ? UNSURE : HARMLESS;
  question.loseSetting(grade, "format-changed", "the format", quoted(ours), quote(theirs), { lenient: true });
}

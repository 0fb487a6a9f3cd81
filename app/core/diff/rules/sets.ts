import { equalJson } from "../../json/equal.ts";
import type { Json } from "../../json/value.ts";
import { preview } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { isAnything, liveVariants } from "../sets/overlap.ts";
import { annotationOf } from "../sets/part.ts";
import { numbersIn, rangeOf } from "../sets/range.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { BREAKS, HARMLESS, UNSURE } from "../solver.ts";
import { compareExclusiveness } from "./one-of.ts";
import { settleAsText } from "./sent.ts";
import { compareBranches } from "./unions.ts";
import { compareValues, loseTypes } from "./values.ts";

/** A range of at most this many numbers is compared with a list number by number. */
const MOST_COUNTED = 1024;

const brokenIn = (variants: Variant[]) => variants.flatMap(({ schemas }) => schemas).find(({ $broken }) => $broken);

export function compareSets(from: ValueSet, to: ValueSet, question: Question): void {
  if (question.direction === "from-old") noteAnnotations(from, to, question);
  const [ours, theirs] = [liveVariants(from), liveVariants(to)];
  const broken = brokenIn([...(ours ?? []), ...(theirs ?? [])])?.$broken?.replace(/\.$/, "");
  if (!ours || !theirs || broken) {
    question.lose(UNSURE, "undecided", `changed, and cannot be compared: ${broken ?? "it has too many alternatives"}`);
    return;
  }
  compareExclusiveness(from, to, question);
  if (isAnything(to)) return;

  const types = new Set(theirs.map(({ type }) => type));
  const meant = withoutLoose(ours, theirs, question);
  const open = from.space.carrier === "json" ? meant : settleAsText(meant, from, to, question);
  const kept = open.filter(({ type }) => types.has(type));
  const lost = open.map(({ type }) => type).filter((type) => !types.has(type));
  if (lost.length > 0) loseTypes(from, to, BREAKS, question, { shows: { type: [...new Set(lost)] } });
  // After "changed from anything to …" there is nothing to add.
  if (lost.length > 0 && isAnything(from)) return;
  const listed = new Map(kept.map((variant) => [variant, variant.values ?? countedOut(variant, theirs)]));
  compareValues(
    from,
    to,
    [...listed.values()].flatMap((values) => values ?? []),
    question,
  );
  compareBranches(
    from,
    to,
    kept.filter((variant) => !listed.get(variant)),
    question,
  );
}

/** An author who lists fields means an object, with `type: object` or without. */
const isLoose = ({ type, schemas }: Variant) =>
  type !== "object" &&
  schemas.some(({ properties }) => properties) &&
  schemas.every((schema) => !schema.type && !schema.enum);

function withoutLoose(ours: Variant[], theirs: Variant[], question: Question): Variant[] {
  const saysObject = theirs.some(({ type }) => type === "object") && !theirs.some(isLoose);
  if (question.direction === "strict" || !saysObject || !ours.some(isLoose)) return ours;
  question.lose(HARMLESS, "type-changed", `${question.either("now says", "no longer says")} that it is an object`);
  return ours.filter((variant) => !isLoose(variant));
}

function countedOut(variant: Variant, theirs: Variant[]): Json[] | undefined {
  const numbers = theirs.filter(({ type }) => type === "number");
  const plain = numbers.length === 1 && !numbers[0]?.values && numbers[0]?.schemas.every((s) => !s.not && !s.if);
  return variant.type === "number" && !plain ? numbersIn(rangeOf(variant.schemas), MOST_COUNTED) : undefined;
}

function noteAnnotations(before: ValueSet, after: ValueSet, question: Question): void {
  const [old, now] = [before, after].map((set) => annotationOf(set.roots, "default"));
  if (!equalJson(old, now)) {
    const [oldText, newText] = [old, now].map((value) => (value === undefined ? undefined : preview(value)));
    question.loseSetting(HARMLESS, "default-changed", "the default", oldText, newText);
  }
  const [was, is] = [before, after].map((set) => annotationOf(set.roots, "deprecated") === true);
  if (was !== is) question.lose(HARMLESS, "deprecated", `is ${is ? "now" : "no longer"} deprecated`);
}

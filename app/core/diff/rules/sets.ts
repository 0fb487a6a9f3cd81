import { canonicalJson, equalJson } from "../../json/equal.ts";
import type { Json } from "../../json/value.ts";
import { listOf, preview } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { typeNames } from "../labels.ts";
import { isAnything, liveVariants } from "../sets/overlap.ts";
import { annotationOf } from "../sets/part.ts";
import { numbersIn, rangeOf } from "../sets/range.ts";
import { accepts } from "../sets/scalars.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { BREAKS, HARMLESS, UNSURE } from "../solver.ts";
import { compareExclusiveness } from "./one-of.ts";
import { compareBranches } from "./unions.ts";

/** A range of at most this many numbers is compared with a list number by number. */
const MOST_COUNTED = 1024;

const shown = (values: Json[]) => listOf([...new Set(values.map((value) => preview(value)))], "or");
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
  const kept = ours.filter(({ type }) => types.has(type));
  if (kept.length < ours.length) loseTypes(from, to, question);
  // After "changed from anything to …" there is nothing to add.
  if (kept.length < ours.length && isAnything(from)) return;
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

function loseTypes(from: ValueSet, to: ValueSet, question: Question): void {
  const [before, after] = question.oldAndNew(typeNames(from), typeNames(to));
  const others = (names: string[]) => names.filter((name) => name !== "null").join();
  const text =
    others(before) === others(after) && others(after) !== ""
      ? question.either("can no longer be null", "can now be null")
      : `changed from ${listOf(before, "or")} to ${listOf(after, "or")}`;
  question.lose(BREAKS, "type-changed", text);
}

function countedOut(variant: Variant, theirs: Variant[]): Json[] | undefined {
  const numbers = theirs.filter(({ type }) => type === "number");
  const plain = numbers.length === 1 && !numbers[0]?.values && numbers[0]?.schemas.every((s) => !s.not && !s.if);
  return variant.type === "number" && !plain ? numbersIn(rangeOf(variant.schemas), MOST_COUNTED) : undefined;
}

function compareValues(from: ValueSet, to: ValueSet, values: Json[], question: Question): void {
  if (values.length === 0) return;
  const theirs = liveVariants(to) ?? [];
  // Looking a value up spares a walk through every branch of a long union of constants.
  const listed = theirs.flatMap((variant) => variant.values?.map(canonicalJson) ?? []);
  const once = new Set(listed);
  const lookUp = once.size === listed.length && theirs.every((variant) => variant.values || variant.type === "object");
  const holds = (set: ValueSet, value: Json) =>
    set.roots.every((part) => accepts(part, value)) && !set.within?.parts.some((part) => !accepts(part, value));
  const lost = values.filter(
    (value) => !(lookUp ? once.has(canonicalJson(value)) : holds(to, value)) && holds(from, value),
  );
  if (lost.length === 0) return;
  question.lose(BREAKS, "values-changed", `${question.either("can no longer be", "can now be")} ${shown(lost)}`);
}

function noteAnnotations(before: ValueSet, after: ValueSet, question: Question): void {
  const [old, now] = [before, after].map((set) => annotationOf(set.roots, "default"));
  if (!equalJson(old, now)) {
    const [oldText, newText] = [old, now].map((value) => (value === undefined ? undefined : preview(value)));
    question.loseSetting(HARMLESS, "default-changed", "the default", oldText, newText);
  }
  if (annotationOf(after.roots, "deprecated") && !annotationOf(before.roots, "deprecated")) {
    question.lose(HARMLESS, "deprecated", "is now deprecated");
  }
}

import { canonicalJson } from "../../json/equal.ts";
import type { Json } from "../../json/value.ts";
import { listOf, preview } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { typeNames } from "../labels.ts";
import { liveVariants } from "../sets/overlap.ts";
import { holds } from "../sets/scalars.ts";
import type { ValueSet } from "../sets/space.ts";
import { BREAKS, type Grade, type Loss } from "../solver.ts";

export function loseTypes(from: ValueSet, to: ValueSet, grade: Grade, question: Question, more?: Partial<Loss>): void {
  const [before, after] = question.oldAndNew(typeNames(from), typeNames(to));
  const others = (names: string[]) => names.filter((name) => name !== "null").join();
  if (before.join() === after.join() && grade !== BREAKS) return;
  const text =
    others(before) === others(after) && others(after) !== ""
      ? question.either("can no longer be null", "can now be null")
      : `changed from ${listOf(before, "or")} to ${listOf(after, "or")}`;
  question.lose(grade, "type-changed", text, more);
}

export function loseValues(lost: Json[], question: Question): void {
  if (lost.length === 0) return;
  const shown = listOf([...new Set(lost.map((value) => preview(value)))], "or");
  const text = `${question.either("can no longer be", "can now be")} ${shown}`;
  question.lose(BREAKS, "values-changed", text, { shows: { enum: lost } });
}

export function compareValues(from: ValueSet, to: ValueSet, values: Json[], question: Question): void {
  if (values.length === 0) return;
  const theirs = liveVariants(to) ?? [];
  // Looking a value up spares a walk through every branch of a long union of constants.
  const listed = theirs.flatMap((variant) => variant.values?.map(canonicalJson) ?? []);
  const once = new Set(listed);
  const lookUp = once.size === listed.length && theirs.every((variant) => variant.values || variant.type === "object");
  const isKept = (value: Json) => (lookUp ? once.has(canonicalJson(value)) : holds(to, value));
  loseValues(
    values.filter((value) => !isKept(value) && holds(from, value)),
    question,
  );
}

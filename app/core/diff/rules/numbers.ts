import type { Question } from "../comparer.ts";
import { type Bound, divides, isTighter, type Range, rangeOf } from "../sets/range.ts";
import type { Variant } from "../sets/space.ts";
import { BREAKS } from "../solver.ts";
import { noteFormat } from "./strings.ts";

const boundText = (bound: Bound | undefined) => bound && `${bound.value}${bound.exclusive ? " (exclusive)" : ""}`;
const isPlain = ({ step }: Range) => !step || step.eq(1);

export function compareNumberRanges(from: Variant, to: Variant, question: Question): void {
  const [ours, theirs] = [rangeOf(from.schemas), rangeOf(to.schemas)];
  if (theirs.step && !(ours.step && divides(theirs.step, ours.step))) {
    if (isPlain(ours) && isPlain(theirs)) {
      const text = question.either("changed from number to integer", "changed from integer to number");
      question.lose(BREAKS, "type-changed", text);
    } else question.loseSetting(BREAKS, "bound-changed", "multipleOf", ours.step?.toString(), theirs.step.toString());
  }
  // A step moves the bounds inward, which the line above has reported.
  const moved = rangeOf(to.schemas.map(({ type: _, multipleOf: __, ...bounds }) => bounds));
  for (const [end, setting, inward] of [
    ["low", "minimum", 1],
    ["high", "maximum", -1],
  ] as const) {
    if (isTighter(moved[end], ours[end], inward)) {
      question.loseSetting(BREAKS, "bound-changed", setting, boundText(ours[end]), boundText(theirs[end]));
    }
  }
  if (question.check.losses.length === 0) noteFormat(from, to, question);
}

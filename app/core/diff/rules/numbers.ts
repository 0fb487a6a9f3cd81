import type { SchemaObject } from "../../schema/model.ts";
import { quote } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { type Bound, divides, INT32, isTighter, numberOf, type Range, rangeOf } from "../sets/range.ts";
import type { Variant } from "../sets/space.ts";
import { BREAKS, HARMLESS } from "../solver.ts";
import { noteFormat } from "./strings.ts";

const boundText = (bound: Bound | undefined) => bound && `${bound.value}${bound.exclusive ? " (exclusive)" : ""}`;
const isPlain = ({ step }: Range) => !step || step.eq(1);

function beyond({ value, exclusive }: Bound, inward: number): SchemaObject {
  const keyword =
    inward > 0 ? (exclusive ? "maximum" : "exclusiveMaximum") : exclusive ? "minimum" : "exclusiveMinimum";
  return { [keyword]: numberOf(value) };
}

export function compareNumberRanges(from: Variant, to: Variant, question: Question): void {
  const [ours, theirs] = [rangeOf(from.schemas), rangeOf(to.schemas)];
  if (theirs.step && !(ours.step && divides(theirs.step, ours.step))) {
    const shows = { not: { multipleOf: numberOf(theirs.step) } };
    if (isPlain(ours) && isPlain(theirs)) {
      const text = question.either("changed from number to integer", "changed from integer to number");
      question.lose(BREAKS, "type-changed", text, { shows });
    } else
      question.loseSetting(BREAKS, "bound-changed", "multipleOf", ours.step?.toString(), theirs.step.toString(), {
        shows,
      });
  }
  // A step moves the bounds inward, which the line above has reported.
  const moved = rangeOf(to.schemas.map(({ type: _, multipleOf: __, ...bounds }) => bounds));
  let leavesInt32 = false;
  for (const [end, setting, inward] of [
    ["low", "minimum", 1],
    ["high", "maximum", -1],
  ] as const) {
    const bound = moved[end];
    if (!bound || !isTighter(bound, ours[end], inward)) continue;
    // Zod 4 writes the safe integers' bounds on every integer, and a JavaScript server never held larger ones.
    const isZods = theirs.step && !ours[end] && bound.value.eq(-inward * Number.MAX_SAFE_INTEGER);
    if (to.schemas.some(({ format }) => format === "int32") && bound.value.eq(Number(INT32[setting]))) {
      if (!leavesInt32) {
        const formats = from.schemas.flatMap(({ format }) => (format ? quote(format) : []));
        question.loseSetting(BREAKS, "format-changed", "the format", formats[0], '"int32"', {
          shows: beyond(bound, inward),
        });
      }
      leavesInt32 = true;
      continue;
    }
    const [before, after] = [boundText(ours[end]), boundText(theirs[end])];
    question.loseSetting(isZods ? HARMLESS : BREAKS, "bound-changed", setting, before, after, {
      shows: beyond(bound, inward),
    });
  }
  if (question.check.losses.length === 0) noteFormat(from, to, question);
}

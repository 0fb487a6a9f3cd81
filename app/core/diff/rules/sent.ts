// In a URL, a header, a form or on a command line, every value is text: 7, "7" and [7] arrive alike.
import { numbersFor } from "../../example/numbers.ts";
import { stringsFor } from "../../example/strings.ts";
import { stringifyJson, tryParseJson } from "../../json/text.ts";
import { isNumber, type Json } from "../../json/value.ts";
import type { Question } from "../comparer.ts";
import { itemOf, lengthOf } from "../sets/members.ts";
import { liveVariants } from "../sets/overlap.ts";
import { numberOf, numbersIn, rangeOf } from "../sets/range.ts";
import { holds } from "../sets/scalars.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { BREAKS, HARMLESS, UNSURE } from "../solver.ts";
import { take } from "../take.ts";
import { loseTypes, loseValues } from "./values.ts";

const SAMPLES = 8;
const MOST_COUNTED = 1024;

/** Settles the variants that `to` may take under another type, and returns the others. */
export function settleAsText(variants: Variant[], from: ValueSet, to: ValueSet, question: Question): Variant[] {
  const { space } = question.comparer;
  const theirs = liveVariants(to) ?? [];
  const list = theirs.find((each) => each.type === "array" && lengthOf(each).least <= 1 && lengthOf(each).most >= 1);
  // A flag that is on or off has no word after it.
  const isWord = (value: Json) => isNumber(value) || (typeof value === "boolean" && space.carrier !== "argv");
  const spellings = (value: Json): Json[] => {
    const other = typeof value === "string" && /^(-?\d|true$|false$)/.test(value) ? tryParseJson(value) : value;
    return other !== undefined && isWord(other) ? [value, other, stringifyJson(other)] : [value];
  };
  const takes = (value: Json) =>
    spellings(value).some((each) => holds(to, each) || (list && holds(itemOf(list, 0), each)));

  function settles(variant: Variant): boolean {
    const { type, values, schemas } = variant;
    const isMissing = !theirs.some((each) => each.type === type);
    // A null is left out.
    if (type === "null") return isMissing;
    if (type === "array" && isMissing && lengthOf(variant).most > 1) {
      // An empty list sends nothing, and a list of one sends what its item does.
      loseTypes(from, to, BREAKS, question, { shows: { type: "array", minItems: 2 } });
      return true;
    }
    if (type === "object" || type === "array" || (type === "boolean" && !isWord(true))) return false;
    if (!values && !isMissing) return false;
    const all = values ?? (type === "number" ? numbersIn(rangeOf(schemas), MOST_COUNTED) : undefined);
    if (all) {
      if (!all.some((value) => !holds(to, value) && takes(value))) return false;
      loseValues(
        all.filter((value) => !takes(value)),
        question,
      );
      return true;
    }
    if (list) {
      question.link({ check: question.comparer.sets(space.set([], variant), itemOf(list, 0), question.direction) });
      return true;
    }
    const refused = samplesOf(variant).filter((value) => !takes(value));
    if (refused.length > 0) loseTypes(from, to, BREAKS, question, { shows: { enum: refused } });
    else if (type === "string" || !theirs.some(isFreeText)) loseTypes(from, to, UNSURE, question, { lenient: true });
    return true;
  }

  const rest = variants.filter((variant) => !settles(variant));
  if (rest.length < variants.length) loseTypes(from, to, HARMLESS, question);
  return rest;
}

const isFreeText = ({ type, values, schemas }: Variant) =>
  type === "string" && !values && schemas.every(({ pattern, maxLength }) => (pattern ?? maxLength) === undefined);

function samplesOf(variant: Variant): Json[] {
  const merged = Object.assign({}, ...variant.schemas);
  const { low, high, step } = rangeOf(variant.schemas);
  const ends = [low, high].flatMap((bound) => (bound ? [numberOf(bound.value)] : []));
  const samples: Json[] =
    variant.type === "string"
      ? [...take(stringsFor(merged), SAMPLES)]
      : [...take(numbersFor(merged, step !== undefined), SAMPLES), ...ends];
  return samples.filter((value) => holds(variant.space.set([], variant), value));
}

import { stringsFor } from "../../example/strings.ts";
import { shapeOf } from "../../schema/shape.ts";
import { quote } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { type Fields, fieldsOf, isNothing, keyCountOf, patternFieldOf, valuesUnder } from "../sets/members.ts";
import { isAnything } from "../sets/overlap.ts";
import { annotationOf } from "../sets/part.ts";
import { sizeOf } from "../sets/range.ts";
import { accepts, matches } from "../sets/scalars.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { atMost, BREAKS, type Grade, HARMLESS, KEYS, UNSURE } from "../solver.ts";
import { take } from "../take.ts";
import { compareSizes } from "./sizes.ts";

export const fieldStep = (key: string): string => (/^[\w$-]+$/.test(key) ? `.${key}` : `[${quote(key)}]`);
export const patternStep = (pattern: string): string => `[/${pattern}/]`;
export const REST_STEP = "[key]";

export function compareObjects(from: Variant, to: Variant, question: Question): void {
  const [ours, theirs] = [fieldsOf(from), fieldsOf(to)];
  for (const key of new Set([...ours.named.keys(), ...theirs.named.keys()])) compareField(from, to, key, question);
  compareOtherKeys(from, to, question);
  compareSizes(keyCountOf(from), sizeOf(to.schemas, "Properties"), "Properties", question);
}

function compareField(from: Variant, to: Variant, key: string, question: Question): void {
  const [ours, theirs] = [fieldsOf(from), fieldsOf(to)];
  const [sent, taken] = [valuesUnder(from, key), valuesUnder(to, key)];
  const inOurs = ours.named.has(key) && !isNothing(sent);
  const inTheirs = theirs.named.has(key) && !isNothing(taken);
  const missing = theirs.required.has(key) && !ours.required.has(key);
  const [before, after] = question.oldAndNew(sent, taken);
  const isNew = question.either(inTheirs, inOurs);
  const where = { field: key, at: annotationOf((isNew ? after : before).roots, "$at"), inOld: !isNew };
  const descend = (most: Grade) => question.descend(sent, taken, fieldStep(key), key, atMost(most));
  const [lacking, holding] = [{ not: { required: [key] } }, { required: [key] }];

  if (question.direction === "strict" || (inOurs && inTheirs)) {
    if (missing)
      question.lose(BREAKS, "required-changed", question.either("is now required", "is no longer required"), {
        ...where,
        shows: lacking,
      });
    // Nobody sends a key that their own schema does not name.
    descend(inOurs || !isAnything(sent) || !inTheirs ? BREAKS : HARMLESS);
  } else if (inOurs || inTheirs) {
    const required = question.either(theirs, ours).required.has(key);
    const refused = missing || (inOurs && isNothing(taken));
    const more = { ...where, shows: missing ? lacking : holding, lenient: !refused };
    if (isNew)
      question.lose(missing ? BREAKS : HARMLESS, "field-added", `was added${required ? " as required" : ""}`, more);
    else question.lose(refused ? BREAKS : UNSURE, "field-removed", "was removed", more);
    // Where the other side is a map, the field must still agree with its values.
    if (describesValues(inOurs ? taken : sent)) descend(isNew ? UNSURE : BREAKS);
  } else if (isNothing(taken) && !isNothing(sent)) {
    const text = question.either("is now forbidden", "is no longer forbidden");
    question.lose(question.either(BREAKS, UNSURE), "field-forbidden", text, {
      ...where,
      shows: holding,
      lenient: question.direction === "from-new",
    });
  }
}

const describesValues = (set: ValueSet) => !isNothing(set) && !isAnything(set);

/** A key that neither version names, and that matches the pattern or, without one, no pattern of theirs. */
function otherKey(both: Fields[], pattern?: string): string {
  const isOther = (key: string) =>
    both.every(
      ({ named, patterns }) =>
        !named.has(key) && (pattern !== undefined || !patterns.some((each) => matches(each, key))),
    );
  const names = both.flatMap(({ keys }) => keys.map((part) => shapeOf(part.view, part.schema).schema));
  const fits = (key: string) => both.every(({ keys }) => keys.every((part) => accepts(part, key)));
  const made = [...names, { pattern }].flatMap(
    (schema) => schema.enum?.map(String) ?? [...take(stringsFor(schema), 3)],
  );
  const keys = [...(pattern === undefined ? ["other", "x", "0"] : []), ...made];
  const others = keys.filter((key) => isOther(key) && (pattern === undefined || matches(pattern, key)));
  return others.find(fits) ?? others[0] ?? "other";
}

function compareOtherKeys(from: Variant, to: Variant, question: Question): void {
  const [ours, theirs] = [fieldsOf(from), fieldsOf(to)];
  if (sizeOf(from.schemas, "Properties").most <= ours.required.size) return;
  const patterns = new Set([...ours.patterns, ...theirs.patterns]);
  // Which keys two different patterns share cannot be told.
  const rewritten = patterns.size > Math.max(ours.patterns.length, theirs.patterns.length);
  let open = !isNothing(ours.rest);

  const compare = (sent: ValueSet, taken: ValueSet, step: string, keys: string, pattern?: string) => {
    if (isNothing(sent)) return;
    open = true;
    const unsure = rewritten && pattern !== undefined;
    if (sent === taken) return;
    const key = otherKey([ours, theirs], pattern);
    if (!isNothing(taken)) return question.descend(sent, taken, step, key, atMost(unsure ? UNSURE : BREAKS));
    // More fields in an output break no reader, though a strict validator would refuse them.
    const grade = unsure || question.direction === "from-new" ? UNSURE : BREAKS;
    question.lose(grade, "other-fields", question.either(`no longer allows ${keys}`, `now allows ${keys}`), {
      shows: { required: [key] },
      lenient: question.direction === "from-new",
    });
  };
  for (const pattern of patterns) {
    const keys = `keys that match ${quote(pattern)}`;
    compare(patternFieldOf(from, pattern), patternFieldOf(to, pattern), patternStep(pattern), keys, pattern);
  }
  compare(ours.rest, theirs.rest, REST_STEP, "other fields");
  for (const added of theirs.patterns.filter((pattern) => !ours.patterns.includes(pattern))) {
    for (const pattern of ours.patterns) {
      const check = question.comparer.sets(patternFieldOf(from, pattern), patternFieldOf(to, added), "strict");
      const text = `${question.either("now has", "no longer has")} a rule for keys that match ${quote(added)}`;
      if (!rewritten) question.link({ check, summary: question.loss("other-fields", text), regrade: atMost(UNSURE) });
    }
  }
  if (open && theirs.keys.length > 0) {
    const { space } = from;
    const namesOf = ({ keys }: typeof ours) => space.set([...keys, space.made.get({ type: "string" })]);
    question.descend(
      namesOf(ours),
      namesOf(theirs),
      " (its keys)",
      KEYS,
      atMost(isNothing(ours.rest) ? UNSURE : BREAKS),
    );
  }
}

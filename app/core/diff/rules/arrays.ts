import type { SchemaObject } from "../../schema/model.ts";
import type { Question } from "../comparer.ts";
import { schemaOf } from "../sets/as-schema.ts";
import { itemOf, lengthOf, prefixLength } from "../sets/members.ts";
import { areDisjoint, liveVariants } from "../sets/overlap.ts";
import { partOf } from "../sets/part.ts";
import type { Variant } from "../sets/space.ts";
import { BREAKS, type Check } from "../solver.ts";
import { exactly } from "./logic.ts";
import { compareSizes } from "./sizes.ts";

export function compareArrays(from: Variant, to: Variant, question: Question): void {
  const [ours, theirs] = [lengthOf(from), lengthOf(to)];
  const counted = containsOf(to).some(({ least }) => least >= theirs.least);
  compareSizes(ours, counted ? { ...theirs, least: 0 } : theirs, "Items", question);

  const prefix = Math.max(prefixLength(from), prefixLength(to));
  for (let index = 0; index <= prefix && index < Math.min(ours.most, theirs.most); index++) {
    question.descend(itemOf(from, index), itemOf(to, index), index < prefix ? `[${index}]` : "[]", index);
  }
  if (isUnique(to) && !isUnique(from) && ours.most > 1 && mayRepeat(from, ours.most)) {
    question.lose(BREAKS, "bound-changed", question.either("must now hold unique items", "may now repeat items"), {
      shows: { minItems: 2, not: { uniqueItems: true } },
    });
  }
  for (const wanted of containsOf(to)) compareContains(from, wanted, question);
}

const isUnique = ({ schemas }: Variant) => schemas.some((schema) => schema.uniqueItems);

/** A tuple of different constants cannot. */
function mayRepeat(variant: Variant, length: number): boolean {
  if (length > prefixLength(variant)) return true;
  const positions = Array.from({ length }, (_, index) => liveVariants(itemOf(variant, index)));
  return positions.some((ours, index) =>
    positions
      .slice(0, index)
      .some((theirs) => !ours || !theirs || ours.some((a) => theirs.some((b) => !areDisjoint(a, b)))),
  );
}

function containsOf({ parts, space }: Variant) {
  return parts.flatMap(({ schema: { contains, minContains = 1, maxContains = Infinity }, view }) =>
    contains === undefined ? [] : [{ set: space.set([partOf(contains, view)]), least: minContains, most: maxContains }],
  );
}

function compareContains(from: Variant, wanted: ReturnType<typeof containsOf>[number], question: Question): void {
  const { comparer } = question;
  const { solver } = comparer;
  const length = lengthOf(from);
  const text = question.either("has a stricter rule on what it contains", "has a looser rule on what it contains");
  const demand = (options: Check[], shows?: SchemaObject) => {
    const rule = { contains: schemaOf(wanted.set), minContains: wanted.least };
    const more = {
      shows,
      caught: () => ({ not: wanted.most < Infinity ? { ...rule, maxContains: wanted.most } : rule }),
    };
    if (options.length === 0) question.lose(BREAKS, "contains-changed", text, more);
    else
      question.link({
        check: solver.choose(options),
        summary: question.loss("contains-changed", text, more),
        regrade: exactly,
      });
  };
  if (wanted.least > 0) {
    const promised = containsOf(from).filter(({ least }) => least >= wanted.least);
    const options = promised.map(({ set }) => comparer.sets(set, wanted.set, "strict"));
    const firstItems = solver.ask(undefined, (check) => {
      for (let index = 0; index < wanted.least && index <= prefixLength(from); index++) {
        solver.link(check, { check: comparer.sets(itemOf(from, index), wanted.set, "strict") });
      }
    });
    demand(length.least >= wanted.least ? [...options, firstItems] : options);
  }
  if (wanted.most < length.most) {
    const promised = containsOf(from).filter(({ most }) => most <= wanted.most);
    demand(
      promised.map(({ set }) => comparer.sets(wanted.set, set, "strict")),
      { minItems: wanted.most + 1, minContains: wanted.most + 1 },
    );
  }
}

import { listOf, preview } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { branchLabel } from "../labels.ts";
import { pairVariants } from "../pairing.ts";
import { memo } from "../sets/memo.ts";
import { areDisjoint, liveVariants, tagsClash } from "../sets/overlap.ts";
import { type Part, partOf } from "../sets/part.ts";
import type { Space, ValueSet, Variant } from "../sets/space.ts";
import { BREAKS, type Check, UNSURE } from "../solver.ts";
import { splitsOf } from "./splits.ts";

export const branchStep = (variant: Variant): string => `<${branchLabel(variant)}>`;

/** Each of `branches`, which belong to `from`, must fit a branch of `to`, or several between them. */
export function compareBranches(from: ValueSet, to: ValueSet, branches: Variant[], question: Question): void {
  const { comparer, direction } = question;
  const [ours, theirs] = [liveVariants(from) ?? [], liveVariants(to) ?? []];
  const pairs = pairVariants(...question.oldAndNew(ours, theirs)).map((pair) => question.oldAndNew(...pair));
  const partners = new Map(pairs);
  const countOf = (variants: Variant[], like: Variant) => variants.filter(({ type }) => type === like.type).length;

  for (const branch of branches) {
    const partner = partners.get(branch);
    const rivals = theirs.filter(({ type }) => type === branch.type);
    const detail = partner && comparer.variants(branch, partner, direction);
    if (detail && rivals.length === 1 && countOf(ours, branch) === 1) {
      question.link({ check: detail });
      continue;
    }
    const label = branchLabel(branch);
    const listed = rivals.every(({ values }) => values) && rivals.flatMap(({ values = [] }) => values);
    const limit =
      listed &&
      `limited to ${listOf(
        listed.map((value) => preview(value)),
        "or",
      )}`;
    const gained = question.either(`no longer has the alternative ${label}`, `has a new alternative, ${label}`);
    const summary = limit
      ? question.loss("values-changed", question.either(`is now ${limit}`, `is no longer ${limit}`))
      : question.loss("alternative-changed", partner ? `has a changed alternative, ${label}` : gained);
    const check = comparer.solver.choose(waysToFit(branch, to, rivals, partner, question));
    const step = partner && branchStep(question.oldAndNew(branch, partner)[1]);
    question.link({ check, detail, summary, step });
  }
}

function* waysToFit(
  branch: Variant,
  to: ValueSet,
  rivals: Variant[],
  partner: Variant | undefined,
  question: Question,
) {
  const { comparer } = question;
  const { solver, space } = comparer;
  if (partner) yield comparer.variants(branch, partner, question.direction);
  const near = rivals.filter((rival) => !tagsClash(branch, rival));
  for (const rival of near) if (rival !== partner && !rival.values) yield comparer.variants(branch, rival, "strict");
  for (const pieces of near.length > 1 ? splitsOf(branch, near) : []) {
    yield solver.ask(undefined, (check: Check) => {
      for (const piece of pieces)
        solver.link(check, { check: comparer.sets(space.set([piece], branch), to, "strict") });
    });
  }
  // A pattern may allow no more than a list does.
  const patterned =
    rivals.some(({ values }) => values) && branch.schemas.some(({ pattern }) => /^\^[^*+]*\$$/.test(pattern ?? ""));
  yield solver.ask(undefined, (check) => solver.lose(check, patterned ? UNSURE : BREAKS, question.loss("", "")));
}

/** How many pairs of a `oneOf`'s branches one value might match. Such a value is refused. */
const overlapsIn = memo((space: Space) =>
  memo(({ schema, view }: Part): number => {
    const branches = (schema.oneOf ?? []).map((branch) => liveVariants(space.set([partOf(branch, view)])) ?? []);
    // Listed values are tested one by one, and a discriminator picks one branch.
    const open = schema.$tag ? [] : branches.filter((variants) => variants.some(({ values }) => !values));
    const listed = branches.filter((variants) => !open.includes(variants) && !schema.$tag);
    const meet = (a: Variant[], b: Variant[]) => a.some((ours) => b.some((theirs) => !areDisjoint(ours, theirs)));
    return open.reduce(
      (sum, a, index) => sum + [...open.slice(index + 1), ...listed].filter((b) => meet(a, b)).length,
      0,
    );
  }),
);

/** Elsewhere `oneOf` is read as `anyOf`, which is the same only while its branches do not overlap. */
export function compareExclusiveness(from: ValueSet, to: ValueSet, question: Question): void {
  const count = (set: ValueSet) => {
    const unions = new Set(liveVariants(set)?.flatMap(({ parts }) => parts.filter(({ schema }) => schema.oneOf)));
    return [...unions].reduce((sum, part) => sum + overlapsIn(set.space)(part), 0);
  };
  if (count(to) > 0 && count(to) > count(from)) {
    const text = question.either("now refuses", "no longer refuses");
    question.lose(UNSURE, "alternative-changed", `${text} values that match several branches of its oneOf`);
  }
}

import { groupBy } from "../../infer/columns.ts";
import { listOf, preview } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { branchLabel } from "../labels.ts";
import { pairVariants } from "../pairing.ts";
import { fieldsOf } from "../sets/members.ts";
import { liveVariants, tagsClash } from "../sets/overlap.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { BREAKS, type Check, FITS, HARMLESS, UNSURE } from "../solver.ts";
import { splitsOf } from "./splits.ts";

export const branchStep = (variant: Variant): string => `<${branchLabel(variant)}>`;

/** Each of `branches`, which belong to `from`, must fit a branch of `to`, or several between them. */
export function compareBranches(from: ValueSet, to: ValueSet, branches: Variant[], question: Question): void {
  const { comparer, direction } = question;
  const [ours, theirs] = [liveVariants(from) ?? [], liveVariants(to) ?? []];
  const pairs = pairVariants(...question.oldAndNew(ours, theirs)).map((pair) => question.oldAndNew(...pair));
  const partners = new Map(pairs);
  const [oursByType, theirsByType] = [ours, theirs].map((variants) => groupBy(variants, ({ type }) => type));

  for (const branch of branches) {
    const partner = partners.get(branch);
    const rivals = theirsByType?.get(branch.type) ?? [];
    const isOnly = oursByType?.get(branch.type)?.length === 1;
    const detail = partner && comparer.variants(branch, partner, direction);
    if (detail && rivals.length === 1 && isOnly) {
      question.link({ check: detail });
      continue;
    }
    const summary = describeMisfit(branch, rivals, partner, isOnly, question);
    const check = comparer.solver.choose(waysToFit(branch, to, rivals, partner, question), partner ? HARMLESS : FITS);
    const step = partner && branchStep(question.oldAndNew(branch, partner)[1]);
    question.link({ check, detail, summary, step, branch });
  }
}

function describeMisfit(
  branch: Variant,
  rivals: Variant[],
  partner: Variant | undefined,
  isOnly: boolean,
  question: Question,
) {
  const label = branchLabel(branch);
  if (partner) return question.loss("alternative-changed", `has a changed alternative, ${label}`);
  const listed = rivals.every(({ values }) => values);
  if (!listed && !isOnly) {
    return question.loss(
      "alternative-changed",
      question.either(`no longer has the alternative ${label}`, `has a new alternative, ${label}`),
    );
  }
  const allowed = listOf(
    rivals.flatMap((rival) => rival.values?.map((value) => preview(value)) ?? branchLabel(rival)),
    "or",
  );
  return question.loss(
    listed ? "values-changed" : "alternative-changed",
    `is ${question.either("now", "no longer")} limited to ${allowed}`,
  );
}

/** Such a rival holds neither the branch nor any piece of it, so a wide union is spared a question for each pair. */
function needsUnknownField(rival: Variant, branch: Variant): boolean {
  if (rival.type !== "object") return false;
  for (const key of fieldsOf(rival).required) if (!fieldsOf(branch).named.has(key)) return true;
  return false;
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
  const near = rivals.filter((rival) => !tagsClash(branch, rival) && !needsUnknownField(rival, branch));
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

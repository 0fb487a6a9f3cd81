import { memo } from "../../cached.ts";
import type { Schema } from "../../schema/model.ts";
import { listOf, preview, quote } from "../../text/phrases.ts";
import type { Question } from "../comparer.ts";
import { partsIn } from "../sets/members.ts";
import { isEmptySet, liveVariants } from "../sets/overlap.ts";
import { type Part, partOf, skipReferences } from "../sets/part.ts";
import { listedIn } from "../sets/scalars.ts";
import type { Variant } from "../sets/space.ts";
import { atMost, BREAKS, type Grade, HARMLESS, UNSURE } from "../solver.ts";

/** Under a negation, a difference that is harmless elsewhere may turn the answer. */
export const exactly = (grade: Grade): Grade => (grade === HARMLESS ? UNSURE : grade);

/** `if`, `dependentRequired` and `dependentSchemas` in one form. */
type Condition = { test: Part; opposite: Part; then: Part; otherwise: Part };

const conditionsIn = memo(({ schema, view }: Part): Condition[] => {
  const condition = (test: Schema, then: Schema = true, otherwise: Schema = true) => ({
    test: partOf(test, view),
    opposite: partOf({ not: test }, view),
    then: partOf(then, view),
    otherwise: partOf(otherwise, view),
  });
  return [
    ...(schema.if === undefined ? [] : [condition(schema.if, schema.then, schema.else)]),
    ...Object.entries(schema.dependentRequired ?? {}).map(([key, required]) =>
      condition({ required: [key] }, { required }),
    ),
    ...Object.entries(schema.dependentSchemas ?? {}).map(([key, then]) => condition({ required: [key] }, then)),
  ];
});

const conditionsOf = (variant: Variant) => variant.parts.flatMap(conditionsIn);

/** The keywords that apply to every type. */
export function compareLogic(from: Variant, to: Variant, question: Question): void {
  for (const negated of partsIn(to, (schema) => schema.not)) compareNegation(from, negated, question);
  for (const condition of conditionsOf(to)) compareCondition(from, to, condition, question);
  const [ours, theirs] = [from, to].map(({ schemas }) => schemas.find((schema) => schema.$tag)?.$tag?.property);
  if (ours !== undefined && theirs !== undefined && ours !== theirs) {
    question.loseSetting(UNSURE, "discriminator-changed", "the discriminator", quote(ours), quote(theirs), {
      lenient: true,
    });
  }
}

function compareNegation(from: Variant, negated: Part, question: Question): void {
  const { comparer } = question;
  const { space, solver } = comparer;
  const excluded = space.set([negated], from);
  if (isEmptySet(excluded) || namesNewField(from, negated, question)) return;
  const text = question.either("now excludes more through `not`", "now excludes less through `not`");
  const ours = partsIn(from, (schema) => schema.not);
  if (ours.some((part) => comparer.same(part, negated))) return;
  const doubt = liveVariants(excluded)?.some((each) => conditionsOf(each).length > 0) ? UNSURE : BREAKS;
  const more = { caught: () => negated.schema };
  if (ours.length === 0) {
    question.lose(doubt, "not-changed", text, more);
    return;
  }
  // Not `excluded`, which holds our own negation: the question would come round again, and answer itself.
  const theirs = space.set([negated, space.made.get({ type: from.type })]);
  const options = ours.map((part) => comparer.sets(theirs, space.set([part]), "strict"));
  const regrade = (grade: Grade) => atMost(doubt)(exactly(grade));
  question.link({ check: solver.choose(options), summary: question.loss("not-changed", text, more), regrade });
}

/** A rule that only bites when a field is present cannot hurt a caller who has never heard of that field. */
function namesNewField(from: Variant, test: Part, question: Question): boolean {
  if (from.type !== "object" || question.direction !== "from-old") return false;
  const added = question.check.losses.filter((loss) => loss.rule === "field-added").map((loss) => loss.field);
  return skipReferences(test).schema.required?.some((key) => added.includes(key)) ?? false;
}

function compareCondition(from: Variant, to: Variant, wanted: Condition, question: Question): void {
  const { comparer } = question;
  const { space, same } = comparer;
  const ours = conditionsOf(from);
  const kept = ours.filter(({ test }) => same(test, wanted.test));
  // A test that is gone from the other side may be this one, rewritten.
  const rewritten = ours.some(({ test }) => !conditionsOf(to).some((other) => same(test, other.test)));
  const sure = kept.length > 0 || (!rewritten && from.schemas.every((schema) => schema.not === undefined));
  const branches = [
    { name: "then", test: wanted.test, words: "when" },
    { name: "otherwise", test: wanted.opposite, words: "unless" },
  ] as const;
  for (const { name, test, words } of branches) {
    const taken = space.set([wanted[name]]);
    if (taken.roots.length === 0 || kept.some((condition) => same(condition[name], wanted[name]))) continue;
    if (name === "then" && namesNewField(from, wanted.test, question)) continue;
    const sent = space.set([test, ...kept.map((condition) => condition[name])], from);
    const text = `has ${question.either("stricter", "looser")} rules ${words} ${describeTest(wanted.test)}`;
    const applies = comparer.sets(sent, taken, "strict");
    const check = name === "then" ? applies : comparer.solver.choose([applies, passes(from, wanted.test, question)]);
    question.link({
      check,
      summary: question.loss("condition-changed", text, {
        caught: () => ({ allOf: [test.schema, { not: wanted[name].schema }] }),
      }),
      regrade: atMost(sure ? BREAKS : UNSURE),
    });
  }
}

/** Whether every value meets the test, so that its `else` never applies. */
function passes(from: Variant, test: Part, { comparer }: Question) {
  const { space, solver } = comparer;
  const check = comparer.sets(space.set([], from), space.set([test]), "strict");
  return solver.ask(undefined, (outer) => solver.link(outer, { check, regrade: (grade) => (grade ? BREAKS : grade) }));
}

function describeTest(test: Part): string {
  const { properties = {}, required = [] } = skipReferences(test).schema;
  const values = Object.entries(properties).flatMap(([key, schema]) => {
    const listed = typeof schema === "object" ? listedIn(schema) : undefined;
    return listed
      ? [
          `${quote(key)} is ${listOf(
            [...listed.values()].map((value) => preview(value)),
            "or",
            4,
          )}`,
        ]
      : [];
  });
  const present = required.filter((key) => !Object.hasOwn(properties, key));
  return listOf([...values, ...present.map((key) => `${quote(key)} is present`)], "and", 4) || "its condition holds";
}

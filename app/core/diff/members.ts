import { branchLabel } from "./labels.ts";
import { pairVariants } from "./pairing.ts";
import { fieldStep, patternStep, REST_STEP } from "./rules/objects.ts";
import { branchStep } from "./rules/unions.ts";
import { fieldsOf, isNothing, itemOf, patternFieldOf, prefixLength } from "./sets/members.ts";
import { isAnything, liveVariants } from "./sets/overlap.ts";
import type { ValueSet, Variant } from "./sets/space.ts";

/** Something inside a value, in either version or both. `step` is the one that the comparison took to it. */
export type Member = {
  kind: "field" | "item" | "branch";
  label: string;
  step: string;
  required?: boolean;
  before?: ValueSet;
  after?: ValueSet;
};

/** The members of two versions of a schema, merged: those of the new in their order, then those that are gone. */
export function membersOf(before: ValueSet | undefined, after: ValueSet | undefined): Member[] {
  const [olds = [], news = []] = [before, after].map((set) => (set && !isAnything(set) && liveVariants(set)) || []);
  const pairs = pairVariants(olds, news);
  const [paired, earlier] = [new Set(pairs.map(([old]) => old)), new Map(pairs.map(([old, now]) => [now, old]))];
  const all = [
    ...news.map((now) => [earlier.get(now), now] as const),
    ...olds.filter((old) => !paired.has(old)).map((old) => [old, undefined] as const),
  ];
  const several = (variants: Variant[], type: string) => variants.filter((variant) => variant.type === type).length > 1;
  return all.flatMap(([old, now]): Member[] => {
    const variant = (now ?? old) as Variant;
    if (variant.values) return [];
    if (!several(olds, variant.type) && !several(news, variant.type)) return insideOf(old, now);
    const [a, b] = [old, now].map((each) => each?.space.set([], each));
    return [{ kind: "branch", label: branchLabel(variant), step: branchStep(variant), before: a, after: b }];
  });
}

function insideOf(old: Variant | undefined, now: Variant | undefined): Member[] {
  const both = [now, old].filter((variant) => variant !== undefined);
  const member = (
    kind: Member["kind"],
    label: string,
    step: string,
    pick: (variant: Variant) => ValueSet | undefined,
  ) => {
    const [before, after] = [old, now].map((variant) => variant && pick(variant));
    return { kind, label, step, before, after };
  };
  const describes = ({ before, after }: Member) =>
    [before, after].some((set) => set && !isAnything(set) && !isNothing(set));

  if (both[0]?.type === "array") {
    const prefix = Math.max(...both.map(prefixLength));
    const steps = Array.from({ length: prefix + 1 }, (_, index) => (index < prefix ? `[${index}]` : "[]"));
    return steps
      .map((step, index) => member("item", step, step, (variant) => itemOf(variant, index)))
      .filter(describes);
  }
  if (both[0]?.type !== "object") return [];
  const keys = new Set(both.flatMap((variant) => [...fieldsOf(variant).named.keys()]));
  const patterns = new Set(both.flatMap((variant) => fieldsOf(variant).patterns));
  const isRequired = (key: string) =>
    both
      .map(fieldsOf)
      .find(({ named }) => named.has(key))
      ?.required.has(key);
  const others = [
    ...[...patterns].map((each) =>
      member("item", patternStep(each), patternStep(each), (variant) => patternFieldOf(variant, each)),
    ),
    member("item", REST_STEP, REST_STEP, (variant) => fieldsOf(variant).rest),
  ];
  return [
    ...[...keys].map((key) => ({
      ...member("field", key, fieldStep(key), (variant) => fieldsOf(variant).named.get(key)),
      required: isRequired(key),
    })),
    ...others.filter(describes),
  ];
}

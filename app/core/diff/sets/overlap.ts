import { memo } from "../../cached.ts";
import { canonicalJson } from "../../json/equal.ts";
import { PROSE } from "../../schema/annotations.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { fieldsOf, isNothing, itemOf, keyCountOf, lengthOf, partsIn } from "./members.ts";
import { TYPES, type ValueSet, type Variant } from "./space.ts";

/** How far into required members a contradiction is looked for. */
const DEPTH = 2;

/** The variants that are not known to be empty. */
export const liveVariants = memo((set: ValueSet) =>
  set.space.variantsOf(set)?.filter((variant) => !isEmpty(variant, DEPTH)),
);

export const isEmptySet = (set: ValueSet): boolean => liveVariants(set)?.length === 0;

function isEmpty(variant: Variant, depth: number): boolean {
  const { space, type } = variant;
  const negated = partsIn(variant, (schema) => schema.not).map((part) => space.variantsOf(space.set([part])));
  if (negated.some((variants) => variants?.some((other) => other.type === type && isWhole(other)))) return true;
  if (depth === 0 || (type !== "object" && type !== "array")) return false;
  const { least, most } = type === "object" ? keyCountOf(variant) : lengthOf(variant);
  if (least > most) return true;
  const needed =
    type === "object"
      ? [...fieldsOf(variant).required].flatMap((key) => fieldsOf(variant).named.get(key) ?? [])
      : Array.from({ length: Math.min(least, 8) }, (_, index) => itemOf(variant, index));
  return needed.some((set) => space.variantsOf(set)?.every((inner) => isEmpty(inner, depth - 1)));
}

const saysOnlyType = (schema: SchemaObject) =>
  Object.keys(schema).every((key) => PROSE.has(key) || (key === "type" && !String(schema.type).includes("integer")));

/** Whether it plainly holds every value of its type. */
const isWhole = (variant: Variant) => variant.schemas.every(saysOnlyType);

export function isAnything(set: ValueSet): boolean {
  const variants = set.space.variantsOf(set) ?? [];
  return TYPES.every((type) => variants.some((variant) => variant.type === type && isWhole(variant)));
}

/** The required fields that hold one of a few values, which tell the branches of a union apart. */
export const tagsOf = memo((variant: Variant): Map<string, Set<string>> => {
  const tags = new Map<string, Set<string>>();
  if (variant.type !== "object") return tags;
  const { required, named } = fieldsOf(variant);
  for (const [key, set] of named) {
    const variants = required.has(key) ? variant.space.variantsOf(set) : undefined;
    if (variants?.every(({ values }) => values)) {
      tags.set(key, new Set(variants.flatMap(({ values = [] }) => values.map(canonicalJson))));
    }
  }
  return tags;
});

export function tagsClash(a: Variant, b: Variant): boolean {
  for (const [key, ours] of tagsOf(a)) {
    const theirs = tagsOf(b).get(key);
    if (theirs && !shareAny(ours, theirs)) return true;
  }
  return false;
}

function shareAny(ours: Set<string>, theirs: Set<string>): boolean {
  for (const tag of ours) if (theirs.has(tag)) return true;
  return false;
}

/** Whether `closed` has no room for a field that `other` requires. */
function shutsOut(closed: Variant, other: Variant): boolean {
  const { named, patterns, rest } = fieldsOf(closed);
  if (patterns.length > 0 || !isNothing(rest)) return false;
  return [...fieldsOf(other).required].some((key) => !named.has(key));
}

/** As `areDisjoint`, by what shows at a glance: types, tags and closed objects. */
export const arePlainlyDisjoint = (a: Variant, b: Variant): boolean =>
  a.type !== b.type || tagsClash(a, b) || (a.type === "object" && (shutsOut(a, b) || shutsOut(b, a)));

/** True only when no value can be in both. */
export function areDisjoint(a: Variant, b: Variant): boolean {
  if (arePlainlyDisjoint(a, b)) return true;
  if (a.values && b.values) {
    const theirs = new Set(b.values.map(canonicalJson));
    return !a.values.some((value) => theirs.has(canonicalJson(value)));
  }
  const parts = [...new Set([...a.parts, ...b.parts])];
  return isEmptySet(a.space.set([], { ...a, id: -(a.id * 2 ** 26 + b.id) - 1, parts }));
}

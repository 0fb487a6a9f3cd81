import { memo } from "../cached.ts";
import { groupBy } from "../infer/columns.ts";
import { PROSE } from "../schema/annotations.ts";
import { fieldsOf, itemOf } from "./sets/members.ts";
import { tagsClash, tagsOf } from "./sets/overlap.ts";
import type { Variant } from "./sets/space.ts";

/** What a branch is known by. Branches that share most of these are two versions of one thing. */
const traitsOf = memo((variant: Variant): Set<string> => {
  const { type, name, schemas, space } = variant;
  const traits = [type, ...(name === undefined ? [] : [`name ${name}`])];
  if (type === "object") {
    for (const key of fieldsOf(variant).named.keys()) traits.push(`key ${key}`);
    for (const [key, values] of tagsOf(variant)) if (values.size === 1) traits.push(`tag ${key} ${[...values]}`);
  } else if (type === "array") {
    for (const item of space.variantsOf(itemOf(variant, 0)) ?? []) traits.push(`of ${item.type} ${item.name}`);
  } else {
    const settings = schemas.flatMap((schema) => Object.entries(schema)).filter(([key]) => !PROSE.has(key));
    for (const [key, value] of settings) traits.push(key, `${key} ${value}`);
  }
  return new Set(traits);
});

function likeness(a: Variant, b: Variant): number {
  if (a.name !== undefined && a.name === b.name) return 2;
  if (tagsClash(a, b)) return 0;
  const shared = [...traitsOf(a)].filter((trait) => traitsOf(b).has(trait)).length;
  // Sharing only the type says nothing, unless that is all that one of them says.
  const isBare = [a, b].some((variant) => traitsOf(variant).size === (variant.name === undefined ? 1 : 2));
  return (shared - (isBare ? 0.9 : 1)) / Math.max(traitsOf(a).size, traitsOf(b).size);
}

/** Matches the branches of an old union with those of a new one. Listed values need no match. */
export function pairVariants(before: Variant[], after: Variant[]): [old: Variant, new: Variant][] {
  const byType = (variants: Variant[]) =>
    groupBy(
      variants.filter(({ values }) => !values),
      ({ type }) => type,
    );
  const later = byType(after);
  return [...byType(before)].flatMap(([type, olds]) => pairAlike(olds, later.get(type) ?? []));
}

function pairAlike(olds: Variant[], news: Variant[]): [Variant, Variant][] {
  if (olds.length === 1 && news.length === 1) return [[olds[0] as Variant, news[0] as Variant]];
  const pairs: [Variant, Variant][] = [];
  const signature = (variant: Variant) => [...traitsOf(variant)].sort().join("\n");
  const twins = groupBy(news, signature);
  const single = new Set<Variant>();
  for (const old of olds) {
    const twin = twins.get(signature(old))?.shift();
    if (twin) pairs.push([old, twin]);
    else single.add(old);
  }
  const free = new Set([...twins.values()].flat());
  const scored = [...single].flatMap((old) => [...free].map((now) => ({ old, now, score: likeness(old, now) })));
  for (const { old, now } of scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    if (single.has(old) && free.has(now)) {
      pairs.push([old, now]);
      single.delete(old);
      free.delete(now);
    }
  }
  return pairs;
}

import { listOf } from "../text/phrases.ts";
import { fieldsOf } from "./sets/members.ts";
import { isAnything, liveVariants, tagsOf } from "./sets/overlap.ts";
import { rangeOf } from "./sets/range.ts";
import { TYPES, type ValueSet, type Variant } from "./sets/space.ts";

function typeName({ type, schemas }: Variant): string {
  return type === "number" && rangeOf(schemas).step?.mod(1).eq(0) ? "integer" : type;
}

export function typeNames(set: ValueSet): string[] {
  const variants = liveVariants(set);
  if (!variants || isAnything(set)) return ["anything"];
  if (TYPES.every((type) => variants.some((variant) => variant.type === type))) return ["any type"];
  const sorted = variants.toSorted((a, b) => TYPES.indexOf(a.type) - TYPES.indexOf(b.type));
  return sorted.length > 0 ? [...new Set(sorted.map(typeName))] : ["nothing"];
}

/** By its tag, its name, its title or its fields. */
export function branchLabel(variant: Variant): string {
  const tag = [...tagsOf(variant)].find(([, values]) => values.size === 1);
  if (tag) return `${tag[0]}: ${[...tag[1]].join()}`;
  const name = variant.name ?? variant.schemas.find(({ title }) => title && title.length <= 60)?.title;
  const keys = variant.type === "object" ? [...fieldsOf(variant).named.keys()] : [];
  return name ?? (keys.length > 0 ? `object with ${listOf(keys, "and", 3)}` : typeName(variant));
}

/** A set in a few words: `Pet`, `string or null`. */
export function setLabel(set: ValueSet): string {
  const containers = liveVariants(set)?.filter(({ type }) => type === "object" || type === "array") ?? [];
  const [only] = containers.length === 1 ? containers : [];
  const named = only && (only.name ?? set.roots[0]?.name);
  return typeNames(set)
    .map((name) => (name === only?.type && named) || name)
    .join(" or ");
}

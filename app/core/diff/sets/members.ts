import { memo } from "../../cached.ts";
import { own } from "../../json/value.ts";
import { ownSchemasFor } from "../../schema/children.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { annotationOf, type Part, partOf } from "./part.ts";
import { sizeOf } from "./range.ts";
import { accepts } from "./scalars.ts";
import type { ValueSet, Variant } from "./space.ts";

/** The subschemas that `pick` finds in any part of the variant. */
export function partsIn(variant: Variant, pick: (schema: SchemaObject) => Schema | Schema[] | undefined): Part[] {
  return variant.parts.flatMap(({ schema, view }) => [pick(schema) ?? []].flat().map((child) => partOf(child, view)));
}

const setIn = (variant: Variant, pick: Parameters<typeof partsIn>[1]) => variant.space.set(partsIn(variant, pick));

/** `not: { required: ["a"] }` is the older way to write `properties: { a: false }`. */
function forbiddenKey({ not }: SchemaObject): string | undefined {
  if (typeof not !== "object" || not.required?.length !== 1) return undefined;
  return Object.keys(not).every((key) => key === "required" || key === "$at") ? not.required[0] : undefined;
}

/** What an object may hold under one key. */
function fieldOf(variant: Variant, key: string): ValueSet {
  return setIn(variant, (schema) => (forbiddenKey(schema) === key ? false : ownSchemasFor(schema, key)));
}

export type Fields = {
  /** Every key that a part names, with what it may hold. */
  named: Map<string, ValueSet>;
  required: Set<string>;
  /** Named, but never sent on this side. */
  absent: Set<string>;
  patterns: string[];
  /** What any other key may hold. */
  rest: ValueSet;
  keys: Part[];
};

export const fieldsOf = memo((variant: Variant): Fields => {
  const { schemas, space } = variant;
  const required = new Set(schemas.flatMap((schema) => schema.required ?? []));
  const declared = schemas.flatMap((schema) => Object.keys(schema.properties ?? {}).concat(forbiddenKey(schema) ?? []));
  const keys = partsIn(variant, (schema) => schema.propertyNames);
  const named = new Map<string, ValueSet>();
  const absent = new Set<string>();
  for (const key of new Set([...declared, ...required])) {
    const set = keys.every((part) => accepts(part, key)) ? fieldOf(variant, key) : space.set([partOf(false)]);
    if (space.absent && annotationOf(set.roots, space.absent)) absent.add(key);
    else named.set(key, set);
  }
  for (const key of absent) required.delete(key);
  const patterns = [...new Set(schemas.flatMap((schema) => Object.keys(schema.patternProperties ?? {})))];
  return { named, required, absent, patterns, rest: setIn(variant, (schema) => schema.additionalProperties), keys };
});

/** As `fieldOf`, for any key, named or not. */
export function valuesUnder(variant: Variant, key: string): ValueSet {
  const { named, keys, absent } = fieldsOf(variant);
  if (absent.has(key)) return variant.space.set([]);
  const allowed = named.has(key) || keys.every((part) => accepts(part, key));
  return named.get(key) ?? (allowed ? fieldOf(variant, key) : variant.space.set([partOf(false)]));
}

/** What the keys that match a pattern, and no other, may hold. */
export const patternFieldOf = (variant: Variant, pattern: string): ValueSet =>
  setIn(variant, (schema) => own(schema.patternProperties, pattern) ?? schema.additionalProperties);

export const itemOf = (variant: Variant, index: number): ValueSet =>
  setIn(variant, (schema) => ownSchemasFor(schema, index));

export const prefixLength = (variant: Variant): number =>
  Math.max(0, ...variant.schemas.map((schema) => schema.prefixItems?.length ?? 0));

export const isNothing = (set: ValueSet): boolean => set.space.variantsOf(set)?.length === 0;

/** The bounds on an array's length, counting a position that nothing can fill as its end. */
export function lengthOf(variant: Variant) {
  const size = sizeOf(variant.schemas, "Items");
  const contained = variant.schemas.map((schema) => (schema.contains === undefined ? 0 : (schema.minContains ?? 1)));
  const least = Math.max(size.least, ...contained);
  for (let index = 0; index <= prefixLength(variant) && index < size.most; index++) {
    if (isNothing(itemOf(variant, index))) return { least, most: index };
  }
  return { least, most: size.most };
}

/** The bounds on the number of an object's keys, with those that `required` and a closed list imply. */
export function keyCountOf(variant: Variant) {
  const { named, required, rest, patterns, absent } = fieldsOf(variant);
  const { least, most } = sizeOf(variant.schemas, "Properties");
  const closed = isNothing(rest) && patterns.every((pattern) => isNothing(patternFieldOf(variant, pattern)));
  const room = closed ? [...named.values()].filter((set) => !isNothing(set)).length + absent.size : Infinity;
  return { least: Math.max(least, required.size), most: Math.min(most, room) };
}

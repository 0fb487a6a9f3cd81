// What a discriminator's tag chooses in a value.
import { cached } from "../cached.ts";
import { isObject, type Json, own, wordOf } from "../json/value.ts";
import { tagsOf } from "../schema/branches.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { referenceName } from "../schema/walk.ts";

export type Chooser = {
  property: string;
  tags(): string[];
  /** Nothing when the tag names no schema. `true` when it names the one that applies already. */
  choose(tag: string): Schema | undefined;
};

const choosers = new WeakMap<SchemaView["definition"], WeakMap<SchemaObject, Chooser | null>>();

export const chooserAt = (view: SchemaView, schema: SchemaObject): Chooser | null =>
  view.lineage && (schema.$tag || schema.$ref !== undefined)
    ? cached(
        cached(choosers, view.definition, () => new WeakMap()),
        schema,
        () => amongBranches(view, schema) ?? amongHeirs(view, schema),
      )
    : null;

function amongBranches(view: SchemaView, union: SchemaObject): Chooser | null {
  const { $tag, oneOf, anyOf = [] } = union;
  if (!$tag) return null;
  const branches = oneOf ?? anyOf;
  const byTag = new Map<string, Schema[]>();
  for (const [index, tag] of tagsOf(view, union, branches).entries()) {
    for (const value of tag?.values ?? []) cached(byTag, wordOf(value), () => []).push(branches[index] as Schema);
  }
  const fallback = $tag.fallback === undefined ? undefined : view.definition(referenceName($tag.fallback));
  const choose = (tag: string) => {
    const chosen = byTag.get(tag);
    return chosen ? chosen.length > 1 || chosen[0] : Object.hasOwn($tag.mapping, tag) || fallback;
  };
  return byTag.size > 0 ? { property: $tag.property, tags: () => [...byTag.keys()], choose } : null;
}

function amongHeirs({ lineage, definition }: SchemaView, { $ref, $at }: SchemaObject): Chooser | null {
  if ($ref === undefined || ($at !== undefined && own(lineage?.inherited, $at))) return null;
  const parent = referenceName($ref);
  const family = own(lineage?.families, parent);
  if (!family) return null;
  const choose = (tag: string) => {
    const name = own(family.heirs, tag) ?? family.fallback;
    return name === undefined ? undefined : name === parent || definition(name);
  };
  return { property: family.property, tags: () => Object.keys(family.heirs), choose };
}

/** The tag of a value. A missing one is "", which only a default mapping answers to. */
export const tagIn = ({ property }: Chooser, value: Json): string | undefined =>
  isObject(value) ? wordOf(own(value, property) ?? "") : undefined;

/** The schema that a value must fit as well, because its tag names it. */
export function chosenByTag(chooser: Chooser | null, value: Json): Schema | undefined {
  const tag = chooser ? tagIn(chooser, value) : undefined;
  return tag === undefined ? undefined : chooser?.choose(tag);
}

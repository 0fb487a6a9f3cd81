import { cached } from "../cached.ts";
import { canonicalJson } from "../json/equal.ts";
import { type Json, own } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "./model.ts";
import { shapeOf } from "./shape.ts";
import { referenceName } from "./walk.ts";

/** The field that tells a branch from the others, and the values that choose this branch. */
export type Tag = { property: string; values: Json[] };

const MAY_LIST = ["const", "enum", "$ref", "allOf", "anyOf", "oneOf"];

/** The values that a schema lists as its only ones, null aside. */
export function listedValues(view: SchemaView, schema: Schema, depth = 0): Json[] | undefined {
  if (typeof schema === "boolean" || !MAY_LIST.some((keyword) => keyword in schema)) return undefined;
  const shape = shapeOf(view, schema).schema;
  if (shape.const !== undefined) return [shape.const];
  const branches = shape.oneOf ?? shape.anyOf;
  if (shape.enum || !branches || depth > 2) return shape.enum;
  const lists = branches.map((branch) => listedValues(view, branch, depth + 1));
  return lists.includes(undefined) ? undefined : (lists as Json[][]).flat();
}

/** The values that a branch allows in one field. A branch that is a union itself allows those of all its own. */
function valuesOfField(view: SchemaView, branch: Schema, property: string, depth = 0): Json[] | undefined {
  const { schema, conflicts } = shapeOf(view, branch);
  const field = own(schema.properties, property);
  const listed = field === undefined ? undefined : listedValues(view, field);
  if (listed || depth > 3) return listed;
  const inside = (part: Schema) => valuesOfField(view, part, property, depth + 1);
  const lists = (schema.oneOf ?? schema.anyOf)?.map(inside) ?? [undefined];
  return lists.includes(undefined) ? conflicts.map(inside).find(Boolean) : (lists as Json[][]).flat();
}

const knownTags = new WeakMap<Schema[], (Tag | undefined)[]>();

/** The tag of each branch of a union: by its discriminator, or else by the constant field that best tells them apart. */
export const tagsOf = (view: SchemaView, union: SchemaObject, branches: Schema[]): (Tag | undefined)[] =>
  cached(knownTags, branches, () => findTags(view, union, branches));

function findTags(view: SchemaView, { $tag }: SchemaObject, branches: Schema[]): (Tag | undefined)[] {
  const tagsBy = (property: string) =>
    branches.map((branch) => {
      const values = valuesOfField(view, branch, property);
      return values && { property, values };
    });
  if ($tag) {
    const constants = tagsBy($tag.property);
    const byName = new Map<string | undefined, string[]>();
    for (const [tag, reference] of Object.entries($tag.mapping))
      cached(byName, referenceName(reference), () => []).push(tag);
    return branches.map((branch, index) => {
      const values = byName.get(shapeOf(view, branch).name) ?? [];
      // A branch's own constant outranks the mapping, which often falls back on a name that no reply could carry.
      const constant = constants[index];
      const agreed = values.filter((value) => constant?.values.includes(value) ?? true);
      return agreed.length > 0 ? { property: $tag.property, values: agreed } : constant;
    });
  }

  const counts = new Map<string, number>();
  for (const branch of branches) {
    for (const [name, field] of Object.entries(shapeOf(view, branch).schema.properties ?? {})) {
      if (listedValues(view, field)) counts.set(name, (counts.get(name) ?? 0) + 1);
    }
  }
  let best: (Tag | undefined)[] = branches.map(() => undefined);
  let most = 1;
  for (const [property, count] of counts) {
    if (count <= most) continue;
    const tags = tagsBy(property);
    const distinct = new Set(tags.flatMap((tag) => (tag ? [canonicalJson(tag.values)] : []))).size;
    if (distinct > most) [best, most] = [tags, distinct];
  }
  return best;
}

import { tagsOf } from "../../schema/branches.ts";
import type { Schema, SchemaObject, SchemaView } from "../../schema/model.ts";

/** What a discriminator asks of a value before it chooses each branch, which the branch itself seldom says. */
export function tagSchemasOf(view: SchemaView, union: SchemaObject, branches: Schema[]): (SchemaObject | undefined)[] {
  if (!union.$tag) return [];
  return tagsOf(view, union, branches).map(
    (tag) => tag && { properties: { [tag.property]: { enum: tag.values } }, required: [tag.property] },
  );
}

import { cached } from "../cached.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { mapSubschemas, referenceName } from "../schema/walk.ts";
import { sizeOf } from "./inline.ts";
import { referencesIn } from "./references.ts";

/**
 * The view without examples, and with only the nearest definitions that fit in `allowance` characters. It accepts all
 * that the whole does.
 */
export function abridged(view: SchemaView, allowance: number): { view: SchemaView; isCut: boolean } {
  const reached = new Set(referencesIn(view.root));
  const kept = new Set<string>();
  let left = allowance;
  for (const name of reached) {
    const definition = view.definition(name);
    const size = definition === view.root ? 0 : sizeOf(definition);
    if (size > left) continue;
    left -= size;
    kept.add(name);
    for (const inner of referencesIn(definition)) reached.add(inner);
  }
  const isCut = kept.size < reached.size;

  const copyOf = (schema: Schema): Schema => {
    if (typeof schema === "boolean") return schema;
    const { examples: _, ...copy } = mapSubschemas(schema, copyOf);
    if (!isCut) return copy;
    if (copy.$ref !== undefined && !kept.has(referenceName(copy.$ref))) delete copy.$ref;
    // These would refuse more values once a part allows more.
    const {
      oneOf,
      not,
      if: test,
      then,
      else: otherwise,
      maxContains,
      unevaluatedItems,
      unevaluatedProperties,
      ...rest
    } = copy;
    return oneOf
      ? { ...rest, ...(rest.anyOf ? { allOf: [...(rest.allOf ?? []), { anyOf: oneOf }] } : { anyOf: oneOf }) }
      : rest;
  };
  const copies = new Map<Schema, Schema>();
  const copied = (schema: Schema) => cached(copies, schema, () => copyOf(schema));
  return { view: { root: copied(view.root), definition: (name) => copied(view.definition(name)) }, isCut };
}

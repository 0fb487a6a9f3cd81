// Sets and variants as schemas again, for the validator and the maker of examples.
import { memo } from "../../cached.ts";
import type { SchemaObject } from "../../schema/model.ts";
import type { Part } from "./part.ts";
import type { ValueSet, Variant } from "./space.ts";

export const isVariant = (side: ValueSet | Variant): side is Variant => "type" in side;

/** A variant reads each part without its combinators, and has a part of its own for `unevaluated*`. */
export const localSchemaOf = memo(({ schema }: Part): SchemaObject => {
  const { $ref, allOf, anyOf, oneOf, $tag, unevaluatedProperties, unevaluatedItems, ...local } = schema;
  return local;
});

export const schemaOf = memo((side: ValueSet | Variant): SchemaObject => {
  const parts = isVariant(side)
    ? side.parts.map(localSchemaOf)
    : [...side.roots.map(({ schema }) => schema), ...(side.within ? [schemaOf(side.within)] : [])];
  return { ...(isVariant(side) && { type: side.type }), ...(parts.length > 0 && { allOf: parts }) };
}) as (side: ValueSet | Variant) => SchemaObject;

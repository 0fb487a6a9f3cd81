import { memo } from "../cached.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { mapSubschemas } from "../schema/walk.ts";

export type Rewriting = { read: (schema: Schema) => Schema; definition: SchemaView["definition"] };

/** Some definitions with every schema in them changed, each on first use. `copy` has its subschemas changed already. */
export function rewriting(
  definition: SchemaView["definition"],
  change: (copy: SchemaObject, original: SchemaObject) => SchemaObject,
): Rewriting {
  const read = (schema: Schema): Schema => (typeof schema === "boolean" ? schema : readObject(schema));
  const readObject = memo((schema: SchemaObject) => change(mapSubschemas(schema, read), schema));
  return { read, definition: (name) => read(definition(name)) };
}

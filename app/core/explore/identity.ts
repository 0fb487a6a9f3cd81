import type { Schema, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";

/** What a schema shares with every other that has the same fields, such as two references to one definition. */
export function identityOf(view: SchemaView, schema: Schema): unknown {
  const { name } = shapeOf(view, schema);
  const written = name === undefined ? schema : view.definition(name);
  // Merging two declarations of a field makes a new `allOf` each time round a cycle, but keeps the place.
  return (typeof written === "object" && written.allOf && written.$at) || written;
}

/** Where the definition that a schema refers to was written. */
export function definitionPlace(view: SchemaView, name: string | undefined): string | undefined {
  const definition = name === undefined ? undefined : view.definition(name);
  return typeof definition === "object" ? definition.$at : undefined;
}

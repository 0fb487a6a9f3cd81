import type { Schema, SchemaObject, SchemaView } from "./model.ts";
import { forEachSubschema, referenceName } from "./walk.ts";

type Options = {
  /** Share one between views, to visit what they have in common once. */
  seen?: Set<Schema>;
  /** Whether to go into a definition. */
  enters?: (name: string) => boolean;
};

/** Visits the root, each definition that it reaches and every schema inside them, once. Returns those definitions. */
export function forEachReached(
  view: SchemaView,
  visit?: (schema: SchemaObject) => void,
  { seen = new Set(), enters }: Options = {},
): Map<string, Schema> {
  const reached = new Map<string, Schema>();
  const pending = [view.root];
  const add = (schema: Schema) => pending.push(schema);
  for (const schema of pending) {
    if (typeof schema === "boolean" || seen.has(schema)) continue;
    seen.add(schema);
    visit?.(schema);
    forEachSubschema(schema, add);
    const name = schema.$ref === undefined ? undefined : referenceName(schema.$ref);
    if (name === undefined || reached.has(name) || enters?.(name) === false) continue;
    const definition = view.definition(name);
    reached.set(name, definition);
    add(definition);
  }
  return reached;
}

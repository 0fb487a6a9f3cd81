import { type Json, type JsonObject, mapValues, setOwn } from "../json/value.ts";
import { Library } from "./library.ts";
import type { Bundle, Schema, SchemaObject, SchemaView } from "./model.ts";
import { forEachReached } from "./reachable.ts";
import { mapSubschemas, referenceName } from "./walk.ts";

export function bundleOf(view: SchemaView): Bundle {
  const definitions: Record<string, Schema> = {};
  for (const [name, definition] of forEachReached(view)) setOwn(definitions, name, definition);
  return { root: view.root, definitions };
}

export { viewOfBundle, withDefiner } from "./bundle-view.ts";

/** The view of a JSON Schema that stands alone. */
export const viewOfSchema = (schema: Json): SchemaView =>
  Library.of(schema, "", { draft: 2020, manner: "any-draft" }).view("", "output");

/** A schema without Outshape's notes, in a form that stock validators compile. A broken part allows anything. */
export function exportable(root: Schema, rewriteReference = (reference: string) => reference): Json {
  const queue: [original: SchemaObject, copy: JsonObject][] = [];
  const copyOf = (schema: Schema) => {
    if (typeof schema === "boolean") return schema;
    const copy: JsonObject = schema.$broken ? { $comment: schema.$broken } : {};
    queue.push([schema, copy]);
    return copy;
  };
  const result = copyOf(root);
  for (const [original, copy] of queue) {
    const { $at, $broken, $ignored, $tag, ...clean } = mapSubschemas(original, copyOf);
    if (clean.$ref !== undefined) clean.$ref = rewriteReference(clean.$ref);
    if (clean.enum?.length === 0) {
      // Ajv refuses an empty enum, though the specification allows it.
      delete clean.enum;
      clean.not = {};
    }
    Object.assign(copy, clean);
  }
  return result;
}

/** One 2020-12 document with only the `$defs` that it reaches. */
export function standalone(view: SchemaView): JsonObject {
  const root = withoutAlias(view, view.root);
  const reached = forEachReached({ ...view, root });
  const rewrite = (reference: string) => (reached.get(referenceName(reference)) === root ? "#" : reference);
  const others = Object.fromEntries([...reached].filter(([, definition]) => definition !== root));
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    ...(root === false ? { not: {} } : root === true ? {} : (exportable(root, rewrite) as JsonObject)),
    ...(Object.keys(others).length > 0 && {
      $defs: mapValues(others, (definition) => exportable(definition, rewrite)),
    }),
  };
}

/** A root that only refers to a definition is that definition, which readers and MCP clients expect to see. */
function withoutAlias(view: SchemaView, schema: Schema): Schema {
  if (typeof schema === "boolean" || schema.$ref === undefined) return schema;
  const isAlias = Object.keys(schema).every((key) => key === "$ref" || key === "$at");
  return isAlias ? view.definition(referenceName(schema.$ref)) : schema;
}

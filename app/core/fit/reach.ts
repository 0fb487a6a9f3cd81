// Which schemas of a source its requests and its replies use.
import type { Place, Tool } from "../model.ts";
import type { Side } from "../schema/convert/site.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import { shapeOf } from "../schema/shape.ts";
import type { Source } from "../sources/source.ts";
import { allowedTypes } from "../verdict/explain/describe.ts";

function rootsOf(tool: Tool, side: Side): (Place | undefined)[] {
  if (side === "output") return tool.outputs.flatMap(({ schema, itemSchema }) => [schema, itemSchema]);
  const contents = tool.kind === "http" ? [...tool.parameters, ...(tool.body?.contents ?? [])] : [];
  return contents.map(({ schema }) => schema);
}

function forEachUsed(source: Source, side: Side, visit: (schema: SchemaObject, view: SchemaView) => void): void {
  const seen = new Set<Schema>();
  const tools: Tool[] = source.catalog.tools;
  for (const root of new Set(tools.flatMap((tool) => rootsOf(tool, side)))) {
    const view = root === undefined ? undefined : source.libraryAt(root).view(root, side);
    if (view) forEachReached(view, (schema) => visit(schema, view), { seen });
  }
}

/** Only a description shares schemas between requests and replies. A read-only field is in no request. */
export function placesInRequests(source: Source): Set<Place> {
  const places = new Set<Place>();
  forEachUsed(source, "input", ({ $at, readOnly }) => $at !== undefined && !readOnly && places.add($at));
  return places;
}

/** The optional fields of all replies that refuse null, each with a type that it allows. */
export function optionalFields(source: Source): Map<Place, string> {
  const optional = new Map<Place, string>();
  const required = new Set<Place | undefined>();
  forEachUsed(source, "output", (schema, view) => {
    if (!schema.properties && !schema.allOf && !schema.required) return;
    // One part of an `allOf` may require what another declares.
    const merged = shapeOf(view, schema).schema;
    for (const name of merged.required ?? []) {
      for (const owner of [schema, merged]) required.add((owner.properties?.[name] as SchemaObject | undefined)?.$at);
    }
    for (const field of Object.values(schema.properties ?? {})) {
      if (typeof field === "boolean" || field.$at === undefined || field.writeOnly) continue;
      const types = allowedTypes(view, field);
      if (types[0] && !types.includes("null")) optional.set(field.$at, types[0]);
    }
  });
  for (const place of required) optional.delete(place ?? "");
  return optional;
}

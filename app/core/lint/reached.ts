import type { Place, Tool } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import type { Source } from "../sources/load.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import { viewAt } from "../sources/select.ts";

/** Visits every converted schema of a source once, however many tools share it. */
export function forEachSchemaOf(source: Source, visit: (schema: SchemaObject, view: SchemaView) => void): void {
  const tools: Tool[] = source.catalog.tools;
  const places: Place[] = [...source.catalog.schemas.map(({ at }) => at), ...tools.flatMap(schemaPlaces)];
  const seen = new Set<Schema>();
  for (const place of places) {
    const view = viewAt(source, place);
    forEachReached(view, (schema) => visit(schema, view), { seen });
  }
}

import { memo } from "../cached.ts";
import type { Place, Tool } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import type { Source } from "../sources/load.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import { viewAt } from "../sources/select.ts";

/** Every converted schema of a source, once however many tools share it, with a view that reaches it. */
export const schemasOf = memo((source: Source): { schema: SchemaObject; view: SchemaView }[] => {
  const tools: Tool[] = source.catalog.tools;
  const places = new Set<Place>([...source.catalog.schemas.map(({ at }) => at), ...tools.flatMap(schemaPlaces)]);
  const seen = new Set<Schema>();
  const found: { schema: SchemaObject; view: SchemaView }[] = [];
  for (const place of places) {
    const view = viewAt(source, place);
    forEachReached(view, (schema) => found.push({ schema, view }), { seen });
  }
  return found;
});

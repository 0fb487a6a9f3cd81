import { cached, memo } from "../cached.ts";
import { equalJson } from "../json/equal.ts";
import { asObject, type JsonObject } from "../json/value.ts";
import type { Source } from "../sources/load.ts";

/** For each MCP tool whose output schema has the `$id` of an earlier and different one, that earlier tool. By id. */
export const idClashes = memo((source: Source): Map<string, string> => {
  const firsts = new Map<string, { id: string; schema: JsonObject }>();
  const clashes = new Map<string, string>();
  for (const { id, at } of source.catalog.kind === "mcp" ? source.catalog.tools : []) {
    const schema = asObject(asObject(source.valueAt(at)).outputSchema);
    if (typeof schema.$id !== "string") continue;
    const first = cached(firsts, schema.$id, () => ({ id, schema }));
    if (!equalJson(first.schema, schema)) clashes.set(id, first.id);
  }
  return clashes;
});

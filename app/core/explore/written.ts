// What the indexes ask of a schema as its author wrote it.
import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { Place } from "../model.ts";
import type { Registry, Target } from "../schema/registry.ts";

/** Where its own references lead. */
export function targetsOf(registry: Registry, schema: JsonObject, at: Place): Target[] {
  const targets: Target[] = [];
  for (const reference of [schema.$ref, schema.$dynamicRef, schema.$recursiveRef]) {
    const target = typeof reference === "string" && registry.resolve(reference, registry.around(at));
    if (target) targets.push(target);
  }
  return targets;
}

/** Whether the path to a subschema leads to one that is only there to be referred to. */
export const holdsDefinitions = ([keyword]: Path): boolean => keyword === "$defs" || keyword === "definitions";

// A change that wraps or replaces a schema moves its parts, to which other schemas may refer.
import { cached } from "../cached.ts";
import { valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { Place } from "../model.ts";
import type { Source } from "../sources/source.ts";

const INTO_A_SCHEMA = /#((?:\/[^"'\s]*)?\/(?:properties|items|allOf|anyOf|oneOf|additionalProperties)\b[^"'\s]*)/g;

const pointersByFile = new WeakMap<Source, Map<string, string[]>>();

/** Whether a reference in the same file leads to a part of `before` that `after` no longer has there. */
export function breaksReference(source: Source, at: Place, before: JsonObject, after: JsonObject): boolean {
  const file = source.fileOf(at);
  if (!file || Object.keys(before).every((key) => key in after || key === "$ref")) return false;
  const pointers = cached(
    cached(pointersByFile, source, () => new Map()),
    file.name,
    () => [...new Set(Array.from(file.text.matchAll(INTO_A_SCHEMA), ([, pointer = ""]) => pointer))],
  );
  const own = at.slice(source.libraryAt(at).registry.around(at).at.length);
  return pointers.some((pointer) => {
    const inside = pointer.startsWith(`${own}/`) && pointer.slice(own.length);
    return inside && valueAt(before, inside) !== undefined && valueAt(after, inside) === undefined;
  });
}

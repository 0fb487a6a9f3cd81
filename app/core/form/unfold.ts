import { childPointer } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";

/** Enough for a Kubernetes pod, and few enough to draw in one frame. */
const MOST_OPEN = 12;

/** The pointers of the objects and lists that a form opens at first: those nearest the top. */
export function unfoldedAtFirst(root: Json): Set<string> {
  const open = new Map<string, Json>([["", root]]);
  for (const [pointer, value] of open) {
    for (const [key, child] of Object.entries(value as object)) {
      if (open.size > MOST_OPEN) break;
      if (Array.isArray(child) || isObject(child)) open.set(childPointer(pointer, key), child);
    }
  }
  return new Set(open.keys());
}

import { childPointer } from "../json/pointer.ts";
import { isObject, type Json } from "../json/value.ts";

/** Few enough that the fields of a filled Kubernetes pod are laid out within 50 ms. */
const MOST_OPEN = 7;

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

import type { Json, JsonObject } from "../json/value.ts";

function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** Every value seen under each key, with the keys in the order first seen. */
export function columnsOf(objects: JsonObject[]): Map<string, Json[]> {
  const columns = new Map<string, Json[]>();
  for (const object of objects) for (const key of Object.keys(object)) append(columns, key, object[key] as Json);
  return columns;
}

import { cached } from "../cached.ts";
import { asText, isObject, type Json, own } from "../json/value.ts";

/** A field by its name, with those of its values that masking changed. */
export type ListedField = { name: string; hidden: string[] };

const MOST_FIELDS = 300;
const MOST_VISITED = 20_000;

/** The fields that hold a string or a number, found by setting a value beside its masked copy. */
export function listFields(exact: Json | undefined, masked: Json | undefined): ListedField[] {
  const fields = new Map<string, string[]>();
  const pending: [name: string | undefined, Json | undefined, Json | undefined][] = [[undefined, exact, masked]];
  // A list's iterator also visits what is added on the way.
  for (const [name, value, copy] of pending) {
    const text = asText(value);
    if (text !== undefined && name !== undefined && (fields.size < MOST_FIELDS || fields.has(name))) {
      const hidden = cached(fields, name, () => []);
      if (asText(copy) !== text) hidden.push(text);
    }
    const room = MOST_VISITED - pending.length;
    if (Array.isArray(value)) {
      const copies = Array.isArray(copy) ? copy : [];
      for (const [at, item] of value.slice(0, room).entries()) pending.push([name, item, copies[at]]);
    } else if (isObject(value)) {
      const copies = isObject(copy) ? copy : {};
      for (const [key, child] of Object.entries(value).slice(0, room)) pending.push([key, child, own(copies, key)]);
    }
  }
  return [...fields].map(([name, hidden]) => ({ name, hidden }));
}

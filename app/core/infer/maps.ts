import { isObject, type Json, type JsonObject, typeOf } from "../json/value.ts";
import { columnsOf } from "./columns.ts";

/** Numbers, dates and versions; hashes and UUIDs; addresses and paths; ids such as `cus_9sK2x1Lq` or `U024BE7LH`. */
const DATA_KEY =
  /^-?\d[\d.:TZ+-]*$|^(?=.*\d)[\da-f-]{12,}$|.[@/]|^\/|^[a-z]+[_-](?=.*\d)[A-Za-z\d]{6,}$|^(?=.*\d.*\d)[A-Z\d]{8,}$/;
/** Currencies, countries and locales: `USD`, `DE`, `pt-BR`. */
const CODE = /^[A-Z]{2,3}$|^[a-z]{2}[_-][A-Z]{2}$/;
const NUMBERED = /^(\D+)\d+$/;

/** Whether the keys are data, as in a table by id, and not the names of fields. */
export function isMap(columns: Map<string, Json[]>, objects: JsonObject[]): boolean {
  const keys = [...columns.keys()];
  if (keys.length === 0) return false;
  if (keys.every((key) => key.length > 200 || DATA_KEY.test(key))) return true;

  const lists = [...columns.values()];
  const first = lists.map((list) => list.find((value) => value !== null)).find((value) => value !== undefined);
  if (first === undefined) return false;
  const type = typeOf(first);
  if (lists.some((list) => list.some((value) => value !== null && typeOf(value) !== type))) return false;
  const records = isObject(first) ? lists.flat().filter(isObject) : [];
  if (records.length > 0 && !areAlike(records)) return false;

  const filled = objects.filter((object) => Object.keys(object).length > 0).length;
  const anyAlways = lists.some((list) => list.length === filled);
  const share = lists.reduce((sum, list) => sum + list.length, 0) / (keys.length * filled);
  const keysVary = anyAlways ? keys.length >= 12 && share <= 0.2 : keys.length >= 4 && share <= 0.6;
  // Many like values under keys that never vary may still be fields, such as a user's forty URLs.
  const many = filled === 1 && keys.length >= (records.length > 0 ? 8 : 50);
  const coded = keys.length >= 4 && keys.every((key) => CODE.test(key));
  return keysVary || many || coded || areNumbered(keys, records.length > 0 ? 2 : 5);
}

/** Most of their fields are shared by most of them. */
function areAlike(records: JsonObject[]): boolean {
  const columns = [...columnsOf(records)];
  const cells = columns.reduce((sum, [, column]) => sum + column.length, 0);
  return cells >= 0.6 * columns.length * records.length || columns.every(([key]) => DATA_KEY.test(key));
}

/** `user1`, `user2` and so on. A few, such as `line1` and `line2`, are usually fields. */
function areNumbered(keys: string[], least: number): boolean {
  const stems = new Set(keys.map((key) => NUMBERED.exec(key)?.[1]));
  return keys.length >= least && stems.size === 1 && !stems.has(undefined);
}

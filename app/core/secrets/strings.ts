import { isObject, type Json, mapValues } from "../json/value.ts";

/** A copy of plain data with each string changed. Keys stay as they are. */
export function mapStrings<T>(data: T, change: (text: string) => string): T {
  const visit = (value: Json): Json => {
    if (typeof value === "string") return change(value);
    if (Array.isArray(value)) return value.map(visit);
    return isObject(value) ? mapValues(value, visit) : value;
  };
  return visit(data as Json) as T;
}

import { isInteger } from "../json/number.ts";
import { isNumber, isObject, type Json, typeOf } from "../json/value.ts";
import type { SchemaObject, SchemaType } from "../schema/model.ts";
import { typesOf } from "../schema/walk.ts";
import { isInBounds } from "./numbers.ts";
import { hasKnownFormat } from "./strings.ts";

/** The author's own values read best, but are often wrong. Without a validator, only plain ones are trusted. */
export function givenValues(schema: SchemaObject, listed: Json[] | undefined, willBeChecked: boolean): Json[] {
  const isPlausible = (value: Json) => {
    if (listed) return listed.includes(value) && hasType(schema, value);
    if (!schema.type || !hasType(schema, value) || isObject(value) || Array.isArray(value)) return false;
    if (isNumber(value)) return isInBounds(schema, value);
    if (typeof value === "string" && hasKnownFormat(schema)) return false;
    const length = typeof value === "string" ? value.length : 0;
    return length >= (schema.minLength ?? 0) && length <= (schema.maxLength ?? Infinity);
  };
  const given = [schema.default, ...(schema.examples ?? [])].filter((value) => value !== undefined && value !== null);
  return (given as Json[]).filter((value) => (willBeChecked && !isObject(value)) || isPlausible(value));
}

export function hasType(schema: SchemaObject, value: Json): boolean {
  const matches = (type: SchemaType) =>
    type === "integer" ? isNumber(value) && isInteger(value) : type === typeOf(value);
  return typesOf(schema)?.some(matches) ?? true;
}

import { childPointer, type Path, pointerKeys } from "../json/pointer.ts";
import { asObject, isObject, type Json, mapValues } from "../json/value.ts";
import type { Schema, SchemaObject } from "./model.ts";

/** The keywords that hold subschemas, and how. Nothing else knows, so a field named `$ref` is never taken for one. */
export const SUBSCHEMAS = new Map<string, "one" | "list" | "map">([
  ["properties", "map"],
  ["patternProperties", "map"],
  ["dependentSchemas", "map"],
  ["allOf", "list"],
  ["anyOf", "list"],
  ["oneOf", "list"],
  ["prefixItems", "list"],
  ["items", "one"],
  ["additionalProperties", "one"],
  ["unevaluatedProperties", "one"],
  ["unevaluatedItems", "one"],
  ["propertyNames", "one"],
  ["contains", "one"],
  ["not", "one"],
  ["if", "one"],
  ["then", "one"],
  ["else", "one"],
  ["contentSchema", "one"],
]);

/** A copy of the schema with each direct subschema changed. `path` leads from the schema to that child. */
export function mapSubschemas(schema: SchemaObject, change: (child: Schema, path: Path) => Schema): SchemaObject {
  return mapValues(schema as Record<string, unknown>, (value, keyword) => {
    const holds = value === undefined ? undefined : SUBSCHEMAS.get(keyword);
    if (holds === "one") return change(value as Schema, [keyword]);
    if (holds === "list") return (value as Schema[]).map((child, index) => change(child, [keyword, index]));
    if (holds === "map")
      return mapValues(value as Record<string, Schema>, (child, key) => change(child, [keyword, key]));
    return value;
  });
}

export function forEachSubschema(schema: Schema, visit: (child: Schema, path: Path) => void): void {
  if (typeof schema === "boolean") return;
  for (const keyword in schema) {
    const holds = SUBSCHEMAS.get(keyword);
    const value = schema[keyword as keyof SchemaObject];
    if (!holds || value === undefined) continue;
    if (holds === "one") visit(value as Schema, [keyword]);
    else if (holds === "list") (value as Schema[]).forEach((child, index) => void visit(child, [keyword, index]));
    else for (const key in value as object) visit((value as Record<string, Schema>)[key] as Schema, [keyword, key]);
  }
}

const DEFINITIONS = "#/$defs/";

export const referenceTo = (name: string): string => DEFINITIONS + encodeURIComponent(childPointer("", name).slice(1));

export function referenceName(reference: string): string {
  const escaped = reference.slice(DEFINITIONS.length);
  return /[%~]/.test(escaped) ? (pointerKeys(`/${decodeURIComponent(escaped)}`)[0] ?? "") : escaped;
}

export const typesOf = ({ type }: SchemaObject) => (typeof type === "string" ? [type] : type);

const OLDER_SUBSCHEMAS = new Map([
  ["$defs", "map"],
  ["definitions", "map"],
  ["dependencies", "map"],
  ["additionalItems", "one"],
]);

/** As `forEachSubschema`, for a schema as its author wrote it: of any draft, and perhaps malformed. */
export function forEachWrittenSubschema(schema: Json | undefined, visit: (child: Json, path: Path) => void): void {
  for (const [keyword, value] of Object.entries(asObject(schema))) {
    const holds = SUBSCHEMAS.get(keyword) ?? OLDER_SUBSCHEMAS.get(keyword);
    const offer = (child: Json, ...path: Path) => {
      if (isObject(child) || typeof child === "boolean") visit(child, [keyword, ...path]);
    };
    if (holds === "map") for (const [key, child] of Object.entries(asObject(value))) offer(child, key);
    else if (holds && Array.isArray(value)) for (const [index, child] of value.entries()) offer(child, index);
    else if (holds === "one") offer(value);
  }
}

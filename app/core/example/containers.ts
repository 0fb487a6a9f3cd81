import { canonicalJson } from "../json/equal.ts";
import { type Json, type JsonObject, own, setOwn } from "../json/value.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";

/** The values of a child's schema. There are none when it allows nothing or would never end. */
export type ValuesOf = (schema: Schema) => Generator<Json, void>;

const MOST_ITEMS = 10_001;

const first = (values: Generator<Json, void>) => values.next().value as Json | undefined;

/** `optional` says which fields to add beyond the required ones. */
export function objectFor(schema: SchemaObject, valuesOf: ValuesOf, optional: boolean): JsonObject | undefined {
  const { properties = {}, required = [], minProperties = 0, maxProperties = Infinity } = schema;
  const values = new Map<string, Json>();
  const add = (name: string): boolean => {
    if (values.has(name)) return true;
    const value = first(valuesOf(own(properties, name) ?? undeclared(schema)));
    if (value === undefined) return false;
    values.set(name, value);
    return (own(schema.dependentRequired, name) ?? []).every(add);
  };
  if (!required.every(add)) return undefined;

  const wanted = Math.min(optional ? maxProperties : minProperties, MOST_ITEMS);
  for (const name of Object.keys(properties)) {
    if (values.size < wanted && !own(schema.dependentSchemas, name) && !add(name)) values.delete(name);
  }
  const isMap =
    optional && values.size === 0 && (typeof schema.additionalProperties === "object" || schema.patternProperties);
  fillMap(schema, valuesOf, values, Math.min(Math.max(minProperties, isMap ? 1 : 0), wanted));

  const object: JsonObject = {};
  for (const name of new Set([...Object.keys(properties), ...values.keys()])) {
    if (values.has(name)) setOwn(object, name, values.get(name) as Json);
  }
  return object;
}

const undeclared = (schema: SchemaObject): Schema =>
  schema.additionalProperties || (Object.values(schema.patternProperties ?? {})[0] ?? true);

function fillMap(schema: SchemaObject, valuesOf: ValuesOf, values: Map<string, Json>, size: number): void {
  if (values.size >= size) return;
  const [pattern, member = undeclared(schema)] = Object.entries(schema.patternProperties ?? {})[0] ?? [];
  const value = first(valuesOf(member));
  const naming: SchemaObject = pattern === undefined ? { type: "string" } : { type: "string", pattern };
  if (value === undefined) return;
  for (const key of valuesOf({ allOf: [naming, schema.propertyNames ?? true] })) {
    if (typeof key === "string" && !own(schema.properties, key)) values.set(key, value);
    if (values.size >= size) return;
  }
}

/** `optional` adds an item where the schema would allow none. */
export function arrayFor(schema: SchemaObject, valuesOf: ValuesOf, optional: boolean): Json[] | undefined {
  const { prefixItems = [], minItems = 0, maxItems = Infinity, contains } = schema;
  const rest = schema.items ?? schema.unevaluatedItems ?? true;
  const matching = contains === undefined ? 0 : (schema.minContains ?? 1);
  const least = Math.max(minItems, matching > 0 ? prefixItems.length + matching : 0);
  const length = Math.min(Math.max(least, prefixItems.length, optional ? 1 : 0), maxItems, MOST_ITEMS);
  const contained: Schema = { allOf: [rest, contains ?? true] };
  const sources = new Map<Schema, Generator<Json, void>>();
  const taken = new Set<string>();
  const items: Json[] = [];
  while (items.length < length) {
    const item = prefixItems[items.length] ?? (items.length < prefixItems.length + matching ? contained : rest);
    const source = (schema.uniqueItems && sources.get(item)) || valuesOf(item);
    sources.set(item, source);
    let value = first(source);
    while (schema.uniqueItems && value !== undefined && taken.has(canonicalJson(value))) value = first(source);
    if (value === undefined) return items.length >= least ? items : undefined;
    if (schema.uniqueItems) taken.add(canonicalJson(value));
    items.push(value);
  }
  return items;
}

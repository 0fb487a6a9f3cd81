// How each kind of source says "or null" and "or this type", in the forms that its specification gives that meaning.
// Swagger 2.0 has no unions. OpenAPI 3.0 has no list of types, and no type for null.
import { inferSchema } from "../infer/infer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject, mapValues } from "../json/value.ts";
import { ANNOTATIONS } from "../schema/annotations.ts";
import type { Notation } from "../verdict/model.ts";

const IN_PLACE = ["$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "not", "if"];
const NOT_OF_THE_VALUE =
  /^(x-(?!nullable)|\$(schema|id|anchor|dynamicAnchor|comment|defs)$|(definitions|example|xml|externalDocs)$)/;

const isNote = (key: string) => ANNOTATIONS.has(key) || NOT_OF_THE_VALUE.test(key);
const only = (schema: JsonObject, keeps: (key: string) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(schema).filter(([key]) => keeps(key)));

export const without = (schema: JsonObject, ...keys: string[]): JsonObject =>
  only(schema, (key) => !keys.includes(key));
export const notesOf = (schema: JsonObject): JsonObject => only(schema, isNote);
export const rulesOf = (schema: JsonObject): JsonObject => only(schema, (key) => !isNote(key));

const takesOthersIn = (schema: JsonObject) => IN_PLACE.some((key) => key in schema);

/** The schema or the branch. Notes stay outside, where readers and generators look for them. */
export function withBranch(schema: JsonObject, branch: JsonObject): JsonObject {
  const rules = rulesOf(schema);
  const [key = "", other] = Object.keys(rules);
  const list = other === undefined && Array.isArray(rules[key]) ? rules[key] : undefined;
  if (list && (key === "anyOf" || key === "oneOf")) return { ...schema, [key]: [...list, branch] };
  const lone = key === "allOf" && list?.length === 1 ? list[0] : undefined;
  return { ...notesOf(schema), anyOf: [lone ?? rules, branch] };
}

/** `type` is one that the schema allows, for OpenAPI 3.0, where `nullable` counts only beside a type. */
export function withNull(schema: JsonObject, notation: Notation, type = "object"): JsonObject {
  const listed = "const" in schema ? [schema.const ?? null] : Array.isArray(schema.enum) ? schema.enum : undefined;
  const result = listed && !listed.includes(null) ? { ...without(schema, "const"), enum: [...listed, null] } : schema;
  if (notation === "swagger") {
    if ("$ref" in schema)
      return { ...notesOf(schema), allOf: [without(rulesOf(schema), "x-nullable")], "x-nullable": true };
    return "type" in schema || listed || takesOthersIn(schema) ? { ...result, "x-nullable": true } : schema;
  }
  if (takesOthersIn(schema)) {
    const branch: JsonObject = { type, ...(type === "array" && { items: {} }), nullable: true, enum: [null] };
    return withBranch(without(schema, "nullable"), notation === "json-schema" ? { type: "null" } : branch);
  }
  if (schema.type === undefined) return result;
  if (notation === "openapi-3.0") return { ...result, nullable: true };
  return { ...without(result, "nullable"), type: [...new Set([...[schema.type].flat(), "null"])] };
}

/** The schema, or a value of another type that `added` describes. */
export function withTypes(schema: JsonObject, added: JsonObject, notation: Notation): JsonObject {
  // Keywords of one type let values of another pass, so without `type` each kind of value is still described.
  if (notation === "swagger")
    return without({ ...added, ...schema }, "type", "format", "enum", "$ref", "allOf", "discriminator");
  const isPlain = !takesOthersIn(schema) && !("enum" in schema || "const" in schema) && "type" in schema;
  if (notation === "openapi-3.0" || !isPlain || Object.keys(added).join() !== "type") return withBranch(schema, added);
  const types = new Set([schema.type ?? [], added.type ?? []].flat());
  if (types.has("number")) types.delete("integer");
  return { ...schema, type: types.size === 1 ? ([...types][0] as Json) : [...types] };
}

/** A schema for the samples. It demands no field and no format, since a few samples cannot show that those hold. */
export const describeSamples = (samples: Json[], notation: Notation): JsonObject =>
  samples.length === 0 ? {} : translate(inferSchema(samples), notation);

function translate(inferred: JsonObject, notation: Notation): JsonObject {
  const inner = (schema: Json) => translate(asObject(schema), notation);
  const { type, properties, items, additionalProperties: values, anyOf } = inferred;
  const listed = "const" in inferred ? [inferred.const ?? null] : inferred.enum;
  const parts: JsonObject = {
    ...(listed !== undefined && { enum: listed }),
    ...(isObject(properties) && { properties: mapValues(properties, inner) }),
    ...(isObject(values) && { additionalProperties: inner(values) }),
    ...(items !== undefined && { items: inner(items) }),
  };
  const types = [type ?? []].flat();
  const others = types.filter((name) => name !== "null");
  if (anyOf) {
    if (notation === "swagger") return type === "object" ? { type } : {};
    const branches = asArray(anyOf).map((branch) => (asObject(branch).type === "null" ? undefined : inner(branch)));
    const union = { anyOf: branches.filter((branch) => branch !== undefined) };
    return branches.includes(undefined) ? withNull(union, notation) : union;
  }
  if (others.length === 0) return parts;
  if (notation === "json-schema") return { type: type ?? null, ...parts };
  const partsOf = (name: Json) =>
    only(parts, (key) => (key === "items" ? name === "array" : key === "enum" || name === "object"));
  const typed = others.map((name): JsonObject => ({ type: name, ...partsOf(name) }));
  const schema = typed.length === 1 ? (typed[0] as JsonObject) : notation === "swagger" ? parts : { anyOf: typed };
  return others.length < types.length ? withNull(schema, notation, String(others[0])) : schema;
}

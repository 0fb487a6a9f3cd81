// For each keyword, the smallest change that makes room for the values that broke it.
import { canonicalJson } from "../../json/equal.ts";
import { compareNumbers, isInteger } from "../../json/number.ts";
import { asArray, asObject, isNumber, isObject, type Json, type JsonObject, own, typeOf } from "../../json/value.ts";
import { listOf, preview, quote } from "../../text/phrases.ts";

export type Breach = {
  keyword: string;
  /** The schema as the user wrote it. */
  schema: JsonObject;
  rule: string;
  /** The values at fault, and the same by the last key of their pointers. A missing field has none. */
  values: Json[];
  byName: Map<string, Json[]>;
  /** Swagger 2.0 and OpenAPI 3.0 have one type to a schema, and a word of their own for null. */
  nullWord?: "nullable" | "x-nullable";
};

/** `inside` names the keyword whose object holds `key`. */
export type Loosening = { key: string; inside?: string; step: string } & (
  | { action: "set"; value: Json }
  | { action: "prepend"; item: Json }
  | { action: "rename"; to: string }
  | { action: "remove" }
);

/** More values than this are no enum, and more undeclared fields are a map. */
const MOST_LISTED = 20;

const distinct = <T extends Json>(values: T[]) => [
  ...new Map(values.map((value) => [canonicalJson(value), value])).values(),
];
const set = (key: string, value: Json, step: string): Loosening => ({ action: "set", key, value, step });
const remove = (key: string): Loosening => ({ action: "remove", key, step: `Remove ${key}` });

function typesOfValues(values: Json[]): string[] {
  const types = new Set<string>(
    values.map((value) => (isNumber(value) && isInteger(value) ? "integer" : typeOf(value))),
  );
  if (types.has("number")) types.delete("integer");
  return [...types];
}

function schemaFor(values: Json[], nullWord: string | undefined): JsonObject {
  const types = typesOfValues(values).filter((type) => !nullWord || type !== "null");
  const [type] = types;
  if (type === undefined || (nullWord && types.length > 1) || (types.length === 1 && type === "null")) return {};
  return {
    type: types.length === 1 ? type : types,
    ...(types.includes("array") && { items: {} }),
    ...(nullWord && values.includes(null) && { [nullWord]: true }),
  };
}

function allowNull({ nullWord, values }: Breach): Loosening[] | undefined {
  return nullWord && values.every((value) => value === null) ? [set(nullWord, true, "Allow null")] : undefined;
}

function widenType(breach: Breach): Loosening[] {
  const { schema, values, nullWord } = breach;
  if (schema.type === undefined) return addBranch(breach);
  const seen = typesOfValues(values);
  const all = distinct([...[schema.type].flat(), ...seen]);
  const types = all.includes("number") ? all.filter((type) => type !== "integer") : all;
  const step = `Allow ${listOf(seen, "and")}`;
  if (types.length === 1) return [set("type", types[0] ?? null, step)];
  if (nullWord)
    return [{ ...remove("type"), step: `${step} by removing type, since this version has no list of types` }];
  const ignored = schema.nullable === true && seen.includes("null") ? [remove("nullable")] : [];
  return [set("type", types, step), ...ignored];
}

function addBranch({ rule, schema, values, nullWord }: Breach): Loosening[] {
  const key = ["anyOf", "oneOf"].find((keyword) => asArray(schema[keyword]).length > 0);
  if (!key) return [];
  if (asArray(schema[key]).every((branch) => "const" in asObject(branch) || "enum" in asObject(branch))) {
    return [{ action: "prepend", key, item: { enum: distinct(values) }, step: "Add a branch for the new values" }];
  }
  if (rule !== "wrong-type" && rule !== "no-branch") return [];
  const types = typesOfValues(values);
  // A branch for any object would make the other branches say nothing.
  if (types.includes("object")) return [];
  const item = types.join() === "null" ? { type: "null" } : schemaFor(values, nullWord);
  return [{ action: "prepend", key, item, step: `Add a branch for ${listOf(types, "and")}` }];
}

function widenEnum({ keyword, schema, values }: Breach): Loosening[] {
  const added = distinct(values);
  if (added.length > MOST_LISTED) return [remove(keyword)];
  const allowed = keyword === "const" ? [schema.const ?? null] : asArray(schema.enum);
  const step = `Allow ${listOf(
    added.map((value) => preview(value)),
    "and",
    4,
  )}`;
  return [set("enum", distinct([...allowed, ...added]), step), ...(keyword === "const" ? [remove("const")] : [])];
}

function makeOptional({ schema, byName }: Breach): Loosening[] {
  const names = [...byName.keys()].filter((name) => asArray(schema.required).includes(name));
  const required = asArray(schema.required).filter((name) => !names.includes(String(name)));
  const step = `Make ${listOf(names.map(quote), "and", 4)} optional`;
  return [required.length > 0 ? set("required", required, step) : { ...remove("required"), step }];
}

function declare({ keyword, schema: { properties }, byName, nullWord }: Breach): Loosening[] {
  if (byName.size > MOST_LISTED) return [remove(keyword)];
  const fields = [...byName].map(([name, values]) => [name, schemaFor(values, nullWord)] as const);
  if (isObject(properties) && Object.keys(properties).length > 0) {
    return fields.map(([name, value]) => ({ ...set(name, value, `Declare ${quote(name)}`), inside: "properties" }));
  }
  return [set("properties", Object.fromEntries(fields), `Declare ${listOf([...byName.keys()].map(quote), "and", 4)}`)];
}

const sizeOf = (value: Json) =>
  typeof value === "string" ? [...value].length : isNumber(value) ? value : Object.keys(value ?? {}).length;

function moveBound({ keyword, schema, values }: Breach): Loosening[] {
  const sign = /^(exclusive)?min/i.test(keyword) ? -1 : 1;
  const bound = values.map(sizeOf).reduce((a, b) => (compareNumbers(b, a) * sign > 0 ? b : a));
  const key = keyword.replace("exclusiveM", "m");
  const moved = set(key, bound, `Set ${key} to ${bound}`);
  return key !== keyword && keyword in schema ? [moved, remove(keyword)] : [moved];
}

const BOUNDS = /^((exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items|Properties))$/;

export function loosen(breach: Breach): Loosening[] {
  const { keyword, schema } = breach;
  if (breach.rule === "several-branches")
    return [{ action: "rename", key: "oneOf", to: "anyOf", step: "Let several branches match" }];
  if (keyword === "required") return Array.isArray(schema.required) ? makeOptional(breach) : [];
  if (keyword === "type") return allowNull(breach) ?? widenType(breach);
  if (keyword === "anyOf" || keyword === "oneOf") return allowNull(breach) ?? addBranch(breach);
  if (BOUNDS.test(keyword)) return breach.values.length > 0 ? moveBound(breach) : [];
  // Removing these would give up all that the schema says of the fields or the items.
  if (own(schema, keyword) === undefined || keyword === "properties" || (keyword === "items" && schema.items !== false))
    return [];
  if (keyword === "enum" || keyword === "const") return allowNull(breach) ?? widenEnum(breach);
  if (keyword === "additionalProperties" || keyword === "unevaluatedProperties") return declare(breach);
  return [remove(keyword)];
}

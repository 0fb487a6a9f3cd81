// One schema as a TypeScript type. Declared fields are taken as all the fields, so that a misspelled one fails `tsc`.
import { stringifyJson } from "../json/text.ts";
import { isNumber, isObject, type Json } from "../json/value.ts";
import { ANNOTATIONS } from "../schema/annotations.ts";
import type { Schema, SchemaObject, SchemaType } from "../schema/model.ts";
import { commonTypes, listedValuesOf } from "./allowed.ts";
import { comment, fieldName, INHERITED, literal } from "./syntax.ts";

export type Scope = {
  /** The type that a reference names. `inPlace` is true until a field or an item has been passed. */
  nameOf(reference: string, inPlace: boolean): string;
  indent: string;
  inPlace: boolean;
  /** The types that the schemas around it allow for this same value. */
  within?: SchemaType[];
  /** Whether other schemas describe this same value. */
  isPart?: boolean;
  /** Whether they may declare a field. */
  mayDeclare?(key: string): boolean;
  /** Fields that would make another branch of a `oneOf` fit too. */
  absent?: string[];
};

/** `members` are those of a union. `isJoined` marks an intersection. Either may need parentheses. */
type Type = { text: string; members?: string[]; isJoined?: boolean };

const UNKNOWN: Type = { text: "unknown" };
const NEVER: Type = { text: "never", members: [] };

/** Index signatures and tuples repeat the types inside them. Past this length they stop, or nested ones would double. */
const MOST_REPEATED = 50_000;

const MOST_CHOOSERS = 32;

export const typeText = (schema: Schema, scope: Scope): string => typeOf(schema, scope).text;

function typeOf(schema: Schema, scope: Scope): Type {
  if (typeof schema === "boolean") return schema ? UNKNOWN : NEVER;
  if (schema.not !== undefined && allowsAnything(schema.not)) return NEVER;
  const types = commonTypes(schema, scope.within);
  const values = listedValuesOf(schema, types);
  if (values) return union(values.map((value) => ({ text: valueType(value) })));
  const { $ref, allOf, anyOf, oneOf } = schema;
  if ($ref === undefined && !allOf && !anyOf && !oneOf) return ownType(schema, types, scope);

  const sources = (allOf?.length ?? 0) + Number($ref !== undefined) + Number(!!anyOf) + Number(!!oneOf);
  const hasOwn = describesObject(schema) || describesArray(schema);
  const mayDeclare = (key: string) =>
    sources > 1 || Object.hasOwn(schema.properties ?? {}, key) || scope.mayDeclare?.(key) === true;
  const inner = {
    ...scope,
    mayDeclare,
    within: types,
    absent: undefined,
    isPart: scope.isPart || hasOwn || sources > 1,
  };
  const parts = [
    ...($ref === undefined ? [] : [{ text: scope.nameOf($ref, scope.inPlace) }]),
    ...(allOf ?? []).map((part) => typeOf(part, inner)),
    anyOf ? union(anyOf.map((branch) => typeOf(branch, inner))) : UNKNOWN,
    oneOf ? exclusiveUnion(oneOf, inner) : UNKNOWN,
  ].filter(({ text }) => text !== "unknown");
  if (parts.length === 0) return ownType(schema, types, scope);
  return intersection(hasOwn ? [...parts, ownType(schema, types, { ...inner, mayDeclare: () => true })] : parts);
}

/** A branch that only requires one field is chosen by that field, so the other branches must lack it. */
function exclusiveUnion(branches: Schema[], scope: Scope): Type {
  const choosers = branches.map((branch) => {
    const { required = [], ...rest } = typeof branch === "object" ? branch : {};
    return required.length === 1 && allowsAnything(rest) && branches.length <= MOST_CHOOSERS ? required[0] : undefined;
  });
  const named = choosers.filter((key) => key !== undefined);
  return union(
    branches.map((branch, index) =>
      typeOf(branch, { ...scope, absent: named.filter((key) => key !== choosers[index]) }),
    ),
  );
}

const allowsAnything = (schema: Schema) =>
  typeof schema === "boolean" ? schema : Object.keys(schema).every((keyword) => ANNOTATIONS.has(keyword));

const describesObject = (schema: SchemaObject) =>
  Boolean(schema.properties ?? schema.required ?? schema.patternProperties ?? schema.additionalProperties);

const describesArray = (schema: SchemaObject) => schema.items !== undefined || schema.prefixItems !== undefined;

/** What the schema says apart from those that it combines. */
function ownType(schema: SchemaObject, allowed: SchemaType[] | undefined, scope: Scope): Type {
  const implied = schema.type ? undefined : impliedType(schema, scope);
  if (!schema.type && !implied) return UNKNOWN;
  return union(
    (allowed ?? [implied as SchemaType]).map((type) => {
      if (type === "object") return objectType(schema, scope);
      return type === "array" ? arrayType(schema, scope) : { text: type === "integer" ? "number" : type };
    }),
  );
}

function impliedType(schema: SchemaObject, { isPart }: Scope): SchemaType | undefined {
  if (describesObject(schema) || (schema.additionalProperties === false && !isPart)) return "object";
  return describesArray(schema) ? "array" : undefined;
}

function union(types: Type[]): Type {
  if (types.length === 1) return types[0] as Type;
  const distinct = new Set<string>();
  for (const type of types) for (const member of type.members ?? [enclosed(type)]) distinct.add(member);
  if (distinct.has("unknown")) return UNKNOWN;
  const members = [...distinct];
  return members.length > 1 ? { text: members.join(" | "), members } : members[0] ? { text: members[0] } : NEVER;
}

function intersection(types: Type[]): Type {
  const parts = types.filter(({ text }) => text !== "unknown");
  if (parts.length < 2) return parts[0] ?? UNKNOWN;
  if (parts.includes(NEVER)) return NEVER;
  return { text: parts.map(({ text, members }) => (members ? `(${text})` : text)).join(" & "), isJoined: true };
}

const enclosed = ({ text, members, isJoined }: Type) => (members?.length || isJoined ? `(${text})` : text);

function arrayType({ prefixItems = [], items, unevaluatedItems, minItems = 0, maxItems }: SchemaObject, outer: Scope) {
  const scope = { nameOf: outer.nameOf, indent: outer.indent, inPlace: false };
  const rest = typeOf(items ?? (outer.isPart ? true : unevaluatedItems) ?? true, scope);
  if (prefixItems.length === 0) return { text: `${enclosed(rest)}[]` };
  const positions = prefixItems.slice(0, maxItems).map((item) => typeOf(item, scope));
  const tail = rest !== NEVER && (maxItems ?? Infinity) > prefixItems.length ? [`...${enclosed(rest)}[]`] : [];
  const tuple = (items: string[]) => ({ text: `[${items.join(", ")}]` });
  const texts = positions.map(({ text }) => text);
  const least = Math.min(minItems, texts.length);
  if (texts.join().length * (texts.length - least) > MOST_REPEATED) {
    return tuple([...positions.map((type, index) => (index < least ? type.text : `${enclosed(type)}?`)), ...tail]);
  }
  // One tuple for each length, since an optional position may also be `undefined`.
  const shorter = texts.slice(least).map((_, index) => tuple(texts.slice(0, least + index)));
  return union([...shorter, tuple([...texts, ...tail])]);
}

function objectType(schema: SchemaObject, { nameOf, indent, isPart, mayDeclare, absent = [] }: Scope): Type {
  if (schema.maxProperties === 0) return { text: "{ [k: string]: never }" };
  const { properties = {}, patternProperties } = schema;
  const scope = { nameOf, indent: `${indent}  `, inPlace: false };
  const rest = schema.additionalProperties ?? (isPart ? undefined : schema.unevaluatedProperties);
  const others = [...Object.values(patternProperties ?? {}), ...(rest ? [rest] : [])].map((each) =>
    typeOf(each, scope),
  );
  const fields: Type[] = [];
  let lines = "";
  const add = (key: string, type: Type, isOptional: boolean, notes = "") => {
    // To TypeScript, an object that lacks such a field has the inherited one.
    const full = isOptional && INHERITED.has(key) ? union([type, { text: `Object[${literal(key)}]` }]) : type;
    lines += `${notes}${scope.indent}${fieldName(key)}${isOptional ? "?" : ""}: ${full.text};\n`;
    if (others.length > 0) fields.push(full, ...(isOptional ? [{ text: "undefined" }] : []));
  };
  const keys = Object.keys(properties);
  const needsAll = rest === false && !patternProperties && (schema.minProperties ?? 0) >= keys.length;
  const required = new Set(needsAll ? keys : schema.required);
  const forbidden = absent.filter((key) => !required.has(key) && !Object.hasOwn(properties, key));
  for (const key of keys) {
    const field = properties[key] as Schema;
    add(key, typeOf(field, scope), !required.delete(key), documentation(field, scope.indent));
  }
  // Beside an optional field's type, `unknown` would let `undefined` through.
  for (const key of required)
    add(key, mayDeclare?.(key) ? { text: "{} | null", members: ["{}", "null"] } : UNKNOWN, false);
  for (const key of forbidden) add(key, NEVER, true);

  if (others.length > 0) {
    const isLong = fields.reduce((sum, { text }) => sum + text.length, 0) > MOST_REPEATED;
    lines += `${scope.indent}[k: string]: ${isLong ? "unknown" : union([...others, ...fields]).text};\n`;
  }
  if (lines !== "") return { text: `{\n${lines}${indent}}` };
  if (isPart) return UNKNOWN;
  return { text: `{ [k: string]: ${rest === false || schema.properties ? "never" : "unknown"} }` };
}

function valueType(value: Json): string {
  if (typeof value === "string") return literal(value);
  if (isNumber(value)) return Number.isFinite(Number(value)) ? String(Number(value)) : "number";
  if (Array.isArray(value)) return `[${value.map(valueType).join(", ")}]`;
  if (!isObject(value)) return String(value);
  const fields = Object.entries(value).map(([key, field]) => `${fieldName(key)}: ${valueType(field)}`);
  return `{ ${fields.join("; ") || "[k: string]: never"} }`;
}

/** The comment above a field or a declaration, if there is anything to say. */
export function documentation(schema: Schema, indent: string, fallback?: string): string {
  if (typeof schema === "boolean") return "";
  let text = (schema.description ?? fallback ?? schema.title ?? "").trim();
  if (schema.deprecated) text += "\n@deprecated";
  if (schema.default !== undefined) text += `\n@default ${stringifyJson(schema.default)}`;
  if (schema.minItems) text += `\n@minItems ${schema.minItems}`;
  if (schema.maxItems !== undefined) text += `\n@maxItems ${schema.maxItems}`;
  return comment(text, indent);
}

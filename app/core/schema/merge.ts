import { canonicalJson, equalJson } from "../json/equal.ts";
import { compareNumbers } from "../json/number.ts";
import { type ExactNumber, type Json, own, setOwn } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaType } from "./model.ts";
import { typesOf } from "./walk.ts";

const CONFLICT = Symbol("conflict");

type Numeric = number | ExactNumber;
type Merger<T> = (a: T, b: T) => T | typeof CONFLICT;

const first = <T>(a: T) => a;
const larger = <T extends Numeric>(a: T, b: T) => (compareNumbers(a, b) >= 0 ? a : b);
const smaller = <T extends Numeric>(a: T, b: T) => (compareNumbers(a, b) <= 0 ? a : b);
const either = (a: boolean, b: boolean) => a || b;

function both(a: Schema, b: Schema): Schema {
  if (a === b || b === true || a === false) return a;
  return a === true || b === false ? b : { $at: a.$at, allOf: [a, b] };
}

function bothByKey(a: Record<string, Schema>, b: Record<string, Schema>): Record<string, Schema> {
  const merged = { ...a };
  for (const [key, schema] of Object.entries(b)) setOwn(merged, key, both(own(a, key) ?? true, schema));
  return merged;
}

function sharedTypes(a: SchemaType | SchemaType[], b: SchemaType | SchemaType[]) {
  const allows = (types: SchemaType[], type: SchemaType) =>
    types.includes(type) || (type === "integer" && types.includes("number"));
  const [left, right] = [[a].flat(), [b].flat()];
  const shared = [...new Set([...left, ...right])].filter((type) => allows(left, type) && allows(right, type));
  return shared.length > 1 ? shared : (shared[0] ?? CONFLICT);
}

function sharedValues(a: Json[], b: Json[]) {
  const allowed = new Set(b.map(canonicalJson));
  const shared = a.filter((value) => allowed.has(canonicalJson(value)));
  return shared.length > 0 ? shared : CONFLICT;
}

/** How two values of one keyword become one. A keyword that is not here merges only with its equal. */
const MERGERS: { [K in keyof SchemaObject]?: Merger<Exclude<SchemaObject[K], undefined>> } = {
  ...{ $at: first, $broken: first, $tag: first, $ignored: first },
  ...{ title: first, description: first, default: first, examples: first },
  ...{ deprecated: either, readOnly: either, writeOnly: either, uniqueItems: either },
  ...{ minimum: larger, exclusiveMinimum: larger, minLength: larger, minItems: larger, minProperties: larger },
  ...{ maximum: smaller, exclusiveMaximum: smaller, maxLength: smaller, maxItems: smaller, maxProperties: smaller },
  ...{ items: both, additionalProperties: both, unevaluatedProperties: both, propertyNames: both },
  ...{ properties: bothByKey, patternProperties: bothByKey, dependentSchemas: bothByKey },
  type: sharedTypes,
  enum: sharedValues,
  required: (a, b) => [...new Set([...a, ...b])],
};

/** Whether `closed` restricts the fields or items that only `other` declares. */
function shutsOut(closed: SchemaObject, other: SchemaObject): boolean {
  const restricts = (schema?: Schema) =>
    schema === false || (typeof schema === "object" && Object.keys(schema).some((key) => key !== "$at"));
  const isForeign = (name: string) => own(closed.properties, name) === undefined;
  return (
    (restricts(closed.additionalProperties) && Object.keys(other.properties ?? {}).some(isForeign)) ||
    (restricts(closed.items) && (other.prefixItems?.length ?? 0) > (closed.prefixItems?.length ?? 0))
  );
}

/** One schema that means what both mean, or `undefined` when they conflict. The annotations of `a` win. */
export function mergeSchemas(a: SchemaObject, b: SchemaObject): SchemaObject | undefined {
  if (shutsOut(a, b) || shutsOut(b, a) || ("if" in a && "if" in b) || ("contains" in a && "contains" in b))
    return undefined;
  const merged: Record<string, unknown> = { ...a };
  for (const [keyword, value] of Object.entries(b)) {
    const mine = merged[keyword];
    const merge = MERGERS[keyword as keyof SchemaObject] as Merger<unknown> | undefined;
    if (mine === undefined) merged[keyword] = value;
    else if (merge) merged[keyword] = merge(mine, value);
    else if (!equalJson(mine as Json, value as Json)) return undefined;
    if (merged[keyword] === CONFLICT) return undefined;
  }
  return merged;
}

/** Whether the keywords of this schema itself, apart from those that hold others, let null pass. */
export const letsNullPass = (schema: SchemaObject): boolean =>
  (typesOf(schema)?.includes("null") ?? true) &&
  (schema.enum?.includes(null) ?? true) &&
  (schema.const ?? null) === null;

// The keywords that Ajv would judge on rounded numbers, or in quadratic time.
import { canonicalJson } from "../json/equal.ts";
import { compareNumbers, isInteger, isMultiple } from "../json/number.ts";
import { ExactNumber, isNumber, type Json, typeOf } from "../json/value.ts";
import type { SchemaObject, SchemaType } from "../schema/model.ts";

export type Test = (value: Json) => boolean;

export const hasType = (value: Json, type: SchemaType): boolean =>
  type === "integer" ? isNumber(value) && isInteger(value) : typeOf(value) === type;

function isAmong(members: Json[]): Test {
  const texts = new Set(members.filter((member) => typeof member === "string"));
  const others = new Set(members.filter((member) => typeof member !== "string").map(canonicalJson));
  const types = new Set(members.map(typeOf));
  return (value) =>
    typeof value === "string" ? texts.has(value) : types.has(typeOf(value)) && others.has(canonicalJson(value));
}

/** The indexes of the first two equal items. */
export function firstRepeat(items: Json[]): [number, number] | undefined {
  const seen = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    const text = canonicalJson(item);
    const earlier = seen.get(text);
    if (earlier !== undefined) return [earlier, index];
    seen.set(text, index);
  }
  return undefined;
}

const BOUNDS = {
  minimum: (order: number) => order >= 0,
  maximum: (order: number) => order <= 0,
  exclusiveMinimum: (order: number) => order > 0,
  exclusiveMaximum: (order: number) => order < 0,
};

/**
 * Tests that stand in for keywords of a schema, by keyword. With `hasExact`, the value holds exact numbers, which
 * Ajv would take for objects.
 */
export function exactTests(schema: SchemaObject, hasExact: boolean): Partial<Record<keyof SchemaObject, Test>> {
  const { type, multipleOf, uniqueItems } = schema;
  const tests: Partial<Record<keyof SchemaObject, Test>> = {};
  if (type && hasExact) {
    const types = [type].flat();
    tests.type = (value) => types.some((name) => hasType(value, name));
  }
  if (schema.enum) tests.enum = isAmong(schema.enum);
  if (schema.const !== undefined && typeof schema.const !== "string") tests.const = isAmong([schema.const]);
  if (multipleOf !== undefined) tests.multipleOf = (value) => !isNumber(value) || isMultiple(value, multipleOf);
  if (uniqueItems) tests.uniqueItems = (value) => !Array.isArray(value) || !firstRepeat(value);
  for (const keyword of Object.keys(BOUNDS) as (keyof typeof BOUNDS)[]) {
    const bound = schema[keyword];
    if (bound === undefined || !(hasExact || bound instanceof ExactNumber)) continue;
    tests[keyword] = (value) => !isNumber(value) || BOUNDS[keyword](compareNumbers(value, bound));
  }
  return tests;
}

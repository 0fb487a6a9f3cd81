import { memo } from "../../cached.ts";
import { hasFormat } from "../../infer/formats.ts";
import { canonicalJson } from "../../json/equal.ts";
import { compareNumbers, isInteger, isMultiple } from "../../json/number.ts";
import { type ExactNumber, isNumber, type Json, typeOf } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { typesOf } from "../../schema/walk.ts";
import { type Part, partOf, targetOf } from "./part.ts";
import type { ValueSet } from "./space.ts";

// Listed scalars are tested here, since Ajv would compile every schema that has one.

export const matches = (pattern: string, text: string): boolean => new RegExp(pattern, "u").test(text);

/** What `const` and `enum` leave, by canonical text. */
export const listedIn = memo((schema: SchemaObject): Map<string, Json> | undefined => {
  const listed = schema.enum && new Map(schema.enum.map((value) => [canonicalJson(value), value]));
  if (schema.const === undefined) return listed;
  const text = canonicalJson(schema.const);
  return new Map(listed?.has(text) === false ? [] : [[text, schema.const]]);
});

export function accepts(part: Part, value: Json, inside: Part[] = []): boolean {
  if (inside.includes(part)) return true;
  const { allOf = [], anyOf, oneOf } = part.schema;
  const trail = [...inside, part];
  const fits = (child: Schema) => accepts(partOf(child, part.view), value, trail);
  const target = targetOf(part);
  return (
    acceptsAlone(part, value, trail) &&
    (!target || accepts(target, value, trail)) &&
    allOf.every(fits) &&
    (!anyOf || anyOf.some(fits)) &&
    (!oneOf || oneOf.filter(fits).length === 1)
  );
}

export const holds = ({ roots, within }: ValueSet, value: Json): boolean =>
  roots.every((part) => accepts(part, value)) && !within?.parts.some((part) => !accepts(part, value));

/** Without the part's references and combinators. */
export function acceptsAlone({ schema, view }: Part, value: Json, inside: Part[] = []): boolean {
  const fits = (child: Schema) => accepts(partOf(child, view), value, inside);
  const types = typesOf(schema);
  const whole = isNumber(value) && types?.includes("integer") && isInteger(value);
  if (types && !whole && !types.includes(typeOf(value))) return false;
  if (listedIn(schema)?.has(canonicalJson(value)) === false) return false;
  if (schema.not !== undefined && fits(schema.not)) return false;
  if (schema.if !== undefined && !fits((fits(schema.if) ? schema.then : schema.else) ?? true)) return false;
  return typeof value === "string" ? acceptsText(schema, value) : !isNumber(value) || acceptsNumber(schema, value);
}

function acceptsText({ minLength = 0, maxLength = Infinity, pattern, format }: SchemaObject, text: string): boolean {
  const { length } = [...text];
  if (length < minLength || length > maxLength || (pattern !== undefined && !matches(pattern, text))) return false;
  return format === undefined || hasFormat(text, format) !== false;
}

function acceptsNumber(schema: SchemaObject, value: number | ExactNumber): boolean {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  return (
    (minimum === undefined || compareNumbers(value, minimum) >= 0) &&
    (maximum === undefined || compareNumbers(value, maximum) <= 0) &&
    (exclusiveMinimum === undefined || compareNumbers(value, exclusiveMinimum) > 0) &&
    (exclusiveMaximum === undefined || compareNumbers(value, exclusiveMaximum) < 0) &&
    (multipleOf === undefined || isMultiple(value, multipleOf))
  );
}

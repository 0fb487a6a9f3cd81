// What a schema allows by its own `type`, `const` and `enum`, for the generators of code.
import { equalJson } from "../json/equal.ts";
import { isInteger } from "../json/number.ts";
import { isNumber, type Json, typeOf } from "../json/value.ts";
import type { SchemaObject, SchemaType } from "../schema/model.ts";
import { typesOf } from "../schema/walk.ts";

/** The types that both the schema and its surroundings allow; `undefined` if neither says. */
export function commonTypes(schema: SchemaObject, within: SchemaType[] | undefined): SchemaType[] | undefined {
  const types = typesOf(schema);
  if (!types || !within) return types ?? within;
  const isNumeric = (type: SchemaType) => type === "number" || type === "integer";
  const common = types.flatMap((type): SchemaType | [] =>
    within.includes(type) ? type : isNumeric(type) && within.some(isNumeric) ? "integer" : [],
  );
  return [...new Set(common)];
}

/** The values of `const` and `enum` that are of one of the types; `undefined` if it has neither word. */
export function listedValuesOf(schema: SchemaObject, types: SchemaType[] | undefined): Json[] | undefined {
  const only = schema.const;
  const values = only === undefined ? schema.enum : (schema.enum ?? [only]).filter((each) => equalJson(each, only));
  if (!values || !types) return values;
  return values.filter(
    (value) => types.includes(typeOf(value)) || (types.includes("integer") && isNumber(value) && isInteger(value)),
  );
}

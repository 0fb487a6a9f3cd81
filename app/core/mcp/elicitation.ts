import { asObject, isObject, type Json, type JsonObject, mapValues } from "../json/value.ts";

/** The answer that a form starts with. */
export function defaultsOf(schema: Json | undefined): JsonObject {
  const fields = Object.entries(asObject(asObject(schema).properties));
  return Object.fromEntries(
    fields.flatMap(([key, field]) => (isObject(field) && field.default !== undefined ? [[key, field.default]] : [])),
  );
}

/** The schema with the older `enumNames` written as titled choices, which is how a form reads them. */
export function withTitledChoices(schema: JsonObject): JsonObject {
  const titled = (field: Json): Json => {
    const { enum: values, enumNames, ...rest } = asObject(field);
    if (!Array.isArray(values) || !Array.isArray(enumNames)) return field;
    return { ...rest, oneOf: values.map((value, at) => ({ const: value, title: enumNames[at] ?? value })) };
  };
  return { ...schema, properties: mapValues(asObject(schema.properties), titled) };
}

import { asObject, isObject, type Json, type JsonObject, own, setOwn } from "../json/value.ts";

/** An answer to a form, with the schema's default in each field that it leaves out. */
export function withDefaults(content: JsonObject, schema: Json | undefined): JsonObject {
  const filled = { ...content };
  for (const [key, field] of Object.entries(asObject(asObject(schema).properties))) {
    if (own(filled, key) === undefined && isObject(field) && field.default !== undefined)
      setOwn(filled, key, field.default);
  }
  return filled;
}

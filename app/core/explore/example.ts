import type { Json } from "../json/value.ts";
import type { Schema, SchemaView } from "../schema/model.ts";

export type ExampleOptions = {
  /** `all` adds optional fields near the top of the value. The default is `required`. */
  fields?: "required" | "all";
};

/** A value that is meant to fit the schema. It runs no pattern and no validator, so it is safe in any thread. */
export function exampleOf(_view: SchemaView, schema: Schema, _options: ExampleOptions = {}): Json {
  return typeof schema === "boolean" ? null : (schema.const ?? schema.default ?? schema.enum?.[0] ?? null);
}

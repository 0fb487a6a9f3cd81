import type { JsonObject } from "../../app/core/json/value.ts";

/** An object whose fields are all required, but for those named. */
export const record = (properties: Record<string, JsonObject>, optional: string[] = []): JsonObject => ({
  type: "object",
  required: Object.keys(properties).filter((name) => !optional.includes(name)),
  properties,
});

export const arrayOf = (items: JsonObject): JsonObject => ({ type: "array", items });

export const text = (description: string, more?: JsonObject): JsonObject => ({ type: "string", description, ...more });

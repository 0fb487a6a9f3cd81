import type { SchemaSelector } from "../../core/schema/model.ts";

export function TypesTab(_: { sourceId: string; selector: SchemaSelector }) {
  return null;
}

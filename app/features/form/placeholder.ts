import type { Control } from "../../core/form/control.ts";
import type { Json } from "../../core/json/value.ts";
import { preview } from "../../core/text/phrases.ts";

/** Unset, null and empty all leave a box blank, so its placeholder tells them apart. */
export function placeholderOf({ schema }: Control, value: Json | undefined): string {
  if (value === null) return "null";
  if (value !== undefined) return '"" (empty)';
  if (schema.default !== undefined) return `unset (default ${preview(schema.default, 30)})`;
  return schema.examples?.[0] === undefined ? "unset" : `unset (e.g. ${preview(schema.examples[0], 30)})`;
}

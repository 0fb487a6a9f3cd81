import type { Json } from "../json/value.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { type Attempt, firstValue } from "./values.ts";

export type ExampleOptions = {
  /** `all` adds optional fields, as deep as keeps the value readable. The default is `required`. */
  fields?: "required" | "all";
  /** A validator, asked about each part as it is made. */
  accepts?: Attempt["accepts"];
  /** An input leaves out its optional `readOnly` fields, and an output its `writeOnly` ones. */
  side?: Attempt["side"];
};

const OPTIONAL_DEPTHS = [12, 6, 4, 3, 2, 1, 0];
const READABLE = 600;
const AFFORDABLE = 20_000;

/**
 * A value that is meant to fit the schema, or null when none was found. Without `accepts` it runs no pattern and no
 * validator, so it is safe in any thread, and proves nothing: `checkedExample` does.
 */
export const exampleOf = (view: SchemaView, schema: Schema, options?: ExampleOptions): Json =>
  findExample(view, schema, options) ?? null;

/** As `exampleOf`, with `undefined` when none was found. */
export function findExample(view: SchemaView, schema: Schema, options: ExampleOptions = {}): Json | undefined {
  const { fields, accepts, side } = options;
  for (const optionalDepth of fields === "all" ? OPTIONAL_DEPTHS : [0]) {
    const budget = optionalDepth > 0 ? READABLE : AFFORDABLE;
    const attempt: Attempt = { view, optionalDepth, budget, made: new Map(), accepts, side };
    const value = firstValue(attempt, schema);
    if (value !== undefined && (attempt.budget >= 0 || optionalDepth === 0)) return value;
  }
  return undefined;
}

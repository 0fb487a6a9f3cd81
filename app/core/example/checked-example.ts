import type { Json } from "../json/value.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { judgeValue } from "../verdict/judge.ts";
import { createMatcher } from "../verdict/matcher.ts";
import { type ExampleOptions, exampleOf } from "./example.ts";

const STRICT = { formats: "assert" } as const;

/** An example with its optional fields, and whether it got the verdict `valid`. It runs the validator, so needs `eval`. */
export function checkedExample(view: SchemaView, side?: ExampleOptions["side"]): { value: Json; valid: boolean } {
  const isValid = (value: Json) => judgeValue(view, value, STRICT).outcome === "valid";
  const unguided = exampleOf(view, view.root, { fields: "all", side });
  if (isValid(unguided)) return { value: unguided, valid: true };

  // Asking about every part compiles every part, so it is the second resort.
  function accepts(schema: Schema, value: Json): boolean {
    const matcher = createMatcher(view, value, STRICT);
    return matcher.accepts(schema, value) && matcher.broken.size === 0;
  }
  const guided = exampleOf(view, view.root, { fields: "all", side, accepts });
  return isValid(guided) ? { value: guided, valid: true } : { value: unguided, valid: false };
}

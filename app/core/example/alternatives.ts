import { own } from "../json/value.ts";
import { branchesOf } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";

/** One way to satisfy a schema: the choice made, and all that must then hold. */
type Alternative = { choice: Schema; whole: Schema };

/** Splits the first union or condition among parts that must all hold; `undefined` when they hold none. */
export function alternativesOf(view: SchemaView, parts: Schema[]): Alternative[] | undefined {
  for (const [index, part] of parts.entries()) {
    const split = typeof part === "object" ? splitOnce(view, part) : undefined;
    if (!split) continue;
    const others = parts.with(index, split.rest);
    return split.choices.map((choice) => ({ choice: choice[0] ?? true, whole: { allOf: [...others, ...choice] } }));
  }
  return undefined;
}

function splitOnce(view: SchemaView, schema: SchemaObject): { rest: Schema; choices: Schema[][] } | undefined {
  for (const keyword of ["oneOf", "anyOf"] as const) {
    if (!schema[keyword]) continue;
    const { [keyword]: union, $tag, ...rest } = schema;
    const choices = branchesOf(view, schema, union).map(({ schema: branch, tag }) =>
      $tag && tag
        ? [branch, { properties: { [tag.property]: { enum: tag.values } }, required: [tag.property] }]
        : [branch],
    );
    return { rest, choices };
  }
  if (schema.if !== undefined) {
    const { if: condition, then = true, else: otherwise = true, ...rest } = schema;
    return { rest, choices: [[then, condition], [otherwise]] };
  }
  const { dependentSchemas, ...rest } = schema;
  const dependents = (schema.required ?? []).flatMap((name) => own(dependentSchemas, name) ?? []);
  return dependents.length > 0 ? { rest, choices: [dependents] } : undefined;
}

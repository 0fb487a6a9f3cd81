import { memo } from "../cached.ts";
import { stringifyJson } from "../json/text.ts";
import { ANNOTATIONS } from "../schema/annotations.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { exportable } from "../schema/standalone.ts";
import { mapSubschemas, referenceName } from "../schema/walk.ts";
import { dependencyOrder, referencesIn } from "./references.ts";

/** Characters that repeated definitions may add to one schema. */
const MOST_GROWTH = 1_000_000;
/** Definitions inside one another. Validators recurse, and so do readers. */
const DEEPEST = 32;

const measured = memo((schema: SchemaObject) => stringifyJson(exportable(schema)).length);
export const sizeOf = (schema: Schema) => (typeof schema === "boolean" ? 4 : measured(schema));

export type Inlined = { view: SchemaView; recursive: string[]; large: string[] };

/** Replaces each reference by its target, except those that close a cycle or would make the schema too large. */
export function inline(view: SchemaView): Inlined {
  const { order, recursive } = dependencyOrder(view);
  const whole = order.reduce((sum, name) => sum + sizeOf(view.definition(name)), sizeOf(view.root));
  let plan = planFor(view, order, recursive, Infinity);
  for (let most = MOST_GROWTH; plan.size > whole + MOST_GROWTH && most >= 1; most /= 4) {
    plan = planFor(view, order, recursive, most);
  }

  const done = new Map<string, Schema>();
  const replace = (schema: Schema): Schema => {
    if (typeof schema === "boolean") return schema;
    const { $ref, ...rest } = mapSubschemas(schema, replace);
    if ($ref === undefined) return rest;
    const name = referenceName($ref);
    return plan.kept.has(name) ? { ...rest, $ref } : joined(done.get(name) ?? true, rest);
  };
  for (const name of order) done.set(name, replace(view.definition(name)));
  const rootName = order.find((name) => view.definition(name) === view.root);
  return {
    view: {
      root: rootName === undefined ? replace(view.root) : (done.get(rootName) ?? true),
      definition: (name) => done.get(name) ?? true,
    },
    recursive: [...recursive].sort(),
    large: [...plan.kept].filter((name) => !recursive.has(name)).sort(),
  };
}

/** Which definitions stay if none over `most` characters is repeated, and the size of the result. */
function planFor(view: SchemaView, order: string[], recursive: Set<string>, most: number) {
  const uses = new Map<string, number>();
  for (const schema of [view.root, ...order.map((name) => view.definition(name))]) {
    for (const name of referencesIn(schema)) uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  const kept = new Set(recursive);
  const inlined = new Map<string, { size: number; depth: number }>();
  const measure = (schema: Schema) =>
    referencesIn(schema).reduce(
      (sum, name) => {
        const inner = kept.has(name) ? undefined : inlined.get(name);
        return inner ? { size: sum.size + inner.size, depth: Math.max(sum.depth, inner.depth + 1) } : sum;
      },
      { size: sizeOf(schema), depth: 1 },
    );
  for (const name of order) {
    const extent = measure(view.definition(name));
    inlined.set(name, extent);
    if (extent.depth >= DEEPEST || (extent.size > most && uses.get(name) !== 1)) kept.add(name);
  }
  return { kept, size: [...kept].reduce((sum, name) => sum + (inlined.get(name)?.size ?? 0), measure(view.root).size) };
}

/** Keywords that stood beside the reference cannot simply be merged in: `additionalProperties` would see more. */
function joined(target: Schema, beside: SchemaObject): Schema {
  if (target === true) return beside;
  if (!Object.keys(beside).every((keyword) => ANNOTATIONS.has(keyword)))
    return { ...beside, allOf: [target, ...(beside.allOf ?? [])] };
  return target && { ...target, ...beside };
}

import { memo } from "../cached.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachSubschema, referenceName } from "../schema/walk.ts";

const namesIn = memo((root: SchemaObject): string[] => {
  const names: string[] = [];
  const visit = (schema: Schema) => {
    if (typeof schema === "object" && schema.$ref !== undefined) names.push(referenceName(schema.$ref));
    forEachSubschema(schema, visit);
  };
  visit(root);
  return names;
});

/** The definitions that a schema names itself, once for each use. */
export const referencesIn = (schema: Schema): string[] => (typeof schema === "boolean" ? [] : namesIn(schema));

/** The definitions that a view reaches, each after all that it uses. `recursive` has those that close a cycle. */
export function dependencyOrder(view: SchemaView): { order: string[]; recursive: Set<string> } {
  const order: string[] = [];
  const recursive = new Set<string>();
  const isOpen = new Map<string, boolean>();
  const trail: { name?: string; rest: Iterator<string> }[] = [{ rest: referencesIn(view.root).values() }];
  for (let top = trail.at(-1); top; top = trail.at(-1)) {
    const { value: name, done } = top.rest.next();
    if (done) {
      trail.pop();
      if (top.name === undefined) break;
      isOpen.set(top.name, false);
      order.push(top.name);
    } else if (isOpen.get(name)) recursive.add(name);
    else if (!isOpen.has(name)) {
      isOpen.set(name, true);
      trail.push({ name, rest: referencesIn(view.definition(name)).values() });
    }
  }
  return { order, recursive };
}

/** A root that only refers to a definition, replaced by that definition. */
export function resolvedRoot(view: SchemaView): Schema {
  const seen = new Set<Schema>();
  let { root } = view;
  while (typeof root === "object" && root.$ref !== undefined && !seen.has(root)) {
    if (!Object.keys(root).every((keyword) => keyword === "$ref" || keyword === "$at")) break;
    seen.add(root);
    root = view.definition(referenceName(root.$ref));
  }
  return root;
}

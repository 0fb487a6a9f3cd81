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

/** The references that describe the schema's own value, not a field or an item of it. */
export function referencesInPlace(schema: Schema, found: string[] = []): string[] {
  if (typeof schema === "boolean") return found;
  if (schema.$ref !== undefined) found.push(schema.$ref);
  for (const parts of [schema.allOf, schema.anyOf, schema.oneOf])
    for (const part of parts ?? []) referencesInPlace(part, found);
  return found;
}

/** All that the roots lead to, each after all that it uses. `recursive` has those that close a cycle. */
export function postOrder(roots: Iterable<string>, usedBy: (name: string) => string[]) {
  const order: string[] = [];
  const recursive = new Set<string>();
  const isOpen = new Map<string, boolean>();
  const trail: { name?: string; rest: Iterator<string> }[] = [{ rest: roots[Symbol.iterator]() }];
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
      trail.push({ name, rest: usedBy(name).values() });
    }
  }
  return { order, recursive };
}

/** The definitions that a view reaches, in `postOrder`. */
export const dependencyOrder = (view: SchemaView) =>
  postOrder(referencesIn(view.root), (name) => referencesIn(view.definition(name)));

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

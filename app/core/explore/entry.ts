// One thing that the search can find.
import type { SchemaObject, SchemaSelector } from "../schema/model.ts";
import { enumWords, fold } from "./matching.ts";
import type { TreeNode } from "./node.ts";
import type { Child } from "./outline.ts";
import { descriptionOf, proseOf } from "./row.ts";

export type Entry = {
  kind: "tool" | "schema" | "field";
  selector: SchemaSelector;
  key: string;
  label: string;
  parent?: Entry;
  description?: string;
  values: string[];
  /** The label, the description and the values, folded for matching. */
  folded: { name: string; description: string; values: string };
};

export function entryOf(
  kind: Entry["kind"],
  selector: SchemaSelector,
  label: string,
  description?: string,
  values: string[] = [],
): Entry {
  const folded = { name: fold(label), description: fold(description ?? ""), values: fold(values.join("\n")) };
  return { kind, selector, key: "", label, parent: undefined, description, values, folded };
}

type Leaf = Child & { schema: SchemaObject };

/** Most fields hold a scalar and name no other schema. Reading those directly saves much of the time. */
export function isLeaf(child: Child): child is Leaf {
  if (child.kind !== "field" || typeof child.schema === "boolean") return false;
  const { $ref, allOf, anyOf, oneOf, properties, items, type = "object" } = child.schema;
  return (
    !($ref ?? allOf ?? anyOf ?? oneOf ?? properties ?? items) && !type.includes("object") && !type.includes("array")
  );
}

export const leafEntry = (selector: SchemaSelector, key: string, { label, schema }: Leaf, parent: Entry): Entry =>
  Object.assign(entryOf("field", selector, label, proseOf(schema), enumWords(schema)), { key, parent });

export function fieldEntry(selector: SchemaSelector, node: TreeNode, parent: Entry, isElsewhere: boolean): Entry {
  const values = isElsewhere ? [] : enumWords(node.outline.element.schema);
  const entry = entryOf("field", selector, node.child.label, descriptionOf(node), values);
  return Object.assign(entry, { key: node.key, parent });
}

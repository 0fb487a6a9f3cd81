// One thing that the search can find, or pass on its way there.
import type { Place } from "../model.ts";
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
  /** Its text, where no tree shows it. */
  at?: Place;
  /** What its fields are entered under, when that is elsewhere: a key of the index's `homes`. */
  sameAs?: unknown;
  /** The entries directly beneath it that have others beneath them. */
  branches?: Entry[];
  /** The label, the description and the values, folded for matching. */
  name: string;
  prose: string;
  words: string;
};

const NO_VALUES: string[] = [];

export function entryOf(
  kind: Entry["kind"],
  selector: SchemaSelector,
  label: string,
  description?: string,
  values = NO_VALUES,
  parent?: Entry,
  key = "",
): Entry {
  return {
    kind,
    selector,
    key,
    label,
    parent,
    description,
    values,
    at: undefined,
    sameAs: undefined,
    branches: undefined,
    name: fold(label),
    prose: description ? fold(description) : "",
    words: values.length > 0 ? fold(values.join("\n")) : "",
  };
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

export const leafEntry = ({ label, schema, segment }: Leaf, parent: Entry): Entry =>
  entryOf("field", parent.selector, label, proseOf(schema), enumWords(schema), parent, parent.key + segment);

export function fieldEntry(node: TreeNode, parent: Entry, isElsewhere: boolean): Entry {
  const values = isElsewhere ? NO_VALUES : enumWords(node.outline.element.schema);
  return entryOf("field", parent.selector, node.child.label, descriptionOf(node), values, parent, node.key);
}

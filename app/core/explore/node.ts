// A place in a schema's tree. The same schema stands at many nodes, each with its own key.
import type { SchemaView } from "../schema/model.ts";
import type { FieldPath } from "./field-path.ts";
import { type Child, outlineOf, type SchemaOutline } from "./outline.ts";

export type TreeNode = {
  /** The segments from the root, joined: `/results/context`. The root's is empty. */
  key: string;
  /** The root's is 0. */
  depth: number;
  parent?: TreeNode;
  child: Child;
  outline: SchemaOutline;
};

export function rootNode(view: SchemaView): TreeNode {
  const child: Child = { segment: "", kind: "item", label: "value", schema: view.root };
  return { key: "", depth: 0, child, outline: outlineOf(view, view.root) };
}

export const childNode = (view: SchemaView, parent: TreeNode, child: Child): TreeNode => ({
  key: parent.key + child.segment,
  depth: parent.depth + 1,
  parent,
  child,
  outline: outlineOf(view, child.schema),
});

export const childNodes = (view: SchemaView, parent: TreeNode): TreeNode[] =>
  parent.outline.children.map((child) => childNode(view, parent, child));

/** The node with this key, or its nearest ancestor that the schema still has. */
export function nodeAt(view: SchemaView, key: string): TreeNode {
  let node = rootNode(view);
  for (const segment of key.match(/\/[^/]*/g) ?? []) {
    const child = node.outline.children.find((candidate) => candidate.segment === segment);
    if (!child) break;
    node = childNode(view, node, child);
  }
  return node;
}

/** The nodes from the root's child down to this one. */
export function lineOf(node: TreeNode): TreeNode[] {
  const line: TreeNode[] = [];
  for (let at = node; at.parent; at = at.parent) line.push(at);
  return line.reverse();
}

export function pathOf(node: TreeNode): FieldPath {
  return lineOf(node).flatMap(({ parent, child }): FieldPath => {
    const items: FieldPath = Array(parent?.outline.itemDepth).fill({ each: "item" });
    return child.step === undefined ? items : [...items, child.step];
  });
}

export function isRecursive(node: TreeNode): boolean {
  if (node.outline.children.length === 0) return false;
  const identity = node.outline.identity;
  for (let above = node.parent; above; above = above.parent) if (above.outline.identity === identity) return true;
  return false;
}

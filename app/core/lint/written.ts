import { childPointer } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { forEachWrittenSubschema } from "../schema/walk.ts";

/** A subschema as its author wrote it, in any dialect, with no reference followed. */
export type WrittenNode = {
  schema: JsonObject;
  pointer: string;
  /** The keyword that holds it, and the node that has the keyword. The root has neither. */
  keyword?: string;
  parent?: WrittenNode;
};

/** The root and every subschema that is an object, parents first. */
export function writtenNodes(root: Json | undefined, pointer: string): WrittenNode[] {
  const nodes: WrittenNode[] = isObject(root) ? [{ schema: root, pointer }] : [];
  for (const parent of nodes) {
    forEachWrittenSubschema(parent.schema, (schema, path) => {
      if (!isObject(schema)) return;
      nodes.push({ schema, pointer: childPointer(parent.pointer, ...path), keyword: String(path[0]), parent });
    });
  }
  return nodes;
}

/** The keywords that lead from the root to a node, innermost first. */
export function keywordsAbove(node: WrittenNode): string[] {
  const keywords: string[] = [];
  for (let at: WrittenNode | undefined = node; at?.keyword; at = at.parent) keywords.push(at.keyword);
  return keywords;
}

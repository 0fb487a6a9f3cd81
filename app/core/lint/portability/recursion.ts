import { preview } from "../../text/phrases.ts";
import type { WrittenNode } from "../written.ts";
import type { Test } from "./rule.ts";

/** Trips at a reference that leads back into a schema that is still being read. */
export const findRecursion: Test = ({ inputNodes }) => {
  const [root] = inputNodes;
  if (!root) return undefined;
  const next = edgesOf(inputNodes, root.pointer);
  const entered = new Set<WrittenNode>();
  const cleared = new Set<WrittenNode>();
  // A stack of our own, since a chain of references can be longer than the call stack allows.
  const trail = [root];
  for (let node = trail.at(-1); node; node = trail.at(-1)) {
    entered.add(node);
    const child = next.get(node)?.pop();
    if (!child) cleared.add(trail.pop() as WrittenNode);
    else if (!entered.has(child)) trail.push(child);
    else if (!cleared.has(child)) {
      return {
        detail: `It leads back to ${preview(`#${child.pointer.slice(root.pointer.length)}`)}.`,
        pointer: node.pointer,
      };
    }
  }
  return undefined;
};

function edgesOf(nodes: WrittenNode[], rootPointer: string): Map<WrittenNode, WrittenNode[]> {
  const byReference = new Map<unknown, WrittenNode>();
  for (const node of nodes) {
    const reference = `#${node.pointer.slice(rootPointer.length)}`;
    byReference.set(reference, node).set(reference.replace(/[ "<>^`{|}]/g, encodeURIComponent), node);
  }
  const next = new Map<WrittenNode, WrittenNode[]>();
  for (const node of nodes) {
    const target = byReference.get(node.schema.$ref);
    next.set(node, target ? [target] : []);
    const isDefinition = node.keyword === "$defs" || node.keyword === "definitions";
    if (node.parent && !isDefinition) next.get(node.parent)?.push(node);
  }
  return next;
}

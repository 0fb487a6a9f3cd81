// Which nodes of a schema's tree are visible.
import type { SchemaView } from "../schema/model.ts";
import { enumWords, fold, termsOf } from "./matching.ts";
import { childNodes, isRecursive, lineOf, rootNode, type TreeNode } from "./node.ts";
import { descriptionOf } from "./row.ts";

export type Expansion = {
  /** The levels shown before any toggle. Recursive rows open only on demand, so `Infinity` ends. */
  levels: number;
  /** Rows that the user opened or closed, by key. */
  toggled: ReadonlyMap<string, boolean>;
  /** With a filter, the rows that match and those above them are shown, and `levels` is ignored. */
  filter: string;
};

export type VisibleNode = { node: TreeNode; expanded?: boolean; matched: boolean; parentIndex: number };

export type Tree = {
  visible: VisibleNode[];
  matches: number;
  /** Some schemas were opened only where they first stand, because opening them everywhere has no practical end. */
  abridged: boolean;
};

/** After this many nodes, a schema that is already open elsewhere stays closed. */
const REPEATS_UNTIL = 5_000;
const MOST_NODES = 200_000;

export function treeOf(view: SchemaView, { levels, toggled, filter }: Expansion): Tree {
  const root = rootNode(view);
  const terms = termsOf(filter);
  const { opened, abridged } = survey(view, root, terms.length > 0 ? Infinity : levels);
  const matched = new Set(terms.length > 0 ? matching([...opened.values()].flat(), terms) : []);
  const shown = terms.length > 0 ? waysTo(matched, opened) : opened;
  const top = root.outline.children.length === 0 && terms.length === 0 ? [root] : (shown.get(root) ?? []);

  const visible: VisibleNode[] = [];
  const pending: VisibleNode[] = [];
  const enter = (nodes: TreeNode[], parentIndex: number) => {
    for (const node of nodes.toReversed()) {
      const expanded = node.outline.children.length > 0 ? (toggled.get(node.key) ?? shown.has(node)) : undefined;
      pending.push({ node, expanded, matched: matched.has(node), parentIndex });
    }
  };
  enter(top, -1);
  for (let row = pending.pop(); row; row = pending.pop()) {
    visible.push(row);
    if (row.expanded) enter(shown.get(row.node) ?? childNodes(view, row.node), visible.length - 1);
  }
  return { visible, matches: matched.size, abridged };
}

type Opened = Map<TreeNode, TreeNode[]>;

/** Opens nodes breadth first, so that each schema is met first by its shortest path. */
function survey(view: SchemaView, root: TreeNode, levels: number): { opened: Opened; abridged: boolean } {
  const opened: Opened = new Map();
  const seen = new Set<unknown>();
  const queue = [root];
  let abridged = false;
  for (const node of queue) {
    if (node.depth >= levels || node.outline.children.length === 0) continue;
    const isRepeat = seen.has(node.outline.identity);
    if (isRepeat && isRecursive(node)) continue;
    if (queue.length > (isRepeat ? REPEATS_UNTIL : MOST_NODES)) {
      abridged = true;
      continue;
    }
    seen.add(node.outline.identity);
    const children = childNodes(view, node);
    opened.set(node, children);
    for (const child of children) queue.push(child);
  }
  return { opened, abridged };
}

const namesOf = ({ child, outline: { element } }: TreeNode) =>
  [child.label, element.name ?? "", ...enumWords(element.schema)].join("\n");

const textOf = (node: TreeNode) => `${namesOf(node)}\n${descriptionOf(node) ?? ""}`;

/** A common word is in half of all descriptions, so those count only when no name or value matches. */
function matching(nodes: TreeNode[], terms: string[]): TreeNode[] {
  const by = (read: (node: TreeNode) => string) => nodes.filter((node) => matches(node, fold(read(node)), terms));
  const named = by(namesOf);
  return named.length > 0 ? named : by(textOf);
}

/** The last word must be in the row's own text. The others may name rows above it, as in `owner.login`. */
function matches(node: TreeNode, text: string, terms: string[]): boolean {
  const isAbove = (term: string) => lineOf(node).some(({ child }) => fold(child.label).includes(term));
  return text.includes(terms.at(-1) ?? "") && terms.every((term) => text.includes(term) || isAbove(term));
}

function waysTo(targets: Set<TreeNode>, opened: Opened): Opened {
  const kept = new Set<TreeNode>();
  for (const target of targets) {
    for (let node: TreeNode | undefined = target; node && !kept.has(node); node = node.parent) kept.add(node);
  }
  const ways: Opened = new Map();
  for (const node of kept) {
    const children = opened.get(node)?.filter((child) => kept.has(child));
    if (children?.length) ways.set(node, children);
  }
  return ways;
}

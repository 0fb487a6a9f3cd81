// One pass over a source, for the search and for "used by".

import type { Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaSelector, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import type { Source } from "../sources/load.ts";
import { viewOf } from "../sources/select.ts";
import { type Entry, entryOf, fieldEntry, isLeaf, leafEntry } from "./entry.ts";
import { enumWords } from "./matching.ts";
import { childNode, rootNode, type TreeNode } from "./node.ts";
import { descriptionOf } from "./row.ts";

/** A schema that has a tree of its own: a named one, or a tool's input or one of its outputs. */
export type Subject = {
  selector: SchemaSelector;
  /** The named schemas that it refers to, each with the key of the first row that does. */
  references: Map<string, string>;
};

export type SourceIndex = { entries: Entry[]; subjects: Subject[] };

type Pass = SourceIndex & { source: Source; named: Set<string>; indexed: Set<unknown> };

/**
 * Names are in the index at once, and `steps` adds the fields. It pauses after each schema or tool with the share
 * that is done, so that the caller can answer other requests, and searches, meanwhile.
 */
export function indexSource(source: Source): { index: SourceIndex; steps: Generator<number, void> } {
  const { tools, schemas } = source.catalog;
  const owners = [
    ...schemas.map(({ name }) => ({ entry: entryOf("schema", { name }, name), selectors: () => [{ name }] })),
    ...tools.map((tool) => ({
      entry: entryOf("tool", { tool: tool.id, side: "output" }, tool.id, toolText(tool)),
      selectors: () => selectorsOf(tool),
    })),
  ];
  const index: SourceIndex = { entries: owners.map(({ entry }) => entry), subjects: [] };
  const pass: Pass = { ...index, source, named: new Set(schemas.map(({ name }) => name)), indexed: new Set() };

  function* steps() {
    for (const [done, { entry, selectors }] of owners.entries()) {
      yield done / owners.length;
      for (const selector of selectors()) indexIfReadable(pass, selector, entry);
    }
  }
  return { index, steps: steps() };
}

const toolText = (tool: Tool) =>
  [tool.kind === "http" && tool.route, tool.title, tool.description].filter(Boolean).join(" · ");

function selectorsOf({ id: tool, outputs }: Tool): SchemaSelector[] {
  const described = outputs.filter(({ schema, itemSchema }) => (schema ?? itemSchema) !== undefined);
  return [
    ...described.map(({ status, mediaType }): SchemaSelector => ({ tool, side: "output", status, mediaType })),
    { tool, side: "input" },
  ];
}

function indexIfReadable(pass: Pass, selector: SchemaSelector, owner: Entry): void {
  try {
    const view = viewOf(pass.source, selector);
    if (view) indexSubject(pass, selector, view, owner);
  } catch (error) {
    // A schema past a limit says so when it is opened, and must not take the search from all the others.
    if (!(error instanceof RangeError || error instanceof Problem)) throw error;
  }
}

/** Each field is entered once, where it is declared: a named schema's fields are not repeated for all its users. */
function indexSubject(pass: Pass, selector: SchemaSelector, view: SchemaView, owner: Entry): void {
  const references = new Map([...namesIn(view, pass.named)].map((name) => [name, ""]));
  pass.subjects.push({ selector, references });
  const ownName = "name" in selector ? selector.name : undefined;
  const root = rootNode(view);
  if (ownName !== undefined) {
    Object.assign(
      owner,
      entryOf("schema", selector, ownName, descriptionOf(root), enumWords(root.outline.shape.schema)),
    );
  }
  const queue: [TreeNode, Entry][] = [[root, owner]];
  for (const [node, above] of queue) {
    const { element, children } = node.outline;
    const name = element.name ?? node.outline.shape.name;
    const isElsewhere = name !== undefined && pass.named.has(name) && !(name === ownName && !node.parent);
    if (isElsewhere && references.get(name) === "") references.set(name, node.key);
    const entry = node.parent ? fieldEntry(selector, node, above, isElsewhere) : owner;
    if (node.parent && (node.child.kind === "field" || entry.values.length > 0)) pass.entries.push(entry);
    if (isElsewhere || children.length === 0 || pass.indexed.has(node.outline.identity)) continue;
    pass.indexed.add(node.outline.identity);
    for (const child of children) {
      if (!isLeaf(child)) queue.push([childNode(view, node, child), entry]);
      else pass.entries.push(leafEntry(selector, node.key + child.segment, child, entry));
    }
  }
}

/** The named schemas that a schema refers to itself, or through definitions that the list does not show. */
function namesIn(view: SchemaView, named: Set<string>): Set<string> {
  const names = new Set<string>();
  const enters = (name: string) => {
    if (named.has(name)) names.add(name);
    return !named.has(name);
  };
  forEachReached(view, undefined, { enters });
  return names;
}

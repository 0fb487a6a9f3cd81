// One pass over a source, for the search.
import type { Place, Tool } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { type Entry, entryOf, fieldEntry, isLeaf, leafEntry } from "./entry.ts";
import { exactNames } from "./exact-names.ts";
import { enumWords } from "./matching.ts";
import { childNode, rootNode, type TreeNode } from "./node.ts";
import { namedAt } from "./place-rows.ts";
import { unlessUnreadable } from "./readable.ts";
import { descriptionOf } from "./row.ts";
import { type Site, sitesOf } from "./sites.ts";

export type SourceIndex = {
  /** What can be found. */
  entries: Entry[];
  /** What a path can pass: all that has fields beneath it, here or elsewhere. */
  branches: Entry[];
  /** Where the fields of a schema are entered, by its name or its identity. */
  homes: Map<unknown, Entry>;
  /** A tool's names in full, such as its route. */
  exactNames: Map<Entry, string[]>;
};

type Pass = SourceIndex & { source: Source; named: Set<string>; asides: Set<Place> };

/**
 * Names are in the index at once, and `steps` adds the fields. It pauses after each schema or tool with the share
 * that is done, so that the caller can answer other requests, and searches, meanwhile.
 */
export function indexSource(source: Source): { index: SourceIndex; steps: Generator<number, void> } {
  const { tools, schemas } = source.catalog;
  const index: SourceIndex = { entries: [], branches: [], homes: new Map(), exactNames: new Map() };
  const pass: Pass = { ...index, source, named: new Set(schemas.map(({ name }) => name)), asides: new Set() };
  const work = [
    ...schemas.map(({ name, at }) => {
      const entry = entryOf("schema", { name }, name);
      index.entries.push(entry);
      index.homes.set(name, entry);
      return () => unlessUnreadable(() => indexSchema(pass, entry, viewAt(source, at)));
    }),
    ...tools.map((tool) => {
      const entry = entryOf("tool", { tool: tool.id, side: "output" }, tool.id, toolText(tool));
      index.entries.push(entry);
      index.exactNames.set(entry, exactNames(tool));
      return () => {
        for (const site of sitesOf(source, tool)) unlessUnreadable(() => indexSite(pass, tool, site));
      };
    }),
  ];

  function* steps() {
    for (const [done, step] of work.entries()) {
      yield done / work.length;
      step();
    }
  }
  return { index, steps: steps() };
}

const toolText = (tool: Tool) =>
  [tool.kind === "http" && tool.route, tool.title, tool.description].filter(Boolean).join(" · ");

function indexSchema(pass: Pass, entry: Entry, view: SchemaView): void {
  const root = rootNode(view);
  const { selector, label } = entry;
  Object.assign(entry, entryOf("schema", selector, label, descriptionOf(root), enumWords(root.outline.shape.schema)));
  indexBeneath(pass, view, root, entry);
}

function indexSite(pass: Pass, tool: Tool, { selector, places: [place = ""], aside }: Site): void {
  const view = selector && (aside ? viewAt(pass.source, place) : viewOf(pass.source, selector));
  if (!view || (aside && pass.asides.has(place))) return;
  const [root, owner] = [rootNode(view), entryOf("tool", selector, tool.id)];
  if (aside) {
    pass.asides.add(place);
    const [kind, name] = [aside.at(-2), aside.at(-1)];
    const label = (kind === "headers" ? name : aside[0] === "callbacks" && aside[1]) || aside.join(" ");
    const entry = { ...entryOf("field", selector, label, descriptionOf(root), [], owner), at: place };
    pass.entries.push(entry);
    indexBeneath(pass, view, root, entry);
  } else if ("side" in selector && selector.side === "input" && selector.mediaType !== undefined) {
    // The parameters were entered with the usual media type.
    const children = root.outline.children.filter(({ label }) => label === "body");
    indexBeneath(pass, view, { ...root, outline: { ...root.outline, children } }, owner);
  } else indexBeneath(pass, view, root, owner);
}

/** Each field is entered once, where it is declared. All other places that hold it lead there by `sameAs`. */
function indexBeneath(pass: Pass, view: SchemaView, root: TreeNode, owner: Entry): void {
  const add = (entry: Entry, schema: Schema, isListed: boolean) => {
    if (owner.at !== undefined) entry.at = (typeof schema === "object" && schema.$at) || entry.parent?.at;
    if (isListed) pass.entries.push(entry);
  };
  const queue: [TreeNode, Entry | undefined][] = [[root, undefined]];
  for (const [node, above] of queue) {
    const { children, identity } = node.outline;
    const name = namedAt(node, pass.named);
    const isElsewhere = name !== undefined && (above !== undefined || pass.homes.get(name) !== owner);
    const entry = above ? fieldEntry(node, above, isElsewhere) : owner;
    if (above) add(entry, node.child.schema, node.child.kind === "field" || entry.values.length > 0);
    if (children.length === 0) continue;

    pass.branches.push(entry);
    above?.branches?.push(entry);
    entry.sameAs = isElsewhere ? name : pass.homes.has(identity) ? identity : undefined;
    if (entry.sameAs !== undefined) continue;
    pass.homes.set(identity, entry);
    entry.branches = [];
    for (const child of children) {
      if (isLeaf(child)) add(leafEntry(child, entry), child.schema, true);
      else queue.push([childNode(view, node, child), entry]);
    }
  }
}

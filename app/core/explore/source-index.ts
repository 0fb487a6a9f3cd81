// One pass over a source, for the search and for "used by".
import type { Tool } from "../model.ts";
import type { Schema, SchemaObject, SchemaSelector, SchemaView } from "../schema/model.ts";
import { forEachSubschema, referenceName } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { viewOf } from "../sources/select.ts";
import { enumWords, fold } from "./matching.ts";
import { childNode, rootNode, type TreeNode } from "./node.ts";
import type { Child } from "./outline.ts";
import { descriptionOf, proseOf } from "./row.ts";

/** A schema that has a tree of its own: a named one, or a tool's input or one of its outputs. */
export type Subject = {
  selector: SchemaSelector;
  /** The named schemas that it refers to, each with the key of the first row that does. */
  references: Map<string, string>;
};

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

export type SourceIndex = { entries: Entry[]; subjects: Subject[] };

type Pass = SourceIndex & { source: Source; named: Set<string>; indexed: Set<unknown> };

/** Pauses after each schema, so that the caller can answer other requests meanwhile. */
export function* indexSource(source: Source): Generator<void, SourceIndex> {
  const { tools, schemas } = source.catalog;
  const named = new Set(schemas.map(({ name }) => name));
  const pass: Pass = { source, named, indexed: new Set(), entries: [], subjects: [] };
  for (const { name } of schemas) {
    const view = viewOf(source, { name });
    const root = view && rootNode(view);
    const owner = entryOf(
      "schema",
      { name },
      name,
      root && descriptionOf(root),
      root && enumWords(root.outline.shape.schema),
    );
    pass.entries.push(owner);
    if (view) indexSubject(pass, { name }, view, owner);
    yield;
  }
  for (const tool of tools) {
    const owner = entryOf("tool", { tool: tool.id, side: "output" }, tool.id, toolText(tool));
    pass.entries.push(owner);
    for (const selector of selectorsOf(tool)) {
      const view = viewOf(source, selector);
      if (view) indexSubject(pass, selector, view, owner);
    }
    yield;
  }
  return { entries: pass.entries, subjects: pass.subjects };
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

function entryOf(
  kind: Entry["kind"],
  selector: SchemaSelector,
  label: string,
  description?: string,
  values: string[] = [],
): Entry {
  const folded = { name: fold(label), description: fold(description ?? ""), values: fold(values.join("\n")) };
  return { kind, selector, key: "", label, parent: undefined, description, values, folded };
}

/** Each field is entered once, where it is declared: a named schema's fields are not repeated for all its users. */
function indexSubject(pass: Pass, selector: SchemaSelector, view: SchemaView, owner: Entry): void {
  const references = new Map([...namesIn(view, pass.named)].map((name) => [name, ""]));
  pass.subjects.push({ selector, references });
  const ownName = "name" in selector ? selector.name : undefined;
  const queue: [TreeNode, Entry][] = [[rootNode(view), owner]];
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

type Leaf = Child & { schema: SchemaObject };

/** Most fields hold a scalar and name no other schema. Reading those directly saves much of the time. */
function isLeaf(child: Child): child is Leaf {
  if (child.kind !== "field" || typeof child.schema === "boolean") return false;
  const { $ref, allOf, anyOf, oneOf, properties, items, type = "object" } = child.schema;
  return (
    !($ref ?? allOf ?? anyOf ?? oneOf ?? properties ?? items) && !type.includes("object") && !type.includes("array")
  );
}

const leafEntry = (selector: SchemaSelector, key: string, { label, schema }: Leaf, parent: Entry): Entry =>
  Object.assign(entryOf("field", selector, label, proseOf(schema), enumWords(schema)), { key, parent });

function fieldEntry(selector: SchemaSelector, node: TreeNode, parent: Entry, isElsewhere: boolean): Entry {
  const values = isElsewhere ? [] : enumWords(node.outline.element.schema);
  const entry = entryOf("field", selector, node.child.label, descriptionOf(node), values);
  return Object.assign(entry, { key: node.key, parent });
}

/** The named schemas that a schema refers to itself, or through definitions that the list does not show. */
function namesIn(view: SchemaView, named: Set<string>): Set<string> {
  const names = new Set<string>();
  const followed = new Set<string>();
  const queue: Schema[] = [view.root];
  for (const schema of queue) {
    forEachSubschema(schema, (child) => queue.push(child));
    const name = typeof schema === "object" && schema.$ref !== undefined ? referenceName(schema.$ref) : undefined;
    if (name === undefined || followed.has(name)) continue;
    followed.add(name);
    if (named.has(name)) names.add(name);
    else queue.push(view.definition(name));
  }
  return names;
}

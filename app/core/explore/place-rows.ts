// From a place in the user's text to the row that shows it.
import type { Place } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { definitionPlace } from "./identity.ts";
import { childNode, childNodes, rootNode, type TreeNode } from "./node.ts";

/** What `find` gives for a place, or else for the nearest place around it. */
export function nearestAround<Found>(place: Place, find: (at: Place) => Found | undefined): Found | undefined {
  for (let at = place; ; at = at.slice(0, at.lastIndexOf("/"))) {
    const found = find(at);
    if (found !== undefined || !at.includes("/")) return found;
  }
}

/** The named schema whose own tree holds the fields beneath a node. */
function namedAt({ outline: { element, shape } }: TreeNode, named: ReadonlySet<string>): string | undefined {
  const name = element.name ?? shape.name;
  return name !== undefined && named.has(name) ? name : undefined;
}

/** A field that several parts of an `allOf` declare was written in each of them. */
const placesOf = (schema: Schema): (Place | undefined)[] =>
  typeof schema === "boolean" ? [] : [schema.$at, ...(schema.allOf ?? []).flatMap(placesOf)];

/** Gives the key of the row for a place, or of the nearest row around it. It does not look into the `named` schemas. */
export function rowFinder(view: SchemaView, named: ReadonlySet<string>): (place: Place) => string {
  const keys = new Map<Place | undefined, string>();
  const opened = new Set<unknown>();
  const queue = [rootNode(view)];
  for (const node of queue) {
    const { shape, element, identity } = node.outline;
    const isElsewhere = namedAt(node, named) !== undefined;
    const definitions = isElsewhere ? [] : [shape.name, element.name].map((name) => definitionPlace(view, name));
    for (const at of [...placesOf(node.child.schema), ...definitions]) if (!keys.has(at)) keys.set(at, node.key);
    if (isElsewhere || opened.has(identity)) continue;
    opened.add(identity);
    for (const child of childNodes(view, node)) queue.push(child);
  }
  return (place) => nearestAround(place, (at) => keys.get(at)) ?? "";
}

export type FieldName = { label: string; at?: Place };

/** The key of the row that these fields lead down to, or of the last that the tree has. */
export function rowAlong(view: SchemaView, fields: FieldName[]): string {
  let node = rootNode(view);
  for (const field of fields) {
    const below = fieldBeneath(view, node, field);
    if (!below) break;
    node = below;
  }
  return node.key;
}

/** Looks through branches, conditions and maps. Of several fields with the name, the one written at its place wins. */
function fieldBeneath(view: SchemaView, start: TreeNode, { label, at }: FieldName): TreeNode | undefined {
  const namesakes: TreeNode[] = [];
  const opened = new Set<unknown>();
  const queue = [start];
  for (const node of queue) {
    if (opened.has(node.outline.identity)) continue;
    opened.add(node.outline.identity);
    for (const child of node.outline.children) {
      if (child.kind !== "field") queue.push(childNode(view, node, child));
      else if (child.label === label) namesakes.push(childNode(view, node, child));
    }
  }
  return namesakes.find(({ child }) => placesOf(child.schema).includes(at)) ?? namesakes[0];
}

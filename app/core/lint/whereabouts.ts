// From the place of a finding to the tree, and the row, that shows it.
import { definitionPlace } from "../explore/identity.ts";
import { childNodes, rootNode, type TreeNode } from "../explore/node.ts";
import type { Content, Place, Tool } from "../model.ts";
import type { SchemaSelector, SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import { viewOf } from "../sources/select.ts";
import { isWithin } from "./places.ts";

/** `schema` names the schema, and `toolId` the tool, that the place is known to lie in. */
export type Sought = { schemaPointer?: Place; toolId?: string; schema?: string };

/** `key` is of a row in the selector's tree. */
export type Whereabouts = { selector: SchemaSelector; key?: string };

export function whereaboutsOf(
  source: Source,
  { schemaPointer: place, toolId, schema }: Sought,
): Whereabouts | undefined {
  const tools: Tool[] = source.catalog.tools;
  // A shared response or parameter lies outside its operations. The first that uses it shows it.
  const tool = tools.find((each) => (toolId === undefined ? uses(each, place) : each.id === toolId));
  const selector = schema === undefined ? tool && selectorIn(tool, place) : { name: schema };
  if (!selector) return undefined;
  const view = viewOf(source, selector);
  return { selector, key: (view && place !== undefined && keyForPlace(view, place)) || undefined };
}

const describes = ({ schema, itemSchema, examples = [] }: Content, place: Place | undefined) =>
  [schema, itemSchema, ...examples].some((at) => isWithin(place, at));

const inputsOf = (tool: Tool): Content[] =>
  tool.kind === "http" ? [...tool.parameters, ...(tool.body?.contents ?? [])] : [];

const uses = (tool: Tool, place: Place | undefined) =>
  schemaPlaces(tool).some((at) => isWithin(place, at)) ||
  [...tool.outputs, ...inputsOf(tool)].some((content) => describes(content, place));

function selectorIn(tool: Tool, place: Place | undefined): SchemaSelector {
  const output = tool.outputs.find(
    (each) => describes(each, place) || each.headers?.some(({ schema }) => isWithin(place, schema)),
  );
  if (output) return { tool: tool.id, side: "output", status: output.status, mediaType: output.mediaType };
  const isInput =
    ["inputSchema", "parameters", "requestBody", "stdin", "args"].some((key) => isWithin(place, `${tool.at}/${key}`)) ||
    uses(tool, place);
  return { tool: tool.id, side: isInput ? "input" : "output" };
}

/** The row whose own schema lies nearest around a place; the shallowest, of several. */
function keyForPlace(view: SchemaView, place: Place): string {
  // A definition inside the schema is reached by references, through rows that lie elsewhere.
  const isDetached = /.\/(\$defs|definitions)\//.test(place);
  const opened = new Set<unknown>();
  const nodes = [rootNode(view)];
  let best = { key: "", length: -1 };
  for (const node of nodes) {
    const places = placesOf(view, node);
    const length = Math.max(-1, ...places.filter((at) => isWithin(place, at)).map((at) => at.length));
    if (length > best.length) best = { key: node.key, length };
    const leadsThere = isDetached || length >= 0 || places.length === 0 || !node.parent;
    if (!leadsThere || opened.has(node.outline.identity)) continue;
    opened.add(node.outline.identity);
    for (const child of childNodes(view, node)) nodes.push(child);
  }
  return best.key;
}

const placesOf = (view: SchemaView, { child: { schema }, outline: { shape, element } }: TreeNode): Place[] =>
  [
    typeof schema === "object" ? schema.$at : undefined,
    ...[shape, element].flatMap(({ schema, name }) => [schema.$at, definitionPlace(view, name)]),
  ].filter((at) => at !== undefined);

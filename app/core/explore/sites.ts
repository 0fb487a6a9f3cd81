// Every place of a description where a schema can stand.
import { asObject, type Json } from "../json/value.ts";
import type { BodyContent, Content, Place, Tool } from "../model.ts";
import type { SchemaSelector } from "../schema/model.ts";
import { METHODS } from "../sources/openapi/operations.ts";
import { type Part, Parts, placeOf } from "../sources/openapi/parts.ts";
import type { Source } from "../sources/source.ts";
import { preferJson } from "../text/media-type.ts";

/** One argument of a tool whose arguments have no schema in common. */
export type Field = { name: string; description?: string; values?: Json[]; schema?: Place; fields?: Field[] };

/** Schemas that are shown together. */
export type Site = {
  /** The tree that shows them. With `aside` it only names their tool, and is unset where no tool has them. */
  selector?: SchemaSelector;
  places: Place[];
  fields?: Field[];
  /** Set where no tree shows them: the way there, such as `callbacks`, `onEvent`, …, `application/json`. */
  aside?: string[];
};

const known = (places: (Place | undefined)[]) => places.filter((place) => place !== undefined);

const shownPlace = (content: Content | undefined) => content?.schema ?? content?.itemSchema;

/** A tool's outputs, its input with each media type, then the rest: headers, callbacks and encodings. */
export function sitesOf(source: Source, tool: Tool): Site[] {
  const trees = [...outputSites(tool), ...inputSites(tool)];
  if (tool.kind !== "http") return trees;
  const operation = { value: asObject(source.valueAt(tool.at)), at: tool.at };
  const selector: SchemaSelector = { tool: tool.id, side: "output" };
  const taken = new Set(trees.flatMap(({ places }) => places));
  return [...trees, ...asidesIn(source, operation, taken).map((site) => ({ ...site, selector }))];
}

/** What a description declares and no operation takes, such as a response among its components. */
export function spareSites(source: Source, taken: Set<Place>): Site[] {
  if (source.catalog.kind !== "openapi") return [];
  return asidesIn(source, { value: asObject(source.valueAt("")), at: "" }, taken, source.catalog.tools);
}

function outputSites({ id: tool, outputs }: Tool): Site[] {
  return outputs.flatMap((output) => {
    const { status, mediaType } = output;
    const places = known([shownPlace(output)]);
    return places.length > 0 ? [{ selector: { tool, side: "output", status, mediaType }, places }] : [];
  });
}

function inputSites(tool: Tool): Site[] {
  const selector = { tool: tool.id, side: "input" } as const;
  if (tool.kind === "mcp") return [{ selector, places: known([tool.inputSchema]) }];
  if (tool.kind === "mtp") {
    const stdin = tool.stdin ? [{ ...tool.stdin, name: "stdin", schema: shownPlace(tool.stdin) }] : [];
    return [siteOf(selector, [...tool.args, ...stdin])];
  }
  const { contents = [], description } = tool.body ?? {};
  const usual = preferJson(contents);
  const bodyOf = (content: BodyContent): Field => ({
    name: "body",
    description,
    schema: shownPlace(content),
    fields: content.fields,
  });
  const parameters = tool.parameters.map(({ key, description, schema }) => ({ name: key, description, schema }));
  const others = contents.filter((content) => shownPlace(content) !== shownPlace(usual));
  return [
    siteOf(selector, usual ? [...parameters, bodyOf(usual)] : parameters),
    ...others.map((other) => siteOf({ ...selector, mediaType: other.mediaType }, [bodyOf(other)])),
  ];
}

function siteOf(selector: SchemaSelector, fields: Field[]): Site {
  const all = fields.flatMap((field) => field.fields ?? field);
  return { selector, fields, places: known(all.map(({ schema }) => schema)) };
}

/** How each field of OpenAPI's objects holds other such objects: as one, as a list or map, or as a map of maps. */
const DEPTHS = new Map<string, number>([
  ...[...METHODS, "components", "requestBody", "itemEncoding"].map((key) => [key, 0] as const),
  ...`paths webhooks x-webhooks pathItems additionalOperations parameters requestBodies responses headers content
      mediaTypes encoding prefixEncoding`
    .split(/\s+/)
    .map((key) => [key, 1] as const),
  ["callbacks", 2],
]);

function asidesIn(source: Source, start: Part, taken: Set<Place>, passedOver: { at: Place }[] = []): Site[] {
  const parts = new Parts(asObject(source.valueAt("")), source.libraryAt("").registry);
  const seen = new Set(passedOver.map(({ at }) => at));
  const sites: Site[] = [];

  function visit(part: Part | undefined, way: string[], depth: number): void {
    if (!part || seen.has(part.at)) return;
    if (depth === 0) seen.add(part.at);
    // Swagger's headers and parameters are schemas themselves.
    const isSchema = depth === 0 && parts.isSwagger && "type" in part.value;
    const places =
      depth > 0 ? [] : isSchema ? [part.at] : known([placeOf(part, "schema"), placeOf(part, "itemSchema")]);
    for (const place of places) if (!taken.has(place)) sites.push({ places: [place], aside: way });
    for (const [key, value] of Object.entries(part.value)) {
      const below = depth > 0 ? depth - 1 : DEPTHS.get(key);
      if (below === undefined) continue;
      if (!Array.isArray(value)) visit(parts.child(part, key), [...way, key], below);
      else for (const [index, item] of parts.items(part, key).entries()) visit(item, [...way, key, `${index}`], 0);
    }
  }
  visit(start, [], 0);
  return sites;
}

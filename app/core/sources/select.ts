import { cached } from "../cached.ts";
import type { Finding, NamedSchema, Place, Tool } from "../model.ts";
import { Problem } from "../problem.ts";
import type { Side } from "../schema/convert/site.ts";
import type { SchemaSelector, SchemaView } from "../schema/model.ts";
import { preferJson } from "../text/media-type.ts";
import { didYouMean } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";
import { httpArguments, mtpArguments } from "./arguments.ts";
import { schemaPlaces } from "./schema-places.ts";
import { contentFor, selectOutput } from "./select-output.ts";
import type { Source } from "./source.ts";

const toolIndexes = new WeakMap<Source, Map<string, Tool>>();
const schemaIndexes = new WeakMap<Source, Map<string, NamedSchema>>();
const argumentViews = new WeakMap<object, SchemaView>();

export function findTool(source: Source, idOrRoute: string): Tool {
  const index = cached(toolIndexes, source, () => {
    const tools: Tool[] = source.catalog.tools;
    const routes = tools.flatMap((tool) => (tool.kind === "http" && tool.route ? [[tool.route, tool] as const] : []));
    return new Map([...routes, ...tools.map((tool) => [tool.id, tool] as const)]);
  });
  const asRoute = idOrRoute.trim().replace(/^(\w+)\s+/, (_, method: string) => `${method.toUpperCase()} `);
  const tool = index.get(idOrRoute) ?? index.get(asRoute);
  if (!tool)
    throw new Problem(
      `There is no tool ${quote(idOrRoute)} in ${source.catalog.title}.${didYouMean(idOrRoute, index.keys())}`,
    );
  return tool;
}

export function findSchema(source: Source, name: string): NamedSchema {
  const index = cached(
    schemaIndexes,
    source,
    () => new Map(source.catalog.schemas.map((schema) => [schema.name, schema])),
  );
  const schema = index.get(name);
  if (!schema)
    throw new Problem(`There is no schema ${quote(name)} in ${source.catalog.title}.${didYouMean(name, index.keys())}`);
  return schema;
}

export const viewAt = (source: Source, place: Place, side: Side = "output"): SchemaView =>
  source.libraryAt(place).view(place, side);

/** The schema that a selector means, or `undefined` where there is none. For a sequence, that of one item. */
export function viewOf(source: Source, selector: SchemaSelector): SchemaView | undefined {
  if ("name" in selector) return viewAt(source, findSchema(source, selector.name).at);
  const tool = findTool(source, selector.tool);
  if (selector.side === "output") {
    const output = selectOutput(tool, selector.status, selector.mediaType);
    const place = output?.schema ?? output?.itemSchema;
    return place === undefined ? undefined : viewAt(source, place);
  }
  if (tool.kind === "mcp")
    return tool.inputSchema === undefined ? undefined : viewAt(source, tool.inputSchema, "input");
  if (tool.kind === "mtp") return cached(argumentViews, tool, () => mtpArguments(source, tool));
  const contents = tool.body?.contents ?? [];
  const content = contentFor(contents, selector.mediaType) ?? preferJson(contents);
  return cached(argumentViews, content ?? tool, () => httpArguments(source, tool, content));
}

/** What is wrong inside the schemas of a source. It converts them all. */
export function schemaFindings(source: Source): Finding[] {
  const tools: Tool[] = source.catalog.tools;
  const places = [...source.catalog.schemas.map(({ at }) => at), ...tools.flatMap(schemaPlaces)];
  for (const place of places) viewAt(source, place);

  const ids = new Map(tools.map((tool) => [tool.at, tool.id]));
  const toolAround = (place = ""): string | undefined =>
    ids.get(place) ?? (place.includes("/") ? toolAround(place.slice(0, place.lastIndexOf("/"))) : undefined);
  const known = new Set(source.catalog.findings.map((finding) => finding.schemaPointer));
  return [...new Set(places.map((place) => source.libraryAt(place)))]
    .flatMap((library) => {
      library.definitions();
      return library.findings();
    })
    .filter((finding) => !known.has(finding.schemaPointer))
    .map((finding) => ({ ...finding, toolId: toolAround(finding.schemaPointer) }));
}

import { stringifyJson } from "../../core/json/text.ts";
import type { Catalog, Tool } from "../../core/model.ts";
import { Problem } from "../../core/problem.ts";
import type { Source } from "../../core/sources/load.ts";
import { hasOutputSchema } from "../../core/sources/output-schema.ts";
import { findTool } from "../../core/sources/select.ts";
import type { SourceContent } from "../../core/wire/content.ts";
import { loadContent } from "../../core/wire/load-content.ts";

/** As much of a tool as a list shows. */
export type ToolEntry = Pick<Tool, "id" | "title" | "group" | "deprecated"> & {
  method?: string;
  path?: string;
  hasSchema: boolean;
};

type WithoutLists<Each> = Each extends Catalog ? Omit<Each, "tools" | "schemas" | "findings"> : never;

/** A catalog, with only the names of its tools and schemas. */
export type SourceOutline = WithoutLists<Catalog> & { tools: ToolEntry[]; schemas: string[] };

const sources = new Map<string, Source>();

export function sourceById(id: string): Source {
  const source = sources.get(id);
  if (!source) throw new Problem("This source is no longer open.");
  return source;
}

/** A source that fails to load, or one of whose files has stopped parsing, leaves the one before it in place. */
export async function open(id: string, content: SourceContent): Promise<SourceOutline> {
  const source = await loadContent(content);
  const broken = source.unparsed.find(({ root }) => sources.get(id)?.fileOf(root));
  if (broken) throw new Problem(broken.message);
  sources.set(id, source);
  const { tools, schemas, findings: _, ...head } = source.catalog;
  return { ...head, tools: tools.map(entryOf), schemas: schemas.map(({ name }) => name) };
}

export function close(id: string): void {
  sources.delete(id);
}

/** As text, since a default may be a number that a double cannot hold. */
export function toolText(id: string, toolId: string): string {
  return stringifyJson(findTool(sourceById(id), toolId));
}

function entryOf(tool: Tool): ToolEntry {
  const { id, title, group, deprecated } = tool;
  return {
    id,
    title,
    group,
    deprecated,
    hasSchema: hasOutputSchema(tool),
    ...(tool.kind === "http" && { method: tool.method, path: tool.path }),
  };
}

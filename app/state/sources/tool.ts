import { parseJson } from "../../core/json/text.ts";
import type { Tool } from "../../core/model.ts";
import { useQuery } from "../query.ts";
import { openGroup, useDocument } from "./documents.ts";

export async function fetchTool(sourceId: string, toolId: string): Promise<Tool> {
  return parseJson(await openGroup.toolText(sourceId, toolId)) as Tool;
}

/** A tool's whole definition. It stays in place while its source is read again. */
export function useTool(sourceId: string | undefined, toolId: string | undefined): Tool | undefined {
  const revision = useDocument(sourceId)?.revision;
  const { latest } = useQuery(async () => {
    if (sourceId === undefined || toolId === undefined || revision === undefined) return undefined;
    return { sourceId, toolId, tool: await fetchTool(sourceId, toolId) };
  }, [sourceId, toolId, revision]);
  return latest?.sourceId === sourceId && latest?.toolId === toolId ? latest?.tool : undefined;
}

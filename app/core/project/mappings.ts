import { own } from "../json/value.ts";
import type { Tool } from "../model.ts";

type Mapped = Pick<Tool, "id"> & { kind: string; hasSchema: boolean };

/**
 * Of a source's mappings, the one that a tool's replies are held to: the first that names it. Once a tool declares a
 * schema its clients hold it to that, and the mapping only feeds `extract`.
 */
export function mappingOf<Mapping extends { tools: Record<string, string[]> }>(
  mappings: Mapping[],
  { id, kind, hasSchema }: Mapped,
): (Mapping & { targets: string[] }) | undefined {
  if (kind !== "mcp" || hasSchema) return undefined;
  return mappings
    .map((each) => ({ ...each, targets: own(each.tools, id) ?? [] }))
    .find(({ targets }) => targets.length);
}

import { own } from "../json/value.ts";
import type { Tool } from "../model.ts";

type Mapping = { tools: Record<string, string[]> };
type Mapped = Pick<Tool, "id"> & { kind: string; hasSchema: boolean };

/** Where several mappings name a tool, the first one counts. */
export const firstMapping = <T extends Mapping>(mappings: T[], id: string) =>
  mappings.map((each) => ({ ...each, targets: own(each.tools, id) ?? [] })).find(({ targets }) => targets.length);

/**
 * Of a source's mappings, the one that a tool's replies are held to. Once a tool declares a schema its clients hold it
 * to that, and the mapping only feeds `extract`.
 */
export const mappingOf = <T extends Mapping>(mappings: T[], { id, kind, hasSchema }: Mapped) =>
  kind === "mcp" && !hasSchema ? firstMapping(mappings, id) : undefined;

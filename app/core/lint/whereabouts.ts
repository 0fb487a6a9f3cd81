import type { Spot } from "../explore/names.ts";
import { spotOf } from "../explore/references.ts";
import type { Finding, Tool } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { schemaPlaces } from "../sources/schema-places.ts";
import { isWithin } from "./places.ts";

export type Sought = Pick<Finding, "schemaPointer" | "toolId">;

/** Where a finding is shown: at its row in a tree or, if it is about no schema, in its tool's text. */
export function whereaboutsOf(source: Source, { schemaPointer: at, toolId }: Sought): Spot | undefined {
  const tools: Tool[] = source.catalog.tools;
  const spot = at === undefined ? undefined : spotOf(source, at, toolId);
  if (spot) return spot;
  if (toolId !== undefined) return { selector: { tool: toolId, side: "output" }, key: "", at };
  // A shared response or parameter lies outside its operations. The first that uses it shows it.
  const user = tools.find((tool) => schemaPlaces(tool).some((place) => isWithin(at, place)));
  return user && whereaboutsOf(source, { schemaPointer: at, toolId: user.id });
}

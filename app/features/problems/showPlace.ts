import type { Sought } from "../../core/lint/whereabouts.ts";
import { workerGroup } from "../../state/sources/documents.ts";
import { openSchema, useExplore } from "../../state/view/explore.ts";

const problems = workerGroup<typeof import("../../workers/documents/problems.ts")>("problems");

/** Opens the tool or the named schema that a place lies in, at the field that it is about. */
export async function showPlace(sourceId: string, { schemaPointer, toolId, schema }: Sought): Promise<void> {
  // The source may have been closed meanwhile, and then there is nothing to show.
  const found = await problems.whereabouts(sourceId, { schemaPointer, toolId, schema }).catch(() => undefined);
  if (!found) return;
  openSchema({ sourceId, selector: found.selector }, found.key);
  // The keyboard stays in the panel, to step to the next one.
  useExplore.setState({ wantsFocus: false });
}

import type { Sought } from "../../core/lint/whereabouts.ts";
import { workerGroup } from "../../state/sources/documents.ts";
import { openSpot, useExplore } from "../../state/view/explore.ts";

const problems = workerGroup<typeof import("../../workers/documents/problems.ts")>("problems");

/** Opens the tool or the named schema that a place lies in, at the field that it is about. */
export async function showPlace(sourceId: string, { schemaPointer, toolId }: Sought): Promise<void> {
  // The source may have been closed meanwhile, and then there is nothing to show.
  const found = await problems.whereabouts(sourceId, { schemaPointer, toolId }).catch(() => undefined);
  if (!found) return;
  openSpot(sourceId, found);
  // The keyboard stays in the panel, to step to the next one.
  useExplore.setState({ wantsFocus: false });
}

import type { SchemaSelector } from "../../core/schema/model.ts";
import type { OpenDocument } from "../../state/sources/documents.ts";
import type { CompareSide } from "../../state/view/compare.ts";

export const holds = ({ outline }: OpenDocument, selector: SchemaSelector): boolean =>
  "name" in selector ? outline.schemas.includes(selector.name) : outline.tools.some(({ id }) => id === selector.tool);

/** What the user was looking at, against its likeliest other version. The source that was opened first is the old one. */
export function startingPair(
  start: CompareSide | undefined,
  documents: ReadonlyMap<string, OpenDocument>,
): [CompareSide, CompareSide] {
  const ids = [...documents.keys()];
  const here = start ?? { sourceId: ids[0] ?? "" };
  const others = [...documents].filter(([id]) => id !== here.sourceId);
  const { selector } = here;
  const namesake = selector && others.find(([, document]) => holds(document, selector));
  const alike = others.find(([, { outline }]) => outline.kind === documents.get(here.sourceId)?.outline.kind);
  const there = { sourceId: (namesake ?? alike ?? others[0])?.[0] ?? here.sourceId, selector: namesake && selector };
  // A source that is still being read was opened last.
  return !ids.includes(here.sourceId) || ids.indexOf(there.sourceId) < ids.indexOf(here.sourceId)
    ? [there, here]
    : [here, there];
}

import type { SchemaSelector } from "../../core/schema/model.ts";
import type { OpenDocument } from "../../state/sources/documents.ts";
import type { OpenSource } from "../../state/sources/sources.ts";
import type { CompareSide } from "../../state/view/compare.ts";

export const holds = ({ outline }: OpenDocument, selector: SchemaSelector): boolean =>
  "name" in selector ? outline.schemas.includes(selector.name) : outline.tools.some(({ id }) => id === selector.tool);

/** Whether it is asked for its tools, and so is as new as can be. */
export const isRunning = ({ origin }: OpenSource): boolean => /^(mcp|mtp)/.test(origin.kind);

type Open = { source: OpenSource; document: OpenDocument };

/** What the user was looking at, against its likeliest other version, with the older of the two first. */
export function startingPair(
  start: CompareSide | undefined,
  open: Open[],
  changed: { has(id: string): boolean },
): [CompareSide, CompareSide] {
  const here = start ?? { sourceId: open[0]?.source.id ?? "" };
  const { sourceId, selector } = here;
  const ours = open.find(({ source }) => source.id === sourceId);
  const others = open
    .filter((each) => each !== ours)
    .map((other) => ({ ...other, likeness: likeness(ours, other, selector) }));
  const [best] = others.sort((a, b) => b.likeness - a.likeness);
  if (here.earlier || (changed.has(sourceId) && (best?.likeness ?? 0) < RELATED)) {
    return [
      { ...here, earlier: true },
      { sourceId, selector },
    ];
  }
  if (!best) return [here, { sourceId }];
  const there = {
    sourceId: best.source.id,
    selector: selector && holds(best.document, selector) ? selector : undefined,
  };
  // A source that is still being read was opened last.
  return !ours || byAge(best, ours) < 0 ? [there, here] : [here, there];
}

const RELATED = 0.5;

function likeness(ours: Open | undefined, { document }: Open, selector: SchemaSelector | undefined): number {
  const [a, b] = [ours?.document.outline, document.outline];
  const ids = new Set(a?.tools.map(({ id }) => id));
  const shared = b.tools.filter(({ id }) => ids.has(id)).length / Math.max(ids.size, b.tools.length, 1);
  const isNamesake = selector !== undefined && holds(document, selector);
  return 4 * Number(isNamesake) + 2 * Number(a?.title === b.title) + shared + Number(a?.kind === b.kind) / 10;
}

const rank = (name: string) =>
  Number(/(?<![a-z])(new|next|after)(?![a-z])/i.test(name)) -
  Number(/(?<![a-z])(old|prev|previous|before)(?![a-z])/i.test(name));

/** The release comes after its pre-releases: 2.0.0-rc1, then 2.0.0. */
const sortable = (version: string) => version.replace(/^v/, "").replace(/^[\d.]+$/, "$&-zz");

/** Negative when the first is the older. */
function byAge(a: Open, b: Open): number {
  const natural = (x: string, y: string) => x.localeCompare(y, "en", { numeric: true });
  const [versions, names] = [
    [a, b].map(({ document }) => document.outline.version),
    [a, b].map(({ document }) => document.content.name),
  ];
  const [first = "", second = ""] = names;
  const differInDigits = first.replace(/\d+/g, "") === second.replace(/\d+/g, "");
  return (
    Number(isRunning(a.source)) - Number(isRunning(b.source)) ||
    (versions[0] && versions[1] ? natural(sortable(versions[0]), sortable(versions[1])) : 0) ||
    rank(first) - rank(second) ||
    (differInDigits ? natural(first, second) : 0) ||
    a.source.openedAt - b.source.openedAt ||
    -1
  );
}

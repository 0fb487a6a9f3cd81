// What a schema refers to, and what refers to it.
import { cached } from "../cached.ts";
import type { Place } from "../model.ts";
import { Problem } from "../problem.ts";
import type { SchemaSelector } from "../schema/model.ts";
import { findTool, viewOf } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { partOf, type Spot, titleOf } from "./names.ts";
import { nearestAround, rowFinder } from "./place-rows.ts";
import { namedAround, type ReferenceIndex } from "./reference-index.ts";
import { type Site, sitesOf } from "./sites.ts";

export type Use = Spot & {
  /** The way to a use that no tree shows. */
  aside?: string[];
  /** Only a discriminator names the schema. */
  byTag?: boolean;
  /** For a tool that reaches the schema only through others: the one that it names. */
  through?: string;
};

export type References = { refersTo: string[]; usedBy: Use[]; reachedBy: Use[] };

/** For a tool, all its inputs, outputs, headers and callbacks count. */
export function referencesOf(index: ReferenceIndex, target: { name: string } | { tool: string }): References {
  const isTarget = ({ selector }: Site) =>
    selector !== undefined &&
    ("name" in target
      ? "name" in selector && selector.name === target.name
      : "tool" in selector && selector.tool === target.tool);
  const refersTo = [...new Set(index.all.filter(({ site }) => isTarget(site)).map(({ name }) => name))];
  const result: References = { refersTo, usedBy: [], reachedBy: [] };
  if ("tool" in target) return result;

  const locate = locatorOf(index.source, index.named);
  const [parts, rows] = [new Set<string>(), new Set<string>()];
  const reached = new Set([target.name]);
  for (const name of reached) {
    for (const { site, at, byTag } of index.to.get(name) ?? []) {
      const { selector, aside } = site;
      // A parent's discriminator chooses among all its heirs, but a reference to one heir reaches no other.
      if (selector && "name" in selector && !byTag) reached.add(selector.name);
      // A response with several media types is one use.
      const part = JSON.stringify([selector && titleOf(selector), aside ?? (selector && partOf(selector))]);
      if (name === target.name) {
        const use = { ...locate(site, at), byTag };
        if (!rows.has(part + use.key)) result.usedBy.push(use);
        rows.add(part + use.key);
      } else if (selector && "tool" in selector && !parts.has(part)) {
        // There may be many thousands of these, so the row is left for `rowOf` to find.
        result.reachedBy.push({ selector, key: "", at, aside, through: name });
      }
      parts.add(part);
    }
  }
  return result;
}

function locatorOf(source: Source, named: ReadonlySet<string>): (site: Site, at: Place) => Use {
  const finders = new Map<Site, (place: Place) => string>();
  return (site, at) => {
    const { selector, aside } = site;
    if (aside || !selector) return { selector, key: "", at, aside };
    const finder = () => {
      const view = viewOf(source, selector);
      return view && rowFinder(view, named);
    };
    return { selector, key: cached(finders, site, () => unlessUnreadable(finder) ?? (() => ""))(at) };
  };
}

const namesOf = ({ catalog }: Source) => new Set(catalog.schemas.map(({ name }) => name));

export const rowOf = (source: Source, selector: SchemaSelector, place: Place): string =>
  locatorOf(source, namesOf(source))({ selector, places: [] }, place).key;

/** Where a place is shown: in the tool, if it holds the place, or else in the named schema that does. */
export function spotOf(source: Source, place: Place, toolId?: string): Spot | undefined {
  const named = namesOf(source);
  const sites = toolId === undefined ? [] : sitesOf(source, findTool(source, toolId));
  const name = namedAround(source, named, place);
  const site =
    nearestAround(place, (at) => sites.find(({ places }) => places.includes(at))) ??
    (name === undefined ? undefined : { selector: { name }, places: [] });
  return site && locatorOf(source, named)(site, place);
}

/** A schema past a limit says so when it is opened, and must not take the list from all the others. */
function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError || error instanceof Problem) return undefined;
    throw error;
  }
}

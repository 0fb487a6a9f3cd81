// Which named schemas each part of a source refers to. It reads the text as written, and converts nothing.
import { cached } from "../cached.ts";
import { childPointer } from "../json/pointer.ts";
import { asObject, isObject, type Json, wordOf } from "../json/value.ts";
import type { Place } from "../model.ts";
import { mappedTarget } from "../schema/convert/openapi-words.ts";
import type { Target } from "../schema/registry.ts";
import { forEachWrittenSubschema } from "../schema/walk.ts";
import type { Source } from "../sources/source.ts";
import { nearestAround } from "./place-rows.ts";
import { type Site, sitesOf, spareSites } from "./sites.ts";
import { holdsDefinitions, targetsOf } from "./written.ts";

/** `at` is the schema that refers. With `byTag`, its discriminator chooses the name. */
export type Reference = { site: Site; name: string; at: Place; byTag: boolean };

export type ReferenceIndex = { source: Source; named: Set<string>; all: Reference[]; to: Map<string, Reference[]> };

/** `steps` fills the index, and pauses after each schema or tool with the share that is done. */
export function indexReferences(source: Source): { index: ReferenceIndex; steps: Generator<number, void> } {
  const { tools, schemas } = source.catalog;
  const index: ReferenceIndex = { source, named: new Set(schemas.map(({ name }) => name)), all: [], to: new Map() };
  const names = new Map<Place, string | undefined>();
  const nameAround = (place: Place) => cached(names, place, () => namedAround(source, index.named, place));
  const taken = new Set<Place>();

  function add(site: Site): void {
    for (const place of site.places) taken.add(place);
    for (const reference of referencesIn(source, site, nameAround)) {
      index.all.push(reference);
      cached(index.to, reference.name, () => []).push(reference);
    }
  }
  function* steps() {
    for (const [done, owner] of [...schemas, ...tools].entries()) {
      yield done / (schemas.length + tools.length);
      if ("id" in owner) sitesOf(source, owner).forEach(add);
      else add({ selector: { name: owner.name }, places: [owner.at] });
    }
    spareSites(source, taken).forEach(add);
  }
  return { index, steps: steps() };
}

/** The named schema that a place is, or is a part of. */
export const namedAround = (source: Source, named: ReadonlySet<string>, place: Place): string | undefined =>
  nearestAround(place, (at) => {
    const name = source.libraryAt(place).nameAt(at);
    return name !== undefined && named.has(name) ? name : undefined;
  });

/** A reference to something with no name of its own, such as a part of another file, is followed. */
function referencesIn(source: Source, site: Site, nameAround: (place: Place) => string | undefined): Reference[] {
  const library = source.libraryAt(site.places[0] ?? "");
  const { registry } = library;
  const ownName = site.selector && "name" in site.selector ? site.selector.name : undefined;
  const found: Reference[] = [];
  const entered = new Set<Place>();
  const pending: Target[] = [];

  function refer(at: Place, target: Target | undefined, byTag = false): void {
    if (!target) return;
    const name = nameAround(target.at);
    if (name === undefined) enter(target);
    else if (name !== ownName || library.nameAt(target.at) === name) found.push({ site, name, at, byTag });
  }
  function enter(target: Target): void {
    if (!entered.has(target.at)) pending.push(target);
    entered.add(target.at);
  }

  for (const at of site.places) {
    const start = { at, value: registry.valueAt(at) ?? null };
    if (ownName === undefined) refer(at, start);
    else enter(start);
  }
  for (const { at, value } of pending) {
    if (!isObject(value)) continue;
    for (const target of targetsOf(registry, value, at)) refer(at, target);
    for (const choice of choicesOf(value.discriminator)) {
      refer(at, mappedTarget(registry, wordOf(choice), registry.around(at)), true);
    }
    forEachWrittenSubschema(value, (child, path) => {
      const place = childPointer(at, ...path);
      if (!holdsDefinitions(path) || (nameAround(place) ?? ownName) === ownName)
        pending.push({ at: place, value: child });
    });
  }
  // A union's discriminator mostly names its branches again.
  const direct = new Set(found.filter(({ byTag }) => !byTag).map(({ name }) => name));
  return found.filter(({ name, byTag }) => !byTag || !direct.has(name));
}

function choicesOf(discriminator: Json | undefined): Json[] {
  if (!isObject(discriminator)) return [];
  const { mapping, defaultMapping } = discriminator;
  return [...Object.values(asObject(mapping)), ...(defaultMapping === undefined ? [] : [defaultMapping])];
}

// A parent with a discriminator stands for its children, though no reference leads to them.
import { cached } from "../cached.ts";
import { equalJson } from "../json/equal.ts";
import { asArray, asObject, mapValues, own } from "../json/value.ts";
import { bundleWithHeirs } from "../schema/lineage.ts";
import type { Lineage, SchemaView } from "../schema/model.ts";
import { referenceName, referenceTo } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { listOf, quote } from "../text/phrases.ts";
import { type Change, change } from "./comparison.ts";
import { type Rewriting, rewriting } from "./rewriting.ts";

/** A root class that everything inherits from would be compared with everything, at each use. */
const MOST_HEIRS = 256;
/** Where nearly every class has children, as in Microsoft Graph, following them takes minutes. */
const MOST_PARENTS = 100;

export type Reading = (view: SchemaView) => SchemaView;

/** Null when there are too many parents to follow. */
function lineageOf(source: Source): Lineage | null | undefined {
  const { schemas } = source.catalog;
  const isParent = (raw: unknown) => "discriminator" in asObject(raw) && !asObject(raw).oneOf && !asObject(raw).anyOf;
  const written = schemas.map(({ at }) => asObject(source.valueAt(at)));
  const parents = written.filter((raw) => isParent(raw) || asArray(raw.allOf).some(isParent));
  if (parents.length === 0) return undefined;
  if (parents.length > MOST_PARENTS) return null;
  const library = source.libraryAt("");
  const root = { anyOf: schemas.map(({ name }) => ({ $ref: referenceTo(name) })) };
  return bundleWithHeirs({ library, schemas, isSwagger: true }, { root, definition: library.definer("output") })
    .lineage;
}

/** The named schemas that take another in, and so may be children. */
const childrenOf = (source: Source) =>
  Object.fromEntries(
    source.catalog.schemas
      .map(({ name, at }) => [name, asObject(source.valueAt(at))] as const)
      .filter(([, raw]) => raw.allOf !== undefined),
  );

export type Heirs = {
  /** For each version, a reading in which a reference to such a parent is a tagged union of its children. */
  readings?: [Reading, Reading];
  /** Says what was not followed, if any child may have changed. */
  changes: Change[];
};

export function heirsOf(before: Source, after: Source): Heirs {
  const unfollowed = (what: string) => {
    const text = `has ${what}, so a child is compared only where a schema refers to it`;
    return equalJson(childrenOf(before), childrenOf(after)) ? [] : [change("warning", "undecided", text)];
  };
  const old = lineageOf(before);
  const now = old && lineageOf(after);
  if (now === null) return { changes: unfollowed(`over ${MOST_PARENTS} parents with a discriminator`) };
  if (!old || !now) return { changes: [] };
  const shared = Object.keys(old.families).filter((name) => own(now.families, name));
  const isWide = (name: string) =>
    [old, now].some(({ families }) => Object.keys(own(families, name)?.heirs ?? {}).length > MOST_HEIRS);
  const wide = shared.filter(isWide);
  const read = new Set(shared.filter((name) => !isWide(name)));
  const isRead = (name: string) => read.has(name);
  return {
    readings: [readingOf(old, isRead), readingOf(now, isRead)],
    changes: wide.length > 0 ? unfollowed(`over ${MOST_HEIRS} children of ${listOf(wide.map(quote), "and", 3)}`) : [],
  };
}

function readingOf({ families, inherited }: Lineage, isRead: (name: string) => boolean): Reading {
  const known = new WeakMap<SchemaView["definition"], Rewriting>();
  const withHeirs = (view: SchemaView) =>
    rewriting(view.definition, (copy) => {
      const { $ref, ...rest } = copy;
      const name = $ref === undefined || own(inherited, copy.$at ?? "") ? undefined : referenceName($ref);
      const family = name !== undefined && isRead(name) && !copy.anyOf ? own(families, name) : undefined;
      if (!family) return copy;
      const mapping = mapValues(family.heirs, referenceTo);
      const anyOf = [...new Set(Object.values(mapping))].map((heir) => ({ $ref: heir }));
      return { ...rest, anyOf, $tag: { property: family.property, mapping } };
    });
  return (view) => {
    const { read, definition } = cached(known, view.definition, () => withHeirs(view));
    return { root: read(view.root), definition };
  };
}

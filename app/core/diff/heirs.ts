// A parent with a discriminator stands for its children, though no reference leads to them.
import { cached } from "../cached.ts";
import { asArray, asObject, mapValues, own } from "../json/value.ts";
import { bundleWithHeirs } from "../schema/lineage.ts";
import type { Lineage, SchemaView } from "../schema/model.ts";
import { referenceName, referenceTo } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { type Rewriting, rewriting } from "./rewriting.ts";

/** A root class that everything inherits from would be compared with everything, at each use. */
const MOST_HEIRS = 256;
/** Where nearly every class has children, as in Microsoft Graph, following them takes minutes. */
const MOST_PARENTS = 100;

export type Reading = (view: SchemaView) => SchemaView;

function lineageOf(source: Source): Lineage | undefined {
  const { schemas } = source.catalog;
  const isParent = (raw: unknown) => "discriminator" in asObject(raw) && !asObject(raw).oneOf && !asObject(raw).anyOf;
  const written = schemas.map(({ at }) => asObject(source.valueAt(at)));
  const parents = written.filter((raw) => isParent(raw) || asArray(raw.allOf).some(isParent));
  if (parents.length === 0 || parents.length > MOST_PARENTS) return undefined;
  const library = source.libraryAt("");
  const root = { anyOf: schemas.map(({ name }) => ({ $ref: referenceTo(name) })) };
  return bundleWithHeirs({ library, schemas, isSwagger: true }, { root, definition: library.definer("output") })
    .lineage;
}

/** For each version, a reading in which a reference to such a parent is a tagged union of its children. */
export function heirReadings(before: Source, after: Source): [Reading, Reading] | undefined {
  const old = lineageOf(before);
  const now = old && lineageOf(after);
  if (!old || !now) return undefined;
  const isRead = (name: string) =>
    [old, now].every(({ families }) => {
      const family = own(families, name);
      return family && Object.keys(family.heirs).length <= MOST_HEIRS;
    });
  return [readingOf(old, isRead), readingOf(now, isRead)];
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

import type { Json } from "../json/value.ts";
import type { Catalog, Place } from "../model.ts";
import type { Reading } from "../schema/dialect.ts";
import { Library } from "../schema/library.ts";
import type { Files } from "./files.ts";

/** A loaded source: its catalog, the files behind it, and its schemas. */
export type Source = {
  catalog: Catalog;
  /** The files that it refers to and that are there, but are no JSON or YAML. */
  unparsed: { root: Place; message: string }[];
  valueAt(place: Place): Json | undefined;
  fileOf(place: Place): { name: string; text: string; pointer: string } | undefined;
  /** A place for people, with its file, line and column. */
  describePlace(place: Place): string;
  /** The library that converts the schema at a place. */
  libraryAt(place: Place): Library;
};

export const sourceOf = (files: Files, catalog: Catalog, libraryAt: Source["libraryAt"]): Source => ({
  catalog: { ...catalog, findings: [...files.findings, ...catalog.findings] } as Catalog,
  unparsed: files.unparsed,
  valueAt: (place) => files.valueAt(place),
  fileOf: (place) => files.fileOf(place),
  describePlace: (place) => files.describePlace(place),
  libraryAt,
});

/** For MCP and MTP, where each schema stands alone and its `#` is itself. */
export function separateLibraries(files: Files, roots: (Place | undefined)[], reading: Reading): Source["libraryAt"] {
  const libraries = new Map<Place | undefined, Library | undefined>(roots.map((root) => [root, undefined]));
  return (place) => {
    let root = place;
    while (root !== "" && !libraries.has(root)) root = root.slice(0, Math.max(root.lastIndexOf("/"), 0));
    const library = libraries.get(root) ?? Library.of(files.valueAt(root) ?? null, root, reading);
    libraries.set(root, library);
    return library;
  };
}

/** Hands out ids. A repeated one gets a number. */
export function uniqueIds(): (wished: string) => string {
  const uses = new Map<string, number>();
  return function take(wished): string {
    const use = (uses.get(wished) ?? 0) + 1;
    uses.set(wished, use);
    return use === 1 ? wished : take(`${wished} (${use})`);
  };
}

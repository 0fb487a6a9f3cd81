// One pass over a source, for the search. It reads the text as written: converting all of it takes four times as long.
import { childPointer } from "../json/pointer.ts";
import { asArray, asText, isObject } from "../json/value.ts";
import type { Place, Tool } from "../model.ts";
import type { Target } from "../schema/registry.ts";
import { forEachWrittenSubschema } from "../schema/walk.ts";
import type { Source } from "../sources/load.ts";
import { Entry } from "./entry.ts";
import { exactNames } from "./exact-names.ts";
import { enumWords, proseOf } from "./matching.ts";
import { type Field, type Site, sitesOf } from "./sites.ts";
import { holdsDefinitions, targetsOf } from "./written.ts";

export type SourceIndex = {
  /** What can be found. */
  entries: Entry[];
  /** What a path can start from: all that has a `next`. */
  branches: Entry[];
  /** A tool's names in full, such as its route. */
  exactNames: Map<Entry, string[]>;
};

type Pass = SourceIndex & {
  source: Source;
  /** The entry that holds the fields of a schema, by the schema's place. */
  homes: Map<Place, Entry>;
};

/**
 * Names are in the index at once, and `steps` adds the fields. It pauses after each schema or tool with the share
 * that is done, so that the caller can answer other requests, and searches, meanwhile.
 */
export function indexSource(source: Source): { index: SourceIndex; steps: Generator<number, void> } {
  const { tools, schemas } = source.catalog;
  const index: SourceIndex = { entries: [], branches: [], exactNames: new Map() };
  const pass: Pass = { ...index, source, homes: new Map() };
  const work = [
    ...schemas.map(({ name, at }) => {
      const entry = new Entry("schema", name, { name });
      index.entries.push(entry);
      pass.homes.set(at, entry);
      return () => enterSchema(pass, entry, at);
    }),
    ...tools.map((tool) => {
      const entry = new Entry("tool", tool.id, { tool: tool.id, side: "output" });
      entry.describe([tool.kind === "http" && tool.route, tool.title, tool.description].filter(Boolean).join(" · "));
      index.entries.push(entry);
      index.exactNames.set(entry, exactNames(tool));
      return () => {
        for (const site of sitesOf(source, tool)) enterSite(pass, tool, site);
      };
    }),
  ];

  function* steps() {
    for (const [done, step] of work.entries()) {
      yield done / work.length;
      step();
    }
  }
  return { index, steps: steps() };
}

function enterSite(pass: Pass, tool: Tool, { selector, places: [place], fields, aside }: Site): void {
  if (!selector) return;
  const owner = new Entry("tool", tool.id, selector);
  if (fields) for (const field of fields) enterField(pass, owner, field);
  else if (place === undefined) return;
  else if (!aside) enterShared(pass, owner, place);
  else if (!pass.homes.has(place)) {
    const name = aside.at(-2) === "headers" ? aside.at(-1) : aside[0] === "callbacks" && aside[1];
    const entry = enterField(pass, owner, { name: name || aside.join(" "), schema: place });
    entry.isAside = true;
    pass.homes.set(place, entry);
  }
}

function enterField(pass: Pass, parent: Entry, { name, description, values, schema, fields = [] }: Field): Entry {
  const entry = addField(pass, parent, name, schema);
  entry.describe(description);
  entry.addValues(enumWords({ enum: values }));
  if (schema !== undefined) enterSchema(pass, entry, schema);
  for (const field of fields) enterField(pass, entry, field);
  return entry;
}

/** Many operations may share one response. */
function enterShared(pass: Pass, owner: Entry, place: Place): void {
  const known = pass.homes.get(place);
  const home = known ?? addHome(pass, owner, place);
  nextOf(pass, owner).push(home);
  if (!known) enterSchema(pass, home, place);
}

function addHome(pass: Pass, parent: Entry, place: Place): Entry {
  const home = new Entry("definition", "", parent.selector, parent);
  pass.homes.set(place, home);
  // It has no name, but its description and its values can be found.
  pass.entries.push(home);
  return home;
}

function addField(pass: Pass, parent: Entry, name: string, at: Place | undefined): Entry {
  const entry = new Entry("field", name, parent.selector, parent);
  entry.at = at;
  pass.entries.push(entry);
  nextOf(pass, parent);
  return entry;
}

function nextOf(pass: Pass, entry: Entry): Entry[] {
  if (entry.next) return entry.next;
  entry.next = [];
  pass.branches.push(entry);
  if (entry.kind === "field") entry.parent?.next?.push(entry);
  return entry.next;
}

/** Each field is entered once, where it is declared. Items, branches and parts count as the field that holds them. */
function enterSchema(pass: Pass, owner: Entry, place: Place): void {
  const { registry } = pass.source.libraryAt(place);
  const pending: (Target & { entry: Entry })[] = [{ at: place, value: registry.valueAt(place) ?? null, entry: owner }];
  for (const { at, value, entry } of pending) {
    if (!isObject(value)) continue;
    entry.describe(proseOf({ description: asText(value.description), title: asText(value.title) }));
    if (value.enum || value.const !== undefined)
      entry.addValues(enumWords({ const: value.const, enum: asArray(value.enum) }));
    for (const target of targetsOf(registry, value, at)) {
      const known = pass.homes.get(target.at);
      const home = known ?? addHome(pass, entry, target.at);
      if (!known) pending.push({ ...target, entry: home });
      nextOf(pass, entry).push(home);
    }
    forEachWrittenSubschema(value, (child, path) => {
      if (holdsDefinitions(path)) return;
      const below = childPointer(at, ...path);
      const holder = path[0] === "properties" ? addField(pass, entry, String(path[1]), below) : entry;
      pending.push({ at: below, value: child, entry: holder });
    });
  }
}

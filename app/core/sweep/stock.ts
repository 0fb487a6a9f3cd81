// The records so far, filed under the keys that some input looks them up by. Nothing else is kept.
import { cached, memo } from "../cached.ts";
import type { Json } from "../json/value.ts";
import type { Input } from "./inputs.ts";
import type { Filling, Found } from "./records.ts";
import { ID_WORDS } from "./words.ts";

const RECORDS_OF_A_KEY = 24;

/** Where an input's values may be, and how sure a value from there is. */
export type Lookup = { key: string; tie: "proven" | "list" | "noun" | "named" | "field" | "subject" | "sibling" };

export const listKey = (route: string): string => `list ${route}`;
export const fieldKey = (name: string): string => `field ${name}`;

/** A noun is also filed under its beginnings, so that `repo` finds repositories. */
export const nounKeys = (noun: string): string[] =>
  [noun, ...[3, 4, 5, 6].filter((length) => length < noun.length - 2).map((length) => noun.slice(0, length))].map(
    (each) => `noun ${each}`,
  );

/** The field `path` may be what `filepath` asks for. */
export const endingOf = ({ plain }: Input): string | undefined =>
  /.(path|sha|isbn|sku|email|version|slug)s?$/.exec(plain)?.[1] ?? /^(path|email)s$/.exec(plain)?.[1];

export const lookupsOf = memo((input: Input): Lookup[] => {
  const { slot, collection, nouns, plain, isBare } = input;
  const ending = endingOf(input);
  const lookups: (Lookup | false)[] = [
    { key: `proven ${slot}`, tie: "proven" },
    collection !== undefined && { key: listKey(collection), tie: "list" },
    ...nouns.map((noun): Lookup => ({ key: `noun ${noun}`, tie: "noun" })),
    !isBare && { key: `proven as ${plain}`, tie: "named" },
    !/^(id|name|key|index|number|code)s?$/.test(plain) && { key: fieldKey(plain), tie: "field" },
    ending !== undefined && { key: fieldKey(ending), tie: "field" },
    // In `get_product(sku)`, only the tool says what the value identifies.
    ...input.subjects.map((noun): Lookup => ({ key: `noun ${noun}`, tie: "subject" })),
    // With nothing else to go by, it may be any record's.
    input.idWord !== undefined && { key: fieldKey(input.idWord), tie: "sibling" },
  ];
  return lookups.filter((lookup) => lookup !== false);
});

type Shelf<T> = { records: Map<string, Found>; readers: Set<T> };

const textOf = (context: Filling) =>
  [...context].flatMap(([{ required }, value]) => (required ? [String(value)] : [])).join("\n");

export type Records = {
  recordsOf(key: string): Iterable<Found>;
  /** The tool that lists an input's values, once it has answered. */
  listerOf(input: Input): string | undefined;
};

export class Stock<Reader> {
  readonly #shelves = new Map<string, Shelf<Reader>>();
  readonly #listers = new Map<string, string>();
  readonly #onNews: (reader: Reader) => void;

  constructor(onNews: (reader: Reader) => void) {
    this.#onNews = onNews;
  }

  subscribe(key: string, reader: Reader): void {
    cached(this.#shelves, key, () => ({ records: new Map(), readers: new Set<Reader>() })).readers.add(reader);
  }

  recordsOf(key: string): Iterable<Found> {
    return this.#shelves.get(key)?.records.values() ?? [];
  }

  addLister(route: string, toolId: string): void {
    this.#listers.set(route, toolId);
  }

  listerOf({ collection }: Input): string | undefined {
    return collection === undefined ? undefined : this.#listers.get(collection);
  }

  /** `route` is that of the operation that showed them. */
  addRecords(records: Found[], route: string | undefined): void {
    for (const record of records) {
      const { fields, nouns, isSubject, context } = record;
      const ids = [...fields].filter(([name]) => ID_WORDS.has(name) || name === "path");
      const identity = `${(ids.length > 0 ? ids : [...fields]).join()}\n${isSubject ? textOf(context) : ""}`;
      if (isSubject && route !== undefined) this.#file(listKey(route), identity, record);
      for (const key of nouns.flatMap(nounKeys)) this.#file(key, identity, record);
      for (const [name, value] of fields) this.#file(fieldKey(name), `${value}\n${textOf(context)}`, record);
    }
  }

  /** The arguments of a call that got a reply with something in it. Each stands with those before it in the route. */
  addProven(filling: Filling, isMade: (input: Input) => boolean): void {
    const context: Filling = new Map();
    for (const [input, value] of filling) {
      if (!input.required || isMade(input)) continue;
      const parents = new Map(input.collection === undefined ? filling : context);
      parents.delete(input);
      const record: Found = {
        fields: new Map<string, Json>([["", value]]),
        parts: new Map(),
        nouns: [],
        isSubject: true,
        context: parents,
      };
      const identity = `${value}\n${textOf(parents)}`;
      this.#file(`proven ${input.slot}`, identity, record);
      this.#file(`proven as ${input.plain}`, identity, record);
      context.set(input, value);
    }
  }

  #file(key: string, identity: string, record: Found): void {
    const shelf = this.#shelves.get(key);
    if (!shelf) return;
    const known = shelf.records.get(identity);
    if (known) {
      if (key.startsWith("proven")) known.wins = (known.wins ?? 0) + 1;
      return;
    }
    if (shelf.records.size >= RECORDS_OF_A_KEY) {
      // A record that a tool is about takes the place of one that was only mentioned.
      const mentioned = record.isSubject && [...shelf.records].findLast(([, each]) => !each.isSubject);
      if (!mentioned) return;
      shelf.records.delete(mentioned[0]);
    }
    shelf.records.set(identity, record);
    for (const reader of shelf.readers) this.#onNews(reader);
  }
}

// The records in a reply: objects with fields that could fill a parameter.
import { isNumber, isObject, type Json, type JsonObject, own } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { isMasked } from "../secrets/mask.ts";
import { asksForAddress, holdsAddress } from "./harm.ts";
import type { Input } from "./inputs.ts";
import { isFiller, nounsOf, plainName, wordsOf } from "./words.ts";

/** The arguments of one call. */
export type Filling = Map<Input, Json>;

export type Found = {
  /** By plain name. A bare value in a list is the field "". */
  fields: Map<string, Json>;
  /** The records that it holds, such as its `owner`. */
  parts: Map<string, Found>;
  nouns: string[];
  /** Whether the tool is about it, and does not merely mention it. */
  isSubject: boolean;
  /** The call that showed it, which names its parents. */
  context: Filling;
  /** For arguments that worked: how many more calls they have worked in. */
  wins?: number;
};

const ITEMS_OF_A_LIST = 6;
const MOST_RECORDS = 200;
const MOST_FIELDS = 100;
const DEEPEST = 6;

/** Objects whose fields are those of the record around them. */
const WRAPPERS = new Set(["metadata", "meta", "attributes", "properties", "node"]);

/** A secret is masked by now, so none is passed on. */
export function isUsable(value: Json): boolean {
  if (typeof value !== "string") return isNumber(value);
  return (
    value !== "" && value.length <= 300 && !/\p{Cc}|^\.+$/u.test(value) && !isMasked(value) && !holdsAddress(value)
  );
}

/** The last item is often the newest, and unlike the first. */
const someOf = (items: Json[]) =>
  items.length > ITEMS_OF_A_LIST ? [...items.slice(0, ITEMS_OF_A_LIST - 1), items.at(-1) as Json] : items;

type Spot = {
  value: Json;
  schema: Schema;
  nouns: string[];
  isSubject: boolean;
  depth: number;
  /** In a map. */
  key?: string;
  attach?(found: Found): void;
};

/** Nearest to the top first. `subject` is what the tool is about. */
export function recordsIn(root: Json, view: SchemaView | undefined, subject: string[], context: Filling): Found[] {
  const found: Found[] = [];
  const pending: Spot[] = [{ value: root, schema: view?.root ?? true, nouns: subject, isSubject: true, depth: 0 }];
  for (const { value, schema: written, nouns, isSubject, depth, key, attach } of pending) {
    if (found.length >= MOST_RECORDS) break;
    const { schema = {}, name = schema.title ?? "" } = view ? shapeOf(view, written) : {};
    if (Array.isArray(value)) {
      const items = depth < DEEPEST ? someOf(value) : [];
      for (const item of items)
        pending.push({ value: item, schema: schema.items ?? true, nouns, isSubject, depth: depth + 1 });
      continue;
    }
    const record: Found = {
      fields: new Map(),
      parts: new Map(),
      nouns: [...nouns, ...definitionNouns(name)],
      isSubject,
      context,
    };
    if (isUsable(value)) record.fields.set("", value);
    if (key !== undefined && isUsable(key)) record.fields.set("key", key);
    if (isObject(value) && depth < DEEPEST && isMapOfRecords(value, schema)) {
      const rest = schema.additionalProperties ?? true;
      for (const each of someOf(Object.keys(value)) as string[])
        pending.push({ value: value[each] as Json, schema: rest, nouns, isSubject, depth: depth + 1, key: each });
      continue;
    }
    const members = isObject(value) ? membersOf(value) : [];
    for (const [key, child] of members)
      if (isUsable(child) && !isAddressField(key) && !record.fields.has(plainName(key)))
        record.fields.set(plainName(key), child);
    // An envelope has no identity of its own, and its lists are what the tool is about.
    const isEnvelope = isSubject && !["id", "name", "uuid", "slug", "sha"].some((key) => record.fields.has(key));
    for (const [key, child] of depth < DEEPEST ? members : []) {
      if (!isObject(child) && !Array.isArray(child)) continue;
      const isInner = isSubject && (isFiller(key) || (isEnvelope && Array.isArray(child) && depth < 2));
      pending.push({
        value: child,
        schema: own(schema.properties, key) ?? true,
        nouns: [...(isInner ? nouns : []), ...(isFiller(key) && isInner ? [] : nounsOf(wordsOf(key)))],
        isSubject: isInner,
        depth: depth + 1,
        attach: (part) => record.parts.set(plainName(key), part),
      });
    }
    if (record.fields.size === 0) continue;
    found.push(record);
    attach?.(record);
  }
  return found;
}

const isAddressField = (key: string) => /host|domain|fqdn|ip|endpoint/i.test(key) && asksForAddress(key, {});

const definitionNouns = (name: string) =>
  nounsOf(
    wordsOf(name.split(".").at(-1) ?? "").filter(
      (word) => !/^(out|output|dto|model|schema|public|base|simple)$/.test(word),
    ),
  );

const isMapOfRecords = (object: JsonObject, { properties, additionalProperties }: SchemaObject) =>
  !properties && typeof additionalProperties === "object" && isObject(Object.values(object)[0]);

function membersOf(object: JsonObject): [string, Json][] {
  const members = Object.entries(object).slice(0, MOST_FIELDS);
  const isWrapper = ([key, value]: [string, Json]) => WRAPPERS.has(key) && isObject(value);
  const inner = members
    .filter(isWrapper)
    .flatMap(([, value]) => Object.entries(value as JsonObject).slice(0, MOST_FIELDS));
  return [...members.filter((member) => !isWrapper(member)), ...inner];
}

/** Whether a reply holds nothing: an empty list, or an envelope whose lists are all empty. */
export function isEmpty(value: Json | undefined, depth = 0): boolean {
  if (value === undefined) return false;
  if (Array.isArray(value)) return value.length === 0;
  if (!isObject(value)) return value === null || value === "";
  if (
    ["id", "name", "uuid", "sha"].some((key) => own(value, key)) ||
    (own(value, "metadata") && own(Object(value.metadata), "name"))
  )
    return false;
  const children = Object.values(value);
  const lists = children.filter(Array.isArray);
  if (lists.length > 0) return lists.every((list) => list.length === 0);
  return children.length === 0 || (depth === 0 && children.length === 1 && isEmpty(children[0], 1));
}

// Trying each branch of a wide union would compile them all, and take their number of steps for each value.
import { cached } from "../cached.ts";
import { canonicalJson } from "../json/equal.ts";
import { isObject, type Json } from "../json/value.ts";
import { listedValues } from "../schema/branches.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";

export const MOST_TRIED_BRANCHES = 24;

/** A sign that each object which fits a branch shows: it has a field, or the field has one of some values. */
type Sign = { name: string; keys: string[]; isOptional?: boolean };

type Index = {
  byKey: Map<string, number[]>;
  /** Branches whose sign is an optional field, by its name. */
  unlessPresent: Map<string, number[]>;
  tagNames: Set<string>;
  forAll: number[];
  forNonObjects: number[];
};

const isScalar = (value: Json) => !isObject(value) && !Array.isArray(value);
const fieldKey = (name: string, value?: Json) =>
  `${JSON.stringify(name)}:${value === undefined ? "" : canonicalJson(value)}`;

function scalarsOf(view: SchemaView, schema: Schema): Json[] | undefined {
  const values = listedValues(view, schema);
  return values?.every(isScalar) && !shapeOf(view, schema).schema.$broken ? values : undefined;
}

function signsOf(view: SchemaView, branch: Schema): Sign[] {
  const { properties = {}, required = [], $broken } = shapeOf(view, branch).schema;
  if ($broken) return [];
  const needed = new Set(required);
  const tags = Object.entries(properties).flatMap(([name, field]) => {
    const keys = scalarsOf(view, field)?.map((value) => fieldKey(name, value));
    return keys ? [{ name, keys, isOptional: !needed.has(name) }] : [];
  });
  return [...tags, ...required.map((name) => ({ name, keys: [fieldKey(name)] }))];
}

function indexOf(view: SchemaView, branches: Schema[]): Index {
  const index: Index = {
    byKey: new Map(),
    tagNames: new Set(),
    unlessPresent: new Map(),
    forAll: [],
    forNonObjects: [],
  };
  const signs = branches.map((branch) => signsOf(view, branch));
  const uses = new Map<string, number>();
  for (const { keys } of signs.flat()) for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  const commonness = ({ keys, isOptional }: Sign) =>
    keys.reduce((sum, key) => sum + (uses.get(key) ?? 0), isOptional ? 0.5 : 0);

  for (const [position, branch] of branches.entries()) {
    const values = scalarsOf(view, branch);
    const [sign] = values ? [] : (signs[position] ?? []).sort((a, b) => commonness(a) - commonness(b));
    const keys = values?.map(canonicalJson) ?? sign?.keys;
    if (!keys) index.forAll.push(position);
    for (const key of keys ?? []) cached(index.byKey, key, () => []).push(position);
    if (sign?.isOptional !== undefined) index.tagNames.add(sign.name);
    if (sign?.isOptional) cached(index.unlessPresent, sign.name, () => []).push(position);
    if (sign && shapeOf(view, branch).schema.type !== "object") index.forNonObjects.push(position);
  }
  return index;
}

const indexes = new WeakMap<Schema[], Index>();

/** The branches that a value may fit, in their order. It fits none of the others. */
export function candidatesFor(view: SchemaView, branches: Schema[], value: Json): Schema[] {
  // A shape's listed values leave null out, so the index says nothing of it.
  if (branches.length <= MOST_TRIED_BRANCHES || value === null) return branches;
  const { byKey, tagNames, unlessPresent, forAll, forNonObjects } = cached(indexes, branches, () =>
    indexOf(view, branches),
  );
  const lists = [forAll];
  const add = (key: string) => lists.push(byKey.get(key) ?? []);
  if (isObject(value)) {
    for (const [name, field] of Object.entries(value)) {
      add(fieldKey(name));
      if (field === null && tagNames.has(name)) return branches;
      if (isScalar(field)) add(fieldKey(name, field));
    }
    for (const [name, positions] of unlessPresent) if (!Object.hasOwn(value, name)) lists.push(positions);
  } else {
    lists.push(forNonObjects);
    if (isScalar(value)) add(canonicalJson(value));
  }
  return [...new Set(lists.flat())].sort((a, b) => a - b).map((position) => branches[position] as Schema);
}

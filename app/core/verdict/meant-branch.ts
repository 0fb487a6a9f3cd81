import { equalJson } from "../json/equal.ts";
import { isNumber, isObject, type Json, type JsonObject, own } from "../json/value.ts";
import { tagsOf } from "../schema/branches.ts";
import { impliedTypes } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { referenceName } from "../schema/walk.ts";
import { hasType } from "./exact-keywords.ts";
import type { Matcher } from "./matcher.ts";

export type Meant = {
  /** The branches that the value may have been meant for. None, if its type or its tag fits none. */
  branches: Schema[];
  /** The field that chose the branch, or that could not, with all of its known values. */
  tag?: { property: string; values: Json[] };
};

const DEEPEST_UNION = 4;

/** A branch as plain schemas: itself, the parts that would not merge, and the branches of its own unions. */
function plainParts(view: SchemaView, branch: Schema, depth = 0): SchemaObject[] {
  const { schema, conflicts } = shapeOf(view, branch);
  const inner = depth < DEEPEST_UNION ? [...conflicts, ...(schema.oneOf ?? []), ...(schema.anyOf ?? [])] : [];
  return [schema, ...inner.flatMap((part) => plainParts(view, part, depth + 1))];
}

function fitsType(view: SchemaView, branch: Schema, value: Json, depth = 0): boolean {
  const { schema, nullable, never } = shapeOf(view, branch);
  if (never || (value === null && nullable)) return !never;
  const types = impliedTypes(schema);
  const inner = depth < DEEPEST_UNION ? (schema.oneOf ?? schema.anyOf) : undefined;
  return (
    (types.length === 0 || types.some((type) => hasType(value, type) || (type === "integer" && isNumber(value)))) &&
    (inner?.some((part) => fitsType(view, part, value, depth + 1)) ?? true)
  );
}

const largest = (counts: number[]) => counts.reduce((a, b) => Math.max(a, b), 0);

/** Keeps those that pass, unless that would keep none. */
function prefer<T>(candidates: T[], passes: (candidate: T) => boolean): T[] {
  const kept = candidates.length > 1 ? candidates.filter(passes) : candidates;
  return kept.length > 0 ? kept : candidates;
}

/** Which branches of a failed union the author of the value had in mind: by tag, then by type, then by content. */
export function meantBranches(matcher: Matcher, union: SchemaObject, all: Schema[], value: Json): Meant {
  const { view } = matcher;
  const tags = isObject(value) ? tagsOf(view, union, all) : [];
  const property = tags.find(Boolean)?.property;
  const seen = property === undefined ? undefined : own(value as JsonObject, property);
  const chosen = all.filter((_, index) => tags[index]?.values.some((known) => equalJson(known, seen)));
  if (property !== undefined && chosen.length > 0) {
    return { branches: byFields(matcher, chosen, value as JsonObject), tag: { property, values: [seen ?? null] } };
  }

  if (property !== undefined && union.$tag?.fallback !== undefined) {
    const fallback = referenceName(union.$tag.fallback);
    const branches = all.filter((branch) => shapeOf(view, branch).name === fallback);
    if (branches.length > 0) return { branches };
  }

  const typed = all.filter((branch) => fitsType(view, branch, value));
  if (Array.isArray(value)) return { branches: byItems(view, typed, value) };
  if (!isObject(value)) return { branches: typed };
  if (property === undefined) return { branches: byFields(matcher, typed, value) };

  const tagged = new Set(all.filter((_, index) => tags[index]));
  const needsTag = (branch: Schema) =>
    seen !== undefined ||
    union.$tag !== undefined ||
    plainParts(view, branch).some((part) => part.required?.includes(property));
  const remaining = byFields(matcher, typed, value, property).filter(
    (branch) => !tagged.has(branch) || !needsTag(branch),
  );
  const isStray = (branch: Schema) =>
    !tagged.has(branch) && seen !== undefined && fieldsOf(matcher, branch, value).shared.length === 0;
  if (remaining.length > 0 && !remaining.every(isStray)) return { branches: remaining };
  return { branches: [], tag: { property, values: tags.flatMap((tag) => tag?.values ?? []) } };
}

function byItems(view: SchemaView, branches: Schema[], items: Json[]): Schema[] {
  const sample = items.slice(0, 20);
  const fitting = branches.map((branch) => {
    const { prefixItems, items: rest = true } = shapeOf(view, branch).schema;
    return sample.filter((item, index) => fitsType(view, prefixItems?.[index] ?? rest, item)).length;
  });
  const most = largest(fitting);
  return branches.filter((_, index) => fitting[index] === most);
}

/** How a branch treats the fields of a value: those that it declares, those of them that pass, and those it rejects. */
function fieldsOf(matcher: Matcher, branch: Schema, value: JsonObject, ignored?: string) {
  const parts = plainParts(matcher.view, branch);
  const [shared, accepted, rejected]: [string[], Set<string>, string[]] = [[], new Set(), []];
  for (const [key, field] of Object.entries(value)) {
    if (key === ignored) continue;
    const schemas = parts.flatMap((part) => own(part.properties, key) ?? []);
    if (schemas.length > 0) shared.push(key);
    if (schemas.some((schema) => matcher.accepts(schema, field))) accepted.add(key);
    else if (schemas.length > 0 || parts[0]?.additionalProperties === false) rejected.push(key);
  }
  const lacks = parts[0]?.required?.some((name) => name !== ignored && !Object.hasOwn(value, name)) ?? false;
  return { branch, shared, accepted, rejected, lacks };
}

function byFields(matcher: Matcher, branches: Schema[], value: JsonObject, ignored?: string): Schema[] {
  if (branches.length < 2) return branches;
  const all = branches.map((branch) => fieldsOf(matcher, branch, value, ignored));
  const sharing = prefer(all, ({ shared }) => shared.length > 0);
  const acceptable = new Set(sharing.flatMap(({ accepted }) => [...accepted]));
  const agreeing = prefer(sharing, ({ rejected }) => !rejected.some((key) => acceptable.has(key)));
  const most = largest(agreeing.map(({ shared }) => shared.length));
  const fullest = agreeing.filter(({ shared }) => shared.length === most);
  return prefer(fullest, ({ lacks }) => !lacks).map(({ branch }) => branch);
}

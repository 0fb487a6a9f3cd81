import { cached } from "../cached.ts";
import { isObject, type Json, type JsonType, keysOf, typeOf } from "../json/value.ts";
import { ownSchemasFor } from "../schema/children.ts";
import { branchesOf } from "../schema/label.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { referenceName, typesOf } from "../schema/walk.ts";
import { candidatesFor } from "./candidates.ts";
import type { Matcher } from "./matcher.ts";
import { meantBranches } from "./meant-branch.ts";
import { chosenByTag } from "./tags.ts";

export type Applicable = {
  /** Every schema that applies to the value itself, outermost first. */
  schemas: SchemaObject[];
  /** The labels of the union branches that were followed. A choice between null and one other has none. */
  branches: string[];
  /** Whether any other value of this type would get the same schemas. */
  isFixed: boolean;
};

const branchesByType = new WeakMap<Schema[], Map<JsonType, Schema[]>>();
const labels = new WeakMap<Schema[], string[]>();

/** All that applies to a value in place. A union gives the branches that match or, if none does, those that were meant. */
export function applicable(matcher: Matcher, start: Schema[], value: Json): Applicable {
  const { view } = matcher;
  const found = new Set<Schema>(start);
  const result: Applicable = { schemas: [], branches: [], isFixed: true };
  const add = (schema: Schema | undefined) => schema !== undefined && found.add(schema);
  for (const schema of found) {
    if (typeof schema === "boolean") continue;
    result.schemas.push(schema);
    if (schema.$ref !== undefined) add(view.definition(referenceName(schema.$ref)));
    schema.allOf?.forEach(add);
    const chooser = matcher.chooserAt(schema);
    if (chooser) result.isFixed = false;
    if (!schema.$tag) add(chosenByTag(chooser, value));
    if (schema.if !== undefined || schema.dependentSchemas) result.isFixed = false;
    for (const branches of [schema.anyOf, schema.oneOf])
      if (branches) follow(matcher, schema, branches, value, result).forEach(add);
    if (schema.if !== undefined)
      (matcher.accepts(schema.if, value) ? [schema.if, schema.then] : [schema.else]).forEach(add);
    for (const [name, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
      if (isObject(value) && Object.hasOwn(value, name)) add(dependent);
    }
  }
  return result;
}

/** The branches of one union that apply. Notes their labels in `result`. */
function follow(matcher: Matcher, union: SchemaObject, all: Schema[], value: Json, result: Applicable): Schema[] {
  const { view } = matcher;
  const type = typeOf(value);
  const allowsType = (branch: Schema) => {
    const { schema, nullable } = shapeOf(view, branch);
    return (
      (type === "null" && nullable) ||
      (typesOf(schema)?.some((name) => name === type || (name === "integer" && type === "number")) ?? true)
    );
  };
  const typed = cached(
    cached(branchesByType, all, () => new Map()),
    type,
    () => all.filter(allowsType),
  );
  const matching =
    typed.length === 1
      ? typed
      : candidatesFor(view, typed.length === all.length ? all : typed, value).filter((branch) =>
          matcher.accepts(branch, value),
        );
  const followed = matching.length > 0 ? matching : meantBranches(matcher, union, all, value).branches;
  if (typed.length !== 1) result.isFixed = false;

  const names = cached(labels, all, () => branchesOf(view, union, all).map(({ label }) => label));
  const isChoice = names.length > 8 || names.filter((name) => name !== "null").length > 1;
  if (isChoice && (matching.length > 0 || followed.length === 1)) {
    result.branches.push(...followed.slice(0, 20).map((branch) => names[all.indexOf(branch)] ?? ""));
  }
  return followed;
}

/** The fields or items that a schema's `unevaluatedProperties` or `unevaluatedItems` applies to. */
export function unevaluatedKeys(
  matcher: Matcher,
  schema: SchemaObject,
  keyword: "unevaluatedProperties" | "unevaluatedItems",
  value: Json,
): (string | number)[] {
  const isForItems = keyword === "unevaluatedItems";
  if (isForItems ? !Array.isArray(value) : !isObject(value)) return [];
  const { schemas } = applicable(matcher, [schema], value);
  if (schemas.some((inner) => inner !== schema && inner[keyword] !== undefined)) return [];
  const isContained = ({ contains }: SchemaObject, key: string | number) =>
    isForItems && contains !== undefined && matcher.accepts(contains, (value as Json[])[key as number] as Json);
  return keysOf(value).filter(
    (key) => !schemas.some((inner) => ownSchemasFor(inner, key).length > 0 || isContained(inner, key)),
  );
}

import { childPointer } from "../../json/pointer.ts";
import { tryParseJson } from "../../json/text.ts";
import { isObject, type Json, keysOf, own } from "../../json/value.ts";
import { ownSchemasFor } from "../../schema/children.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { referenceName } from "../../schema/walk.ts";
import { quote } from "../../text/phrases.ts";
import { unevaluatedKeys } from "../applicable.ts";
import { hasType } from "../exact-keywords.ts";
import type { Matcher } from "../matcher.ts";
import { chosenByTag, tagIn } from "../tags.ts";
import { consequence, unionFailures } from "./choice-failures.ts";
import type { Failure, FailureOf, Search, Sink, Spot, Steps } from "./failure.ts";
import { ownFailures } from "./own-failures.ts";

const NOTHING: SchemaObject = {};

/** Far more than any value within the limits needs. Only a schema that takes itself in can reach it. */
const MOST_OPEN_STEPS = 100_000;

/**
 * Walks only the parts of a value that its schema refuses, and says what is wrong with each. With `only`, it keeps to
 * the way to that place.
 */
export function forEachFailure(
  matcher: Matcher,
  schema: Schema,
  value: Json,
  take: (failure: Failure) => unknown,
  only?: string,
): void {
  if (matcher.accepts(schema, value)) return;
  const push = (failure: Failure) => take(failure.kind === "content" ? withInner(matcher, failure) : failure);
  const search: Search = { matcher, only, explain: (...rest) => explain(search, ...rest) };
  const open = [explain(search, schema, { value, pointer: "", outer: schema }, { push })];
  for (let steps = open.at(-1); steps && open.length < MOST_OPEN_STEPS; steps = open.at(-1)) {
    const inner = steps.next().value;
    if (inner) open.push(inner);
    else open.pop();
  }
}

/** Holds them all, so it is for small values. */
export function findFailures(matcher: Matcher, schema: Schema, value: Json): Failure[] {
  const failures: Failure[] = [];
  forEachFailure(matcher, schema, value, (failure) => failures.push(failure));
  return failures;
}

function withInner(matcher: Matcher, failure: FailureOf<"content">): Failure {
  const content = tryParseJson(failure.spot.value as string);
  if (content === undefined) return failure;
  return { ...failure, inner: findFailures(matcher.about(content), failure.schema.contentSchema ?? true, content)[0] };
}

/** The commonest failure, and all that there is to say of its value. */
function typeFailure(schema: SchemaObject, spot: Spot): Failure | undefined {
  const { type } = schema;
  const fits = typeof type === "string" ? hasType(spot.value, type) : type?.some((each) => hasType(spot.value, each));
  return fits === false
    ? { kind: "type", keyword: "type", schema, expected: schema, spot, pointer: spot.pointer }
    : undefined;
}

function* explain(search: Search, schema: Schema, spot: Spot, out: Sink): Steps {
  const { matcher } = search;
  const { value, pointer } = spot;
  if (typeof schema === "boolean")
    return void out.push({ kind: "assertion", keyword: "false", schema: NOTHING, spot, pointer });
  const ofType = typeFailure(schema, spot);
  if (ofType) return void out.push(ofType);
  ownFailures(matcher, schema, spot, out);
  if ((isObject(value) || Array.isArray(value)) && describesChildren(schema))
    yield childFailures(search, schema, spot, out);
  for (const [part, partSpot] of partsInPlace(matcher, schema, spot)) {
    if (part !== undefined && !matcher.accepts(part, value)) yield explain(search, part, partSpot, out);
  }
  if (schema.anyOf) yield unionFailures(search, schema, "anyOf", spot, out);
  if (schema.oneOf) yield unionFailures(search, schema, "oneOf", spot, out);
}

const describesChildren = (schema: SchemaObject) =>
  (schema.properties ??
    schema.items ??
    schema.additionalProperties ??
    schema.patternProperties ??
    schema.prefixItems ??
    schema.unevaluatedProperties ??
    schema.unevaluatedItems) !== undefined;

/** The schemas that the value must fit as well. */
function partsInPlace(matcher: Matcher, schema: SchemaObject, spot: Spot): [Schema | undefined, Spot][] {
  const parts = (schema.allOf ?? []).map((part): [Schema | undefined, Spot] => [part, spot]);
  if (schema.$ref !== undefined) parts.unshift([matcher.view.definition(referenceName(schema.$ref)), spot]);
  const chooser = matcher.chooserAt(schema);
  if (chooser) {
    const because = `${quote(chooser.property)} is ${quote(tagIn(chooser, spot.value) ?? "")}`;
    parts.push([chosenByTag(chooser, spot.value), { ...spot, because }]);
  }
  if (schema.if !== undefined) parts.push(consequence(matcher, schema, spot));
  if (!schema.dependentSchemas) return parts;
  for (const [name, dependent] of Object.entries(schema.dependentSchemas)) {
    if (isObject(spot.value) && Object.hasOwn(spot.value, name))
      parts.push([dependent, { ...spot, because: `${quote(name)} is present` }]);
  }
  return parts;
}

function* childFailures(search: Search, schema: SchemaObject, spot: Spot, out: Sink): Steps {
  const { matcher } = search;
  const children = spot.value as Record<string, Json>;
  for (const key of keysOf(spot.value)) {
    for (const child of ownSchemasFor(schema, key)) {
      const steps = !matcher.accepts(child, children[key] as Json) && refuse(search, schema, spot, key, child, out);
      if (steps) yield steps;
    }
  }
  const unevaluated = Array.isArray(spot.value) ? "unevaluatedItems" : "unevaluatedProperties";
  const rest = schema[unevaluated];
  if (rest === undefined) return;
  for (const key of unevaluatedKeys(matcher, schema, unevaluated, spot.value)) {
    const steps =
      !matcher.accepts(rest, children[key] as Json) && refuse(search, schema, spot, key, rest, out, unevaluated);
    if (steps) yield steps;
  }
}

/** Adds the failure of a child that `child` refuses, or gives the search for its failures. */
function refuse(
  search: Search,
  schema: SchemaObject,
  parent: Spot,
  key: string | number,
  child: Schema,
  out: Sink,
  keyword?: string,
): Steps | undefined {
  const pointer = childPointer(parent.pointer, key);
  // Alternatives are compared by all that they refuse.
  if (search.only !== undefined && !search.tried && !`${search.only}/`.startsWith(`${pointer}/`)) return undefined;
  if (typeof child === "boolean")
    return void out.push({
      kind: "extra",
      keyword: keyword ?? keywordFor(schema, key),
      name: key,
      schema,
      spot: parent,
      pointer,
    });
  const spot = { value: (parent.value as Record<string, Json>)[key] as Json, pointer, outer: child, parent, key };
  const ofType = typeFailure(child, spot);
  return ofType ? void out.push(ofType) : explain(search, child, spot, out);
}

function keywordFor({ properties }: SchemaObject, key: string | number): string {
  if (typeof key === "number") return "items";
  return own(properties, key) === undefined ? "additionalProperties" : "properties";
}

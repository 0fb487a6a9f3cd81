import { childPointer } from "../../json/pointer.ts";
import { tryParseJson } from "../../json/text.ts";
import { isObject, type Json, keysOf, own } from "../../json/value.ts";
import { ownSchemasFor } from "../../schema/children.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { referenceName, typesOf } from "../../schema/walk.ts";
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

function* explain(search: Search, schema: Schema, spot: Spot, out: Sink): Steps {
  const { matcher } = search;
  const { value, pointer } = spot;
  if (typeof schema === "boolean") {
    out.push({ kind: "assertion", keyword: "false", schema: NOTHING, spot, pointer });
  } else if (typesOf(schema)?.some((type) => hasType(value, type)) === false) {
    out.push({ kind: "type", keyword: "type", schema, expected: schema, spot, pointer });
  } else {
    ownFailures(matcher, schema, spot, out);
    if (isObject(value) || Array.isArray(value)) yield childFailures(search, schema, spot, out);
    for (const [part, partSpot] of partsInPlace(matcher, schema, spot)) {
      if (part !== undefined && !matcher.accepts(part, value)) yield explain(search, part, partSpot, out);
    }
    if (schema.anyOf) yield unionFailures(search, schema, "anyOf", spot, out);
    if (schema.oneOf) yield unionFailures(search, schema, "oneOf", spot, out);
  }
}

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
  for (const [name, dependent] of Object.entries(schema.dependentSchemas ?? {})) {
    if (isObject(spot.value) && Object.hasOwn(spot.value, name))
      parts.push([dependent, { ...spot, because: `${quote(name)} is present` }]);
  }
  return parts;
}

function* childFailures(search: Search, schema: SchemaObject, spot: Spot, out: Sink): Steps {
  const { matcher } = search;
  const children = spot.value as Record<string, Json>;
  // Alternatives are compared by all that they refuse.
  const only = search.tried ? undefined : search.only;
  const inside = (child: Schema, key: string | number, keyword: string) => {
    const pointer = childPointer(spot.pointer, key);
    if (only !== undefined && !`${only}/`.startsWith(`${pointer}/`)) return undefined;
    if (child !== false)
      return explain(search, child, { value: children[key] as Json, pointer, outer: child, parent: spot, key }, out);
    out.push({ kind: "extra", keyword, name: key, schema, spot, pointer });
    return undefined;
  };
  for (const key of keysOf(spot.value)) {
    for (const child of ownSchemasFor(schema, key)) {
      const steps = !matcher.accepts(child, children[key] as Json) && inside(child, key, keywordFor(schema, key));
      if (steps) yield steps;
    }
  }
  const unevaluated = Array.isArray(spot.value) ? "unevaluatedItems" : "unevaluatedProperties";
  const rest = schema[unevaluated];
  if (rest === undefined) return;
  for (const key of unevaluatedKeys(matcher, schema, unevaluated, spot.value)) {
    const steps = !matcher.accepts(rest, children[key] as Json) && inside(rest, key, unevaluated);
    if (steps) yield steps;
  }
}

function keywordFor({ properties }: SchemaObject, key: string | number): string {
  if (typeof key === "number") return "items";
  return own(properties, key) === undefined ? "additionalProperties" : "properties";
}

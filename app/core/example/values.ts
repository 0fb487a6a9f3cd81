// Lists the values of a schema lazily, the likeliest first, so that a validator or a set can pass over some.

import { identityOf } from "../explore/identity.ts";
import type { Json } from "../json/value.ts";
import { impliedTypes } from "../schema/label.ts";
import type { Schema, SchemaObject, SchemaType, SchemaView } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { alternativesOf } from "./alternatives.ts";
import { arrayFor, objectFor, type ValuesOf } from "./containers.ts";
import { givenValues, hasType } from "./given.ts";
import { numbersFor } from "./numbers.ts";
import { stringsFor } from "./strings.ts";

export type Attempt = {
  view: SchemaView;
  /** Optional fields are added down to this depth. */
  optionalDepth: number;
  /** The schemas that may still be visited. Once it is spent, no more values come. */
  budget: number;
  /** The first value, or none, of each part that was made ahead of its turn. */
  made: Map<Schema, Json[]>;
  accepts?: (schema: Schema, value: Json) => boolean;
  side?: "input" | "output";
};

/** The schemas being filled in above this one. Meeting one of them again would never end. */
type Trail = { identity: unknown; depth: number; above?: Trail };

const REFUSALS = 24;

/** A worker's stack holds only some hundred levels, so the work is started afresh at every so many. */
const LEVELS_AT_ONCE = 40;

/** Thrown to have a deep part made first. */
class Postponed {
  readonly schema: Schema;
  readonly trail: Trail;

  constructor(schema: Schema, trail: Trail) {
    this.schema = schema;
    this.trail = trail;
  }
}

/** The schema's likeliest value, or `undefined` when none was found. */
export function firstValue(attempt: Attempt, root: Schema): Json | undefined {
  const jobs = [new Postponed(root, { identity: identityOf(attempt.view, root), depth: 0 })];
  for (let job = jobs.at(-1); job; job = jobs.at(-1)) {
    try {
      const [value] = accepted(attempt, job.schema, job.trail);
      attempt.made.set(job.schema, value === undefined ? [] : [value]);
      jobs.pop();
    } catch (error) {
      if (!(error instanceof Postponed)) throw error;
      jobs.push(error);
    }
  }
  return attempt.made.get(root)?.[0];
}

function* valuesOf(attempt: Attempt, schema: Schema, above: Trail): Generator<Json, void> {
  const trail = extend(above, identityOf(attempt.view, schema), 1);
  if (!trail) return;
  const values = trail.depth % LEVELS_AT_ONCE === 0 ? attempt.made.get(schema) : accepted(attempt, schema, trail);
  if (!values) throw new Postponed(schema, trail);
  yield* values;
}

function* accepted(attempt: Attempt, schema: Schema, trail: Trail): Generator<Json, void> {
  let refused = 0;
  for (const value of candidates(attempt, schema, trail)) {
    if (attempt.accepts?.(schema, value) ?? true) yield value;
    else if (++refused > REFUSALS) return;
  }
}

function extend(above: Trail, identity: unknown, levels: number): Trail | undefined {
  for (let at: Trail | undefined = above; at && typeof identity !== "boolean"; at = at.above)
    if (at.identity === identity) return undefined;
  return { identity, depth: above.depth + levels, above };
}

function* candidates(attempt: Attempt, written: Schema, trail: Trail): Generator<Json, void> {
  attempt.budget -= 1;
  if (attempt.budget < 0) return;
  const { schema, nullable, never, conflicts } = shapeOf(attempt.view, written);
  const listed = schema.const === undefined ? schema.enum : [schema.const];
  if (!never) {
    yield* givenValues(schema, listed, attempt.accepts !== undefined);
    const alternatives = listed ? undefined : alternativesOf(attempt.view, [schema, ...conflicts]);
    const sources = alternatives?.flatMap(({ choice, whole }) => {
      const inner = extend(trail, identityOf(attempt.view, choice), 0);
      return inner ? [candidates(attempt, whole, inner)] : [];
    });
    if (listed) yield* listed.filter((value) => hasType(schema, value));
    else yield* inTurn(sources ?? [schema, ...conflicts].flatMap((part) => madeValues(attempt, part, trail)));
  }
  if (nullable) yield null;
}

/** One from each source in turn, so that an endless or hopeless one does not starve the rest. */
function* inTurn(sources: Generator<Json, void>[]): Generator<Json, void> {
  for (const source of sources) {
    const next = source.next();
    if (next.done) continue;
    yield next.value;
    sources.push(source);
  }
}

function madeValues(attempt: Attempt, part: Schema, trail: Trail): Generator<Json, void>[] {
  if (typeof part === "boolean") return [];
  const implied = impliedTypes(part);
  const types = implied.length > 0 ? implied : guessedTypes(part);
  return types.map((type) => valuesOfType(attempt, part, type, trail));
}

/** Any type would pass a schema that names none, but the one that its keywords are about says most. */
function guessedTypes(schema: SchemaObject): SchemaType[] {
  if (schema.required) return ["object"];
  if (schema.contains !== undefined) return ["array"];
  const bound = schema.minimum ?? schema.maximum ?? schema.multipleOf;
  return bound === undefined ? ["string", "integer", "boolean", "object"] : ["number"];
}

function* valuesOfType(attempt: Attempt, schema: SchemaObject, type: SchemaType, trail: Trail): Generator<Json, void> {
  if (type === "null") yield null;
  else if (type === "boolean") yield* [false, true];
  else if (type === "string") yield* stringsFor(schema);
  else if (type === "number" || type === "integer") yield* numbersFor(schema, type === "integer");
  else {
    const optional = trail.depth < attempt.optionalDepth;
    const make = type === "object" ? objectFor : arrayFor;
    const child: ValuesOf = (member) => valuesOf(attempt, member, trail);
    const sent = withoutUnsent(attempt, schema);
    const plain = make(sent, child, optional);
    if (plain === undefined) return;
    yield plain;
    for (let skipped = 0; skipped < REFUSALS; skipped += 1) {
      const varied = make(sent, (member) => later(child(member), skipped), skipped === 0 ? !optional : optional);
      if (varied !== undefined) yield varied;
    }
  }
}

function withoutUnsent({ view, side }: Attempt, schema: SchemaObject): SchemaObject {
  if (!side || !schema.properties) return schema;
  const mark = side === "input" ? "readOnly" : "writeOnly";
  const isSent = ([name, field]: [string, Schema]) =>
    !shapeOf(view, field).schema[mark] || schema.required?.includes(name);
  return { ...schema, properties: Object.fromEntries(Object.entries(schema.properties).filter(isSent)) };
}

/** Passes over a source's first values, but never over its last. */
function* later(source: Generator<Json, void>, skipped: number): Generator<Json, void> {
  let last: Json | undefined;
  for (let count = 0; count <= skipped; count += 1) {
    const next = source.next();
    if (!next.done) last = next.value;
  }
  if (last !== undefined) yield last;
  yield* source;
}

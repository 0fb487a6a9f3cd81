import { letsNullPass, mergeSchemas } from "./merge.ts";
import type { Schema, SchemaObject, SchemaView } from "./model.ts";
import { referenceName, typesOf } from "./walk.ts";

/** One level of a schema as a reader sees it. Its fields, items and branches are still unresolved. */
export type Shape = {
  /** With `$ref` followed, `allOf` merged and null lifted out. Its `$at` is the place of the outermost schema. */
  schema: SchemaObject;
  /** The definition that it is, where it adds no fields to one. */
  name?: string;
  /** The schema names null as one of its values, beside others. */
  nullable: boolean;
  /** No value passes. */
  never?: boolean;
  /** Parts that also apply, and that could not be merged. */
  conflicts: Schema[];
};

type Resolved = Shape & { refusesNull: boolean };

const ANYTHING: Resolved = { schema: {}, nullable: false, refusesNull: false, conflicts: [] };
const NOTHING: Resolved = { ...ANYTHING, never: true, refusesNull: true };

const FEW_PARTS = 50;
const LONGEST_CHAIN = 500;
const TOO_LONG: Resolved = {
  ...ANYTHING,
  schema: { $broken: `Over ${LONGEST_CHAIN} schemas take each other in here.` },
};

const shapes = new WeakMap<SchemaObject, Resolved>();
const resolving = new Set<SchemaObject>();

export const shapeOf = (view: SchemaView, schema: Schema): Shape => resolve(view, schema);

function resolve(view: SchemaView, schema: Schema): Resolved {
  if (typeof schema === "boolean") return schema ? ANYTHING : NOTHING;
  const known = shapes.get(schema);
  if (known) return known;
  // A schema that takes itself in adds nothing the second time.
  if (resolving.has(schema)) return ANYTHING;
  if (resolving.size > LONGEST_CHAIN) return TOO_LONG;
  resolving.add(schema);
  try {
    const shape = combine(view, schema);
    shapes.set(schema, shape);
    return shape;
  } finally {
    resolving.delete(schema);
  }
}

const isOnlyNull = ({ schema }: Shape) =>
  schema.type === "null" || schema.const === null || (schema.enum?.length === 1 && schema.enum[0] === null);

const hasStructure = (schema: SchemaObject) =>
  ["properties", "items", "anyOf", "oneOf"].some((keyword) => keyword in schema);

function combine(view: SchemaView, schema: SchemaObject): Resolved {
  const { $ref, allOf = [], ...rest } = schema;
  if ($ref !== undefined && allOf.length === 0 && Object.keys(rest).join() === "$at") {
    const name = referenceName($ref);
    const target = resolve(view, view.definition(name));
    return { ...target, name, schema: Object.assign({ ...rest }, target.schema, rest) };
  }
  const shape = liftNull(rest);
  const parts = allOf.map((part): [Schema, Resolved] => [part, resolve(view, part)]);
  if ($ref !== undefined) {
    const name = referenceName($ref);
    parts.unshift([
      { $at: schema.$at, $ref },
      { ...resolve(view, view.definition(name)), name },
    ]);
  }

  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schema[keyword];
    if (!branches) continue;
    const others = branches.filter((branch) => !isOnlyNull(resolve(view, branch)));
    const nullable = others.length > 0 && others.length < branches.length;
    const [only] = nullable ? others : branches;
    if (only !== undefined && (others.length === 1 || branches.length === 1)) {
      delete shape.schema[keyword];
      const inner = resolve(view, only);
      parts.push([only, nullable ? { ...inner, nullable, refusesNull: false, never: false } : inner]);
    } else if (nullable) {
      shape.schema[keyword] = others;
      shape.nullable = true;
    } else shape.refusesNull ||= branches.every((branch) => resolve(view, branch).refusesNull);
  }

  const telling = parts.filter(([, part]) => part.name !== undefined || hasStructure(part.schema));
  if (telling.length === 1 && !hasStructure(shape.schema)) shape.name = telling[0]?.[1].name;
  const whole =
    parts.length > FEW_PARTS ? mergeByHalves([shape.schema, ...parts.map(([, part]) => part.schema)]) : undefined;
  const conflicts = new Set<Schema>();
  for (const [written, part] of parts) {
    const merged = whole ?? mergeSchemas(shape.schema, part.schema);
    shape.schema = merged ?? shape.schema;
    for (const conflict of merged ? part.conflicts : [written]) conflicts.add(conflict);
    shape.nullable ||= part.nullable;
    shape.refusesNull ||= part.refusesNull;
    if (part.never) shape.never = true;
  }
  return { ...shape, conflicts: [...conflicts], nullable: shape.nullable && !shape.refusesNull };
}

/** Merging parts one by one copies all the fields so far each time, which is quadratic. */
function mergeByHalves(schemas: SchemaObject[]): SchemaObject | undefined {
  if (schemas.length === 1) return schemas[0];
  const middle = schemas.length >> 1;
  const [first, second] = [schemas.slice(0, middle), schemas.slice(middle)].map(mergeByHalves);
  return first && second && mergeSchemas(first, second);
}

/** Takes null out of `type` and `enum`, unless it is all that they allow. Changes `schema`. */
function liftNull(schema: SchemaObject): Resolved {
  const shape: Resolved = { schema, nullable: false, refusesNull: !letsNullPass(schema), conflicts: [] };
  const types = typesOf(schema);
  if (types?.includes("null") && types.length > 1) {
    const others = types.filter((type) => type !== "null");
    schema.type = others.length === 1 ? others[0] : others;
    shape.nullable = true;
  }
  if (schema.enum?.includes(null) && schema.enum.length > 1) {
    schema.enum = schema.enum.filter((value) => value !== null);
    shape.nullable = true;
  }
  const refusesAll =
    schema.not === true || (typeof schema.not === "object" && Object.keys(schema.not).every((key) => key === "$at"));
  if (schema.enum?.length === 0 || refusesAll) shape.never = true;
  return shape;
}

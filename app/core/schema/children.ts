// Which schemas describe a field or an item of a value.
import { memo } from "../cached.ts";
import { own } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "./model.ts";
import { referenceName } from "./walk.ts";

type Key = string | number;
type PatternTest = (pattern: RegExp, key: string) => boolean;

const runPattern: PatternTest = (pattern, key) => pattern.test(key);

const compiled = memo((patterns: Record<string, Schema>) =>
  Object.entries(patterns).map(([pattern, schema]) => ({ pattern: new RegExp(pattern, "u"), schema })),
);

/** The schemas that name a field, by `properties` or `patternProperties`. */
export function declaring({ properties, patternProperties }: SchemaObject, key: string, test = runPattern): Schema[] {
  const named = own(properties, key);
  const schemas = named === undefined ? [] : [named];
  if (!patternProperties) return schemas;
  for (const { pattern, schema } of compiled(patternProperties)) if (test(pattern, key)) schemas.push(schema);
  return schemas;
}

/** What one schema's own keywords apply to a field or an item, `unevaluated*` aside. */
export function ownSchemasFor(schema: SchemaObject, key: Key, test = runPattern): Schema[] {
  const isField = typeof key === "string";
  const declared = isField ? declaring(schema, key, test) : (schema.prefixItems?.slice(key, key + 1) ?? []);
  const rest = isField ? schema.additionalProperties : schema.items;
  return declared.length > 0 || rest === undefined ? declared : [rest];
}

/** The schemas for one field or item of a value, given all that apply to the value. */
export function schemasForChild(schemas: SchemaObject[], key: Key, test = runPattern): Schema[] {
  const direct = schemas.flatMap((schema) => ownSchemasFor(schema, key, test));
  if (direct.length > 0) return direct;
  return schemas.flatMap(
    (schema) => (typeof key === "string" ? schema.unevaluatedProperties : schema.unevaluatedItems) ?? [],
  );
}

/** The schemas that may describe a field that `properties` does not name, whatever its key. */
export const schemasForOtherKeys = (schema: SchemaObject): Schema[] =>
  [
    ...Object.values(schema.patternProperties ?? {}),
    schema.additionalProperties ?? schema.unevaluatedProperties,
  ].filter((each) => each !== undefined);

/** All that could apply to a value in place, whichever branch of a union it takes. */
export function possibleSchemas(view: SchemaView, roots: (Schema | undefined)[]): SchemaObject[] {
  const found = new Set(roots);
  // A set's iterator also visits what is added on the way, and each schema once.
  for (const schema of found) {
    if (typeof schema !== "object") continue;
    const { $ref, allOf = [], anyOf = [], oneOf = [], dependentSchemas = {} } = schema;
    const target = $ref === undefined ? undefined : view.definition(referenceName($ref));
    const beside = [target, ...allOf, ...anyOf, ...oneOf, schema.then, schema.else, ...Object.values(dependentSchemas)];
    for (const each of beside) found.add(each);
  }
  return [...found].filter((schema) => typeof schema === "object");
}

/** Short, with no repeated group and few choices, so that it cannot backtrack for long. */
const isQuick = ({ source }: RegExp, key: string) =>
  key.length <= 128 &&
  source.length <= 128 &&
  !/\)[*+{]/.test(source) &&
  source.split(/[*+{]/).length <= 4 &&
  source.split(/[|?]/).length <= 8;

/**
 * All that could apply to one field or item. Its callers have no time limit, so a pattern that may be slow is not
 * run, and counts both as matching and as not matching.
 */
export function possibleChildren(view: SchemaView, schemas: SchemaObject[], key: Key): SchemaObject[] {
  const assuming = (matches: boolean) =>
    schemasForChild(schemas, key, (pattern, name) => (isQuick(pattern, name) ? pattern.test(name) : matches));
  return possibleSchemas(view, [...assuming(true), ...assuming(false)]);
}

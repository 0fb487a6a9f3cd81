// Ajv nests the code of each field or branch inside that of the one before, so a few thousand overflow the stack.
import { isObject, type Json, keysOf } from "../json/value.ts";
import { ownSchemasFor } from "../schema/children.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";
import { candidatesFor, MOST_TRIED_BRANCHES } from "./candidates.ts";
import type { Test } from "./exact-keywords.ts";
import type { Matcher } from "./matcher.ts";

const WIDEST = 150;

const PASSES: Test = () => true;

/** Tests that stand in for the keywords of a schema that have many members or, `piecemeal`, any at all. By keyword. */
export function wideTests(
  schema: SchemaObject,
  current: () => Matcher,
  piecemeal: boolean,
): Partial<Record<keyof SchemaObject, Test>> {
  const { required, allOf, dependentRequired, dependentSchemas } = schema;
  const isWide = (members: object | undefined) =>
    members !== undefined && (piecemeal || Object.keys(members).length > WIDEST);
  const tests: Partial<Record<keyof SchemaObject, Test>> = {};
  const fits = (part: Schema, value: Json) => current().accepts(part, value);
  const childrenFit = (value: Json, keys = keysOf(value)) =>
    keys.every((key) =>
      ownSchemasFor(schema, key).every((child) => fits(child, (value as Record<string, Json>)[key] as Json)),
    );
  const hasAll = (value: Json, names: string[] = []) =>
    !isObject(value) || names.every((name) => Object.hasOwn(value, name));
  const present = <T>(map: Record<string, T>, value: Json) =>
    isObject(value) ? Object.keys(value).flatMap((key) => (Object.hasOwn(map, key) ? [map[key] as T] : [])) : [];

  if (isWide(schema.properties) || isWide(schema.patternProperties) || (piecemeal && schema.additionalProperties)) {
    // Each of many narrow parts of an allOf would otherwise go through all the fields of a wide value.
    const names = Object.keys(schema.properties ?? {});
    const isNarrow = names.length <= WIDEST && (schema.patternProperties ?? schema.additionalProperties) === undefined;
    tests.properties = (value) =>
      !isObject(value) || childrenFit(value, isNarrow ? names.filter((name) => Object.hasOwn(value, name)) : undefined);
    tests.patternProperties = tests.additionalProperties = PASSES;
  }
  if (isWide(schema.prefixItems) || (piecemeal && schema.items)) {
    tests.prefixItems = (value) => !Array.isArray(value) || childrenFit(value);
    tests.items = PASSES;
  }
  // Ajv does not notice that a field with the empty name is missing.
  if (isWide(required) || required?.includes("")) tests.required = (value) => hasAll(value, required);
  if (
    dependentRequired &&
    (isWide(dependentRequired) || Object.values(dependentRequired).some((names) => isWide(names) || names.includes("")))
  )
    tests.dependentRequired = (value) => hasAll(value, present(dependentRequired, value).flat());
  if (dependentSchemas && isWide(dependentSchemas))
    tests.dependentSchemas = (value) => present(dependentSchemas, value).every((part) => fits(part, value));
  if (allOf && isWide(allOf)) tests.allOf = (value) => allOf.every((part) => fits(part, value));
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const branches = schema[keyword];
    if (!branches || (!piecemeal && branches.length <= MOST_TRIED_BRANCHES)) continue;
    tests[keyword] = (value) => {
      let matches = 0;
      for (const branch of candidatesFor(current().view, branches, value)) {
        if (fits(branch, value)) matches += 1;
        if (matches === (keyword === "anyOf" ? 1 : 2)) break;
      }
      return matches === 1;
    };
  }
  return tests;
}

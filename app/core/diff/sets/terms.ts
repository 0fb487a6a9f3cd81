import { mapValues } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { forEachSubschema, referenceName } from "../../schema/walk.ts";
import { constrains, type Part, partOf, targetOf } from "./part.ts";
import { tagSchemasOf } from "./tags.ts";

/** One way through a schema's unions: parts that must all hold, each read without its combinators. */
export type Term = { parts: Part[]; name?: string };

/** Unions inside `allOf` multiply. Past this many terms a schema is only tested for being unchanged. */
const MOST_TERMS = 4096;
const IN_PLACE = new Set(["if", "then", "else", "dependentSchemas", "allOf", "anyOf", "oneOf"]);

const known = new WeakMap<Part, Term[] | undefined>();

/** Undefined when there are too many. */
export function termsOf(part: Part): Term[] | undefined {
  if (known.has(part)) return known.get(part);
  // A reference that leads back here without passing into a value adds nothing.
  known.set(part, [{ parts: [] }]);
  const { schema, view } = part;
  const of = (child: Schema) => termsOf(partOf(child, view));
  const factors = [[{ parts: constrains(part) || schema.oneOf ? [part] : [] }], ...(schema.allOf ?? []).map(of)];
  const target = targetOf(part);
  if (target) {
    const terms = termsOf(target);
    const name = referenceName(schema.$ref ?? "");
    factors.unshift(terms?.length === 1 ? terms.map((term) => ({ ...term, name })) : terms);
  }
  for (const union of [schema.anyOf, schema.oneOf]) {
    const tags = union ? tagSchemasOf(view, schema, union) : [];
    const branches = union?.map((branch, index) => productOf([of(branch), of(tags[index] ?? true)]));
    if (branches) factors.unshift(branches.includes(undefined) ? undefined : (branches as Term[][]).flat());
  }
  const terms = productOf(factors)?.map((term) => closeTerm(term, part));
  known.set(part, terms);
  return terms;
}

export function productOf(factors: (Term[] | undefined)[]): Term[] | undefined {
  let terms: Term[] = [{ parts: [] }];
  for (const factor of factors) {
    if (!factor) return undefined;
    if (terms.length > 1 && factor.length > 1 && terms.length * factor.length > MOST_TERMS) return undefined;
    terms = terms.flatMap((left) =>
      factor.map((right) => ({ parts: [...new Set([...left.parts, ...right.parts])], name: left.name ?? right.name })),
    );
  }
  return terms;
}

/** Rewrites `unevaluatedProperties` and `unevaluatedItems` as their plain kin, now that the parts are known. */
function closeTerm(term: Term, owner: Part): Term {
  const { unevaluatedProperties, unevaluatedItems } = owner.schema;
  if (unevaluatedProperties === undefined && unevaluatedItems === undefined) return term;
  const schemas = evaluatedBy(term.parts);
  const closing: SchemaObject = {};
  if (unevaluatedProperties !== undefined && schemas.every((schema) => schema.additionalProperties === undefined)) {
    const allowed = (keyword: "properties" | "patternProperties") =>
      mapValues(Object.fromEntries(schemas.flatMap((schema) => Object.entries(schema[keyword] ?? {}))), () => true);
    closing.properties = allowed("properties");
    closing.patternProperties = allowed("patternProperties");
    closing.additionalProperties = unevaluatedProperties;
  }
  if (unevaluatedItems !== undefined && schemas.every((schema) => schema.items === undefined)) {
    const length = Math.max(0, ...schemas.map((schema) => schema.prefixItems?.length ?? 0));
    closing.prefixItems = Array.from({ length }, () => true);
    closing.items = { anyOf: [unevaluatedItems, ...schemas.flatMap((schema) => schema.contains ?? [])] };
  }
  return { ...term, parts: [...term.parts, partOf(closing, owner.view)] };
}

/** The parts, and all that their conditions may apply to the same value. */
function evaluatedBy(parts: Part[]): SchemaObject[] {
  const reached = new Set(parts);
  for (const part of reached) {
    const chosen = parts.includes(part);
    const target = chosen ? undefined : targetOf(part);
    if (target) reached.add(target);
    forEachSubschema(part.schema, (child, [keyword]) => {
      if (IN_PLACE.has(String(keyword)) && !(chosen && String(keyword).endsWith("Of"))) {
        reached.add(partOf(child, part.view));
      }
    });
  }
  return [...reached].map((part) => part.schema);
}

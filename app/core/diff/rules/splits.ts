import { canonicalJson } from "../../json/equal.ts";
import { compareNumbers } from "../../json/number.ts";
import { isNumber } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { fieldsOf, valuesUnder } from "../sets/members.ts";
import { liveVariants } from "../sets/overlap.ts";
import type { Part } from "../sets/part.ts";
import { numberOf, rangeOf, sizeOf } from "../sets/range.ts";
import type { Variant } from "../sets/space.ts";

const MOST_PIECES = 64;
const MOST_KEYS = 2;

/**
 * Ways to cut a variant into pieces that may each fit one of the rivals, though the whole fits none: an object whose
 * `kind` is "a" or "b", against a union with a branch for each.
 */
export function splitsOf(variant: Variant, rivals: Variant[]): Part[][] {
  const { made } = variant.space;
  const cuts = variant.parts.filter((part) => made.has(part)).length;
  if (cuts >= (variant.type === "object" ? MOST_KEYS : 1)) return [];
  const splits =
    variant.type === "object"
      ? byField(variant, rivals)
      : [variant.type === "number" ? byValue(rivals) : bySize(rivals, variant.type === "array" ? "Items" : "Length")];
  const useful = splits.filter(({ length }) => length > 1 && length <= MOST_PIECES).slice(0, MOST_KEYS);
  return useful.map((pieces) => pieces.map((piece) => made.get(piece)));
}

function byValue(rivals: Variant[]): SchemaObject[] {
  const ends = rivals.flatMap(({ values, schemas }) => {
    const { low, high } = rangeOf(schemas);
    return values?.filter(isNumber) ?? [low, high].flatMap((bound) => (bound ? [numberOf(bound.value)] : []));
  });
  const cuts = ends.sort(compareNumbers);
  const between = [...cuts, undefined].map((cut, index) => ({
    ...(index > 0 && { exclusiveMinimum: cuts[index - 1] }),
    ...(cut !== undefined && { exclusiveMaximum: cut }),
  }));
  return [...between, ...cuts.map((cut) => ({ const: cut }))];
}

function bySize(rivals: Variant[], of: "Items" | "Length"): SchemaObject[] {
  const sizes = rivals.map(({ schemas, values }) => (values ? { least: 0, most: 0 } : sizeOf(schemas, of)));
  const starts = [...new Set([0, ...sizes.flatMap(({ least, most }) => [least, most + 1])])];
  const cuts = starts.filter(Number.isFinite).sort((a, b) => a - b);
  return cuts.map((cut, index) => {
    const next = cuts[index + 1];
    return { [`min${of}`]: cut, ...(next !== undefined && { [`max${of}`]: next - 1 }) };
  });
}

function byField(variant: Variant, rivals: Variant[]): SchemaObject[][] {
  const casesOf = (owner: Variant, key: string): (SchemaObject | false)[] => [
    ...(fieldsOf(owner).required.has(key) ? [] : [false as const]),
    ...(liveVariants(valuesUnder(owner, key)) ?? [undefined]).flatMap((inner): SchemaObject[] =>
      inner ? (inner.values?.map((value) => ({ const: value })) ?? [{ type: inner.type }]) : [{}],
    ),
  ];
  const tellsApart = (key: string) =>
    new Set(rivals.map((rival) => canonicalJson(casesOf(rival, key) as never))).size > 1;
  const { named, required } = fieldsOf(variant);
  const keys = [...named.keys()].sort((a, b) => Number(required.has(b)) - Number(required.has(a)));
  return keys
    .filter((key) => casesOf(variant, key).length > 1 && tellsApart(key))
    .map((key) => casesOf(variant, key).map((only) => ({ properties: { [key]: only }, required: only ? [key] : [] })));
}

import Big from "big.js";
import { readNumber } from "../../json/number.ts";
import type { Json } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { typesOf } from "../../schema/walk.ts";

export type Bound = { value: Big; exclusive: boolean };

/** The numbers that some schemas allow together. With a `step`, the bounds are inclusive multiples of it. */
export type Range = { low?: Bound; high?: Bound; step?: Big };

export const INT32: SchemaObject = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 };
/** Dividing by or into a number with a longer exponent would write out all its digits. */
const LONGEST_EXPONENT = 400;

const big = (value: unknown) => new Big(String(value));
const isTame = (value: Big) => Math.abs(value.e) <= LONGEST_EXPONENT;

export const divides = (step: Big, value: Big): boolean =>
  step.eq(value) || (isTame(step) && isTame(value) && value.mod(step).eq(0));

export function rangeOf(written: SchemaObject[]): Range {
  const schemas = written.some((schema) => schema.format === "int32") ? [...written, INT32] : written;
  const steps = schemas.flatMap((schema) => [
    ...(schema.multipleOf === undefined ? [] : [big(schema.multipleOf)]),
    ...(typesOf(schema)?.includes("number") === false || schema === INT32 ? [big(1)] : []),
  ]);
  const step = steps.length > 0 ? steps.reduce(leastCommonMultiple) : undefined;
  return {
    low: tightest(schemas, "minimum", "exclusiveMinimum", 1, step),
    high: tightest(schemas, "maximum", "exclusiveMaximum", -1, step),
    step,
  };
}

function leastCommonMultiple(a: Big, b: Big): Big {
  if (!isTame(a) || !isTame(b)) return a.gt(b) ? a : b;
  let [divisor, rest] = [a, b];
  while (!rest.eq(0)) [divisor, rest] = [rest, divisor.mod(rest)];
  return a.div(divisor).times(b);
}

/** Whether `a` shuts out something that `b` lets in. `inward` is 1 for lower bounds and -1 for upper ones. */
export function isTighter(a: Bound | undefined, b: Bound | undefined, inward: number): boolean {
  if (!a || !b) return a !== undefined;
  const order = a.value.cmp(b.value) * inward;
  return order > 0 || (order === 0 && a.exclusive && !b.exclusive);
}

type BoundKeyword = "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum";

function tightest(schemas: SchemaObject[], closed: BoundKeyword, open: BoundKeyword, inward: number, step?: Big) {
  let best: Bound | undefined;
  for (const schema of schemas) {
    for (const keyword of [closed, open]) {
      const bound = schema[keyword] === undefined ? best : { value: big(schema[keyword]), exclusive: keyword === open };
      if (isTighter(bound, best, inward)) best = bound;
    }
  }
  if (!best || !step || !isTame(best.value) || !isTame(step)) return best;
  const multiple = best.value.minus(best.value.mod(step));
  const outside = isTighter(best, { value: multiple, exclusive: false }, inward);
  return { value: outside ? multiple.plus(step.times(inward)) : multiple, exclusive: false };
}

export function isEmptyRange({ low, high }: Range): boolean {
  if (!low || !high) return false;
  return low.value.gt(high.value) || (low.value.eq(high.value) && (low.exclusive || high.exclusive));
}

export const numberOf = (value: Big) => readNumber(value.eq(0) ? "0" : value.toString());

/** Every number in a range that is not empty, if there are at most `most`. */
export function numbersIn({ low, high, step }: Range, most: number): Json[] | undefined {
  if (!low || !high) return undefined;
  if (low.value.eq(high.value)) return [numberOf(low.value)];
  if (!step || ![low.value, high.value, step].every(isTame)) return undefined;
  if (high.value.minus(low.value).gte(step.times(most))) return undefined;
  const numbers: Json[] = [];
  for (let value = low.value; value.lte(high.value); value = value.plus(step)) numbers.push(numberOf(value));
  return numbers;
}

export type Size = { least: number; most: number };

export function sizeOf(schemas: SchemaObject[], of: "Length" | "Items" | "Properties"): Size {
  return {
    least: Math.max(0, ...schemas.map((schema) => Number(schema[`min${of}`] ?? 0))),
    most: Math.min(...schemas.map((schema) => Number(schema[`max${of}`] ?? Infinity))),
  };
}

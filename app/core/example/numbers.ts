import Big from "big.js";
import { readNumber } from "../json/number.ts";
import type { ExactNumber } from "../json/value.ts";
import type { SchemaObject } from "../schema/model.ts";

type Numeric = number | ExactNumber;

const MOST = 10_000;

const bigs = (...values: (Numeric | undefined)[]) =>
  values.flatMap((value) => (value === undefined ? [] : [new Big(String(value))]));

export function isInBounds(schema: SchemaObject, value: Numeric | Big): boolean {
  const number = new Big(String(value));
  return (
    bigs(schema.minimum).every((bound) => number.gte(bound)) &&
    bigs(schema.exclusiveMinimum).every((bound) => number.gt(bound)) &&
    bigs(schema.maximum).every((bound) => number.lte(bound)) &&
    bigs(schema.exclusiveMaximum).every((bound) => number.lt(bound))
  );
}

/** Numbers within the schema's bounds, the nearest to 1 first. The arithmetic is decimal, so steps of 0.01 are exact. */
export function* numbersFor(schema: SchemaObject, integer: boolean): Generator<Numeric> {
  const [low] = bigs(schema.minimum, schema.exclusiveMinimum).sort((a, b) => b.cmp(a));
  const [high] = bigs(schema.maximum, schema.exclusiveMaximum).sort((a, b) => a.cmp(b));
  const step = stepOf(schema, integer);
  const aim = low?.gt(1) ? low : high?.lt(1) ? high : new Big(1);
  const start = aim.minus(aim.mod(step));
  const isFree = !integer && schema.multipleOf === undefined;
  for (let distance = 0; distance < MOST; distance += 1) {
    const around = distance === 0 ? [start] : [start.plus(step.times(distance)), start.minus(step.times(distance))];
    if (isFree && distance === 1) around.push(low && high ? low.plus(high).times(0.5) : start.plus(0.5));
    const within = around.filter((number) => isInBounds(schema, number));
    if (within.length === 0 && distance > 0) return;
    yield* within.map((number) => readNumber(number.toString()));
  }
}

function stepOf({ multipleOf }: SchemaObject, integer: boolean): Big {
  const [unit = new Big(1)] = bigs(multipleOf);
  let step = unit;
  for (let times = 2; integer && !step.mod(1).eq(0) && times < MOST; times += 1) step = unit.times(times);
  return step;
}

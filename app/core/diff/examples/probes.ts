// Scalars near the edges of some schemas. Most are of no use: the validator picks among them.
import Big from "big.js";
import { numbersFor } from "../../example/numbers.ts";
import { textsFor } from "../../example/patterns.ts";
import { stringsFor } from "../../example/strings.ts";
import type { Json } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { numberOf, rangeOf } from "../sets/range.ts";
import { take } from "../take.ts";

const SEEDS = 10;
const MOST_SCHEMAS = 32;
const LONGEST = 1_100_000;
const NESTED_REPEAT = /[*+}|][^(]*\)+[*+{]/;
const LONGEST_SAFE = 20;
const CHARACTERS = [
  ..."aA0z9Z_-. /:@+!#$%&'()*,;<=>?[\\]^`{|}~\"bcdefghijklmnopqrstuvwxyBCDEFGHIJKLMNOPQRSTUVWXY12345678é",
];

/** `ours` is merged from the schemas that a value must fit, and `near` has all whose edges matter. */
export function probesOf(type: string, ours: SchemaObject, near: SchemaObject[]): Iterable<Json> {
  const some = near.slice(0, MOST_SCHEMAS);
  if (type === "number") return numberProbes(ours, some);
  return near.some(({ pattern = "" }) => NESTED_REPEAT.test(pattern)) ? safeProbes(ours, some) : textProbes(ours, some);
}

/** A long text that fails such a pattern may never finish failing, so a long one is made from the only pattern. */
function* safeProbes(ours: SchemaObject, near: SchemaObject[]): Generator<string> {
  const { pattern, minLength = 0, maxLength = Infinity } = ours;
  if (pattern !== undefined && near.every((schema) => (schema.pattern ?? pattern) === pattern)) {
    if (minLength <= LONGEST) yield* textsFor(pattern, minLength, maxLength);
  }
  for (const text of textProbes(ours, near)) if (text.length <= LONGEST_SAFE) yield text;
}

function* numberProbes(ours: SchemaObject, near: SchemaObject[]): Generator<Json> {
  const { step } = rangeOf([ours]);
  yield* take(numbersFor(ours, step !== undefined), 4);
  const edges = near.flatMap((schema) => {
    const { low, high } = rangeOf([schema]);
    return [low, high].flatMap((bound) => bound?.value ?? []);
  });
  const tame = [...edges, new Big(0)].filter((edge) => Math.abs(edge.e) < 400);
  const unit = step && Math.abs(step.e) < 400 ? step : new Big(1);
  for (const edge of tame) {
    for (const times of [0, 1, -1, 2, -2, 3, -3]) yield numberOf(edge.minus(edge.mod(unit)).plus(unit.times(times)));
  }
  if (step) return yield* take(numbersFor(ours, true), 64);
  for (const edge of tame) {
    for (const offset of [0, 0.5, -0.5, 0.001, -0.001]) yield numberOf(edge.plus(offset));
    for (const other of tame) yield numberOf(edge.plus(other).times(0.5));
  }
}

function* textProbes(ours: SchemaObject, near: SchemaObject[]): Generator<string> {
  const seeds = [...new Set([ours, ...near].flatMap((schema) => [...take(stringsFor(schema), SEEDS)]))];
  yield* seeds;
  const edges = near.flatMap(({ minLength, maxLength, pattern = "" }) => [
    ...[minLength, maxLength].filter((length) => length !== undefined),
    ...Array.from(pattern.matchAll(/(?<=\{|\{\d+,)\d+/g), Number),
  ]);
  const lengths = new Set([1, 2, ...edges.flatMap((edge) => [edge + 1, edge - 1, edge]), 0]);
  const few = seeds.slice(0, 3);
  for (const length of [...lengths].filter((each) => each >= 0 && each <= LONGEST)) {
    yield* take(stringsFor({ ...ours, minLength: length, maxLength: length }), 2);
    for (const seed of few) {
      yield seed.padEnd(length, seed.at(-1) ?? "x").slice(0, length);
      yield seed.padStart(length, seed[0] ?? "x").slice(seed.length > length ? seed.length - length : 0);
    }
  }
  for (const character of CHARACTERS) {
    yield character;
    for (const seed of few.filter(({ length }) => length < 1000)) {
      const middle = seed.length >> 1;
      yield* [seed + character, character + seed, seed.slice(0, -1) + character, character + seed.slice(1)];
      yield seed.slice(0, middle) + character + seed.slice(middle + 1);
    }
  }
}

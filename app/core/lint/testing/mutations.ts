// Right messages with one thing changed, for holding Outshape to real clients.
import fc from "fast-check";
import { childPointer } from "../../json/pointer.ts";
import { isObject, type Json } from "../../json/value.ts";

export type Mutant = { change: string; value: Json };

const REPLACEMENTS: Json[] = [null, true, 0, -1, 0.5, 7, "", "x", "two words", "true", [], ["x"], [null], {}, { x: 1 }];

/** Each way to replace or remove one value. `extra` holds more replacements, by the name of the field. */
export function mutantsOf(value: Json, extra: Record<string, Json[]> = {}, pointer = ""): Mutant[] {
  if (!isObject(value) && !Array.isArray(value)) return [];
  const entries = Object.entries(value) as [string, Json][];
  const rebuilt = (changed: [string, Json][]) =>
    Array.isArray(value) ? changed.map(([, item]) => item) : Object.fromEntries(changed);
  return entries.flatMap(([key, child], index) => {
    const at = childPointer(pointer, key);
    const replaced = [...REPLACEMENTS, ...(extra[key] ?? [])].map((other) => ({
      change: `${at} = ${JSON.stringify(other)}`,
      value: other,
    }));
    return [
      { change: `${at} removed`, value: rebuilt(entries.toSpliced(index, 1)) },
      ...[...replaced, ...mutantsOf(child, extra, at)].map((inner) => ({
        ...inner,
        value: rebuilt(entries.with(index, [key, inner.value])),
      })),
    ];
  });
}

/** The same `count` of them for the same seed, or all when there are no more. */
export function sampleOf<T>(all: T[], count: number, seed: number): T[] {
  if (count >= all.length) return all;
  return fc.sample(fc.shuffledSubarray(all, { minLength: count, maxLength: count }), { seed, numRuns: 1 })[0] ?? [];
}

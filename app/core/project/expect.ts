// What a saved call asks of its reply beyond the schema, and what it takes from it.
import { equalJson } from "../json/equal.ts";
import { valueAt } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { Finding } from "../model.ts";
import { holdsMask } from "../secrets/mask.ts";
import { preview } from "../text/phrases.ts";
import type { SavedCall } from "./model.ts";
import { capturesIn } from "./variables.ts";

/** The rules of the findings that are made here. */
export const EXPECTATIONS = ["expected-value", "nothing-captured"];

const placeOf = (pointer: string) => pointer || "the top";

const unmet = (rule: string, message: string, pointer: string): Finding => ({
  rule,
  severity: "error",
  message,
  dataPointers: [pointer],
  count: 1,
});

/** `shown` is the reply's value with its secrets masked, and `hide` masks an expected one. */
export function unmetValues(
  expected: Record<string, Json>,
  value: Json | undefined,
  shown: Json | undefined,
  hide: (value: Json) => Json,
): Finding[] {
  return Object.entries(expected).flatMap(([pointer, wanted]) => {
    const found = valueAt(value, pointer);
    if (found !== undefined && equalJson(found, wanted)) return [];
    const seen = valueAt(shown, pointer);
    const has = seen === undefined ? "nothing" : preview(seen);
    // What is compared with a secret is one too, and may differ from it by a character.
    const meant = holdsMask(seen) ? "the expected value" : preview(hide(wanted));
    return unmet("expected-value", `The reply has ${has} at ${placeOf(pointer)}, not ${meant}.`, pointer);
  });
}

export const uncaptured = (capture: Record<string, string>, value: Json | undefined): Finding[] =>
  Object.entries(capture)
    .filter(([, pointer]) => valueAt(value, pointer) === undefined)
    .map(([name, pointer]) =>
      unmet("nothing-captured", `The reply has nothing at ${placeOf(pointer)} to capture as ${name}.`, pointer),
    );

/** The chosen calls, with the earlier ones whose captured values they use. `usedBy` is all that a call sends. */
export function withCapturing(calls: SavedCall[], names: string[], usedBy: (call: SavedCall) => unknown): SavedCall[] {
  const chosen = new Set(names);
  const needed = new Set<string>();
  const isNeeded = (call: SavedCall) => {
    const supplies = Object.keys(call.capture ?? {}).filter((name) => needed.delete(name)).length > 0;
    if (!supplies && !chosen.has(call.name)) return false;
    for (const name of capturesIn(usedBy(call))) needed.add(name);
    return true;
  };
  return calls.toReversed().filter(isNeeded).reverse();
}

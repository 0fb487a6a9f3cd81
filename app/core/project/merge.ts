// Saving over a call: what the user did not change stays as it was written, with its variables and captures.
import { equalJson } from "../json/equal.ts";
import { isObject, type Json, own, setOwn } from "../json/value.ts";
import { holdsMask, isMasked } from "../secrets/mask.ts";
import { expandKnownValue, type LookUp, type Values, variablesIn, withoutReferences } from "./variables.ts";

/** `before` looks up what the old entry's references stood for when it was opened. `values` gains what is learnt. */
export type Merging = { before: LookUp; values: Values };

export const isUnknown = (written: Json | undefined, { before }: Merging): boolean =>
  written !== undefined && holdsMask(expandKnownValue(written, before));

/** Both are in the file's form. An unset `fresh` is a value that the playground does not have. */
export function keepUnchanged(old: Json | undefined, fresh: Json | undefined, merging: Merging): Json | undefined {
  if (isObject(old) && isObject(fresh)) {
    // In the playground's order, which is the one that is sent. A field that it lacks keeps its place.
    const keys = Object.keys(fresh);
    for (const [at, key] of Object.keys(old).entries()) if (!Object.hasOwn(fresh, key)) keys.splice(at, 0, key);
    const fields = keys.map((key) => [key, keepUnchanged(own(old, key), own(fresh, key), merging)]);
    return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
  }
  if (Array.isArray(old) && Array.isArray(fresh)) return keepItems(old, fresh, merging);
  return typeof old === "string" && standsFor(old, fresh, merging) ? old : fresh;
}

/** Items are matched by place. In a list that has grown or shrunk, only those that are the same keep their form. */
function keepItems(old: Json[], fresh: Json[], merging: Merging): Json[] {
  if (old.length === fresh.length) return fresh.map((item, at) => keepUnchanged(old[at], item, merging) as Json);
  const referring = old.filter((item) => typeof item === "string" && !isUnknown(item, merging) && !isLiteral(item));
  return fresh.map((item) => referring.find((each) => standsFor(each as string, item, merging)) ?? item);
}

const isLiteral = (text: string) => withoutReferences(text) === text;

function standsFor(old: string, fresh: Json | undefined, merging: Merging): boolean {
  // A secret that stood in clear gives way to its variable.
  if (isLiteral(old)) return false;
  const { before, values } = merging;
  const now = fresh === undefined ? fresh : expandKnownValue(fresh, { env: (name) => own(values, name) });
  if (!isUnknown(old, merging)) return equalJson(expandKnownValue(old, before), now);
  if (fresh === undefined || fresh === "" || isMasked(fresh)) return true;
  // A secret that was entered again is the value of the variable that it had.
  const [[name, another], [freshName = ""]] = [variablesIn(old), variablesIn(fresh)];
  const value = own(values, freshName);
  const isAlike = typeof fresh === "string" && withoutReferences(old, "$") === withoutReferences(fresh, "$");
  if (!name || another || value === undefined || !isAlike) return false;
  setOwn(values, name, value);
  return true;
}

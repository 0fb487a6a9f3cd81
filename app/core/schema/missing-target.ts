import { memo } from "../cached.ts";
import { childOf, childPointer, pointerKeys, valueAt } from "../json/pointer.ts";
import { asObject, type Json } from "../json/value.ts";
import { nearest } from "../text/nearest.ts";
import { quote } from "../text/phrases.ts";
import type { Registry, Resource } from "./registry.ts";

const HOMES = ["/$defs", "/definitions", "/components/schemas"];

/** A search for a misspelt name reads every name, so doing it for each of thousands would take quadratic time. */
const MOST_SEARCHES = 100;

const guessesOf = memo((_: Registry) => new Map<string, string | undefined>());

/** Why a reference has no target, and what its author probably meant. */
export function explainMissingTarget(registry: Registry, reference: string, from: Resource) {
  const [resource] = registry.resourcesNamedBy(reference, from);
  const [address = "", fragment = ""] = reference.split("#");
  const guesses = guessesOf(registry);
  const { value, at } = resource ?? from;
  const wanted = resource ? fragment : `/${address}`;
  const key = `${at} ${wanted}`;
  if (!guesses.has(key)) guesses.set(key, intendedPointer(value, wanted, guesses.size < MOST_SEARCHES));
  const meant = guesses.get(key);
  const hint = meant && `Did you mean ${quote(`${resource ? address : ""}#${meant}`)}?`;
  if (resource) {
    const isAlone = registry.reading.manner !== "openapi" && address === "";
    return {
      message: `The reference ${quote(reference)} has no target.`,
      hint: hint ?? (isAlone ? "A schema must carry every definition that it refers to, in its own $defs." : undefined),
    };
  }
  const refusal = registry.refusalOf(reference, from) ?? "Nothing outside this text is read for it.";
  return { message: `The reference ${quote(reference)} could not be followed. ${refusal}`, hint };
}

function intendedPointer(root: Json, fragment: string, searches: boolean): string | undefined {
  const keys = pointerKeys(fragment.startsWith("/") ? fragment : `/${fragment}`);
  const name = keys.at(-1) ?? "";
  const exact = HOMES.find((home) => Object.hasOwn(asObject(valueAt(root, home)), name));
  if (exact) return childPointer(exact, name);
  if (!searches) return undefined;
  const [respelled] = HOMES.flatMap((home) => {
    const meant = nearest(name, Object.keys(asObject(valueAt(root, home))));
    return meant === undefined ? [] : [childPointer(home, meant)];
  });
  return respellPath(root, keys) ?? respelled ?? nestedDefinition(root, name, "", 8);
}

function respellPath(root: Json, keys: string[]): string | undefined {
  let value: Json | undefined = root;
  let pointer = "";
  for (const key of keys) {
    const meant: string | undefined =
      childOf(value, key) === undefined ? nearest(key, Object.keys(asObject(value))) : key;
    if (meant === undefined) return undefined;
    value = childOf(value, meant);
    pointer = childPointer(pointer, meant);
  }
  return pointer;
}

/** Wrapping a generated schema in another moves its `$defs` away from the root, where its references look. */
function nestedDefinition(schema: Json | undefined, name: string, at: string, depth: number): string | undefined {
  const { properties, items } = asObject(schema);
  const home = ["$defs", "definitions"].find((key) => childOf(childOf(schema, key), name) !== undefined);
  if (home) return childPointer(at, home, name);
  if (depth === 0) return undefined;
  for (const [key, child] of Object.entries(asObject(properties))) {
    const found = nestedDefinition(child, name, childPointer(at, "properties", key), depth - 1);
    if (found) return found;
  }
  return items === undefined ? undefined : nestedDefinition(items, name, `${at}/items`, depth - 1);
}

import { memo } from "../cached.ts";
import { fieldsOf, itemOf } from "../diff/sets/members.ts";
import { isAnything } from "../diff/sets/overlap.ts";
import { partOf } from "../diff/sets/part.ts";
import { Space, type ValueSet, type Variant } from "../diff/sets/space.ts";
import { isObject, type Json, typeOf } from "../json/value.ts";
import type { Tool } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt, viewOf } from "../sources/select.ts";
import { resolvedRoot } from "./references.ts";
import { WRAPPER_KEY } from "./wrapper.ts";

/** `byName` and `byReplies` run from 0 to 1. The second is the share of the replies' fields that the schema describes. */
export type Suggestion = { target: string; byName: number; byReplies?: number; score: number };

type Candidate = { target: string; names: string[][]; set: ValueSet };

const FILLER = /^(v\d+\w*|response|reply|result|by|api|service|the|using|json)$/;
const SYNONYMS = new Map([
  ...["fetch", "read", "show", "retrieve", "describe"].map((word) => [word, "get"] as const),
  ...["add", "new", "post"].map((word) => [word, "create"] as const),
  ["remove", "delete"],
  ["repo", "repository"],
]);
/** How much of a reply is looked at. */
const DEPTH = 4;
const MOST_ITEMS = 3;
const MOST_KEYS = 100;

function wordsOf(name: string): string[] {
  const words = name
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, "$1$3 $2$4")
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  const singular = words.map((word) => word.replace(/ies$/, "y").replace(/([^su])s$/, "$1"));
  return [...new Set(singular.filter((word) => word && !FILLER.test(word)).map((word) => SYNONYMS.get(word) ?? word))];
}

/** Named schemas and routes. A route that returns a named schema lends it its own name, and is not offered itself. */
const candidatesOf = memo((source: Source): Candidate[] => {
  const space = new Space(undefined, "json");
  const byRoot = new Map<Schema, Candidate>();
  const all: Candidate[] = [];
  const add = (target: string, view: SchemaView, name: string) => {
    all.push({ target, names: [wordsOf(name)], set: space.set([partOf(view.root, view)]) });
    return all.at(-1) as Candidate;
  };
  for (const { name, at } of source.catalog.schemas)
    byRoot.set(viewAt(source, at).root, add(name, viewAt(source, at), name));
  for (const tool of source.catalog.tools as Tool[]) {
    const view = viewOf(source, { tool: tool.id, side: "output" });
    const named = view && byRoot.get(resolvedRoot(view));
    if (named) named.names.push(wordsOf(tool.id));
    else if (view) add((tool.kind === "http" && tool.route) || tool.id, view, tool.id);
  }
  return all;
});

/** Best first. `siblings` are the names of all the server's tools: a word in every one, such as a prefix, says nothing. */
export function suggestSchemas(source: Source, tool: string, siblings: string[], samples: Json[]): Suggestion[] {
  const [prefix, ...rest] = wordsOf(tool);
  const shared = siblings.length > 2 && rest.length > 1 && siblings.every((name) => wordsOf(name)[0] === prefix);
  const words = shared ? rest : wordsOf(tool);
  return candidatesOf(source)
    .map(({ target, names, set }) => {
      const byName = Math.max(...names.map((name) => likeness(words, name)));
      if (samples.length === 0) return { target, byName, score: byName };
      const byReplies = samples.reduce<number>((sum, sample) => sum + shareDescribed(set, sample), 0) / samples.length;
      return { target, byName, byReplies, score: 0.35 * byName + 0.65 * byReplies };
    })
    .sort((a, b) => b.score - a.score);
}

function likeness(words: string[], name: string[]): number {
  const shared = words.filter((word) => name.includes(word));
  // Two names that share only a verb are about different things.
  if (shared.every((word) => /^(get|list|create|update|delete|search)$/.test(word))) return 0;
  return ((2 * shared.length) / (words.length + name.length)) * (name.includes("request") ? 0.5 : 1);
}

function shareDescribed(set: ValueSet, sample: Json): number {
  const inner = isObject(sample) && Object.keys(sample).length === 1 ? sample[WRAPPER_KEY] : undefined;
  return Math.max(fitOf(set, sample, DEPTH), Array.isArray(inner) ? fitOf(set, inner, DEPTH) : 0);
}

/** An open object accepts anything, so validity alone would rank a schema that says nothing first. */
function fitOf(set: ValueSet, value: Json, depth: number): number {
  if (isAnything(set)) return depth === DEPTH ? 0 : 0.5;
  const variants = set.space.variantsOf(set)?.filter(({ type }) => type === typeOf(value)) ?? [];
  if (variants.length === 0) return value === null ? 0.5 : 0;
  return depth === 0 ? 1 : Math.max(...variants.slice(0, 20).map((variant) => fitInside(variant, value, depth - 1)));
}

function fitInside(variant: Variant, value: Json, depth: number): number {
  const mean = (scores: number[]) =>
    scores.length > 0 ? scores.reduce((a, b) => a + b) / scores.length : depth === DEPTH - 1 ? 0.3 : 1;
  if (Array.isArray(value))
    return mean(value.slice(0, MOST_ITEMS).map((item, index) => fitOf(itemOf(variant, index), item, depth)));
  if (!isObject(value)) return 1;
  const { named, required, rest } = fieldsOf(variant);
  const scores = Object.keys(value)
    .slice(0, MOST_KEYS)
    .map((key) => {
      const field = named.get(key);
      if (field) return 0.4 + 0.6 * fitOf(field, value[key] as Json, depth);
      return isAnything(rest) && (named.size > 0 || depth === DEPTH - 1)
        ? 0
        : 0.8 * fitOf(rest, value[key] as Json, depth);
    });
  return mean([...scores, ...[...required].filter((key) => !Object.hasOwn(value, key)).map(() => 0)]);
}

import type { Place } from "../model.ts";
import type { SchemaSelector } from "../schema/model.ts";
import type { Entry } from "./entry.ts";
import { plainQuery } from "./exact-names.ts";
import { gistOf } from "./gist.ts";
import { fold, termsOf } from "./matching.ts";
import type { FieldName } from "./place-rows.ts";
import { entriesOn, type Way, waysAlong } from "./search-paths.ts";
import type { SourceIndex } from "./source-index.ts";

export type Hit = {
  kind: "tool" | "schema" | "field";
  selector: SchemaSelector;
  /** The fields down to the hit, which `rowAlong` finds the row by. */
  fields: FieldName[];
  /** Its text, where no tree shows it. */
  at?: Place;
  /** The labels from the tool or named schema down to the hit. */
  trail: string[];
  /** The enum value that matched. */
  value?: string;
  /** The description, from just before the words that matched. */
  excerpt?: string;
  score: number;
};

const SCORES = { whole: 200, name: 100, nameStart: 70, value: 60, namePart: 45, valuePart: 25, prose: 10, above: 15 };
const EXCERPT_LENGTH = 140;

/**
 * The best hits, and the number of all. Each word must match the entry or a name above it, and one the entry. Across a
 * reference the words must be in the order of the path.
 */
export function search(index: SourceIndex, query: string, most: number): { hits: Hit[]; total: number } {
  const terms = termsOf(query);
  const [whole, plain, last = ""] = [fold(query.trim()), plainQuery(query), terms.at(-1)];
  const ways = waysAlong(index, terms.slice(0, -1), nameScore);
  const found: Way[] = [];
  for (const entry of whole === "" ? [] : index.entries) {
    const isWhole = entry.name === whole || (entry.kind === "tool" && index.exactNames.get(entry)?.includes(plain));
    const near = isWhole ? SCORES.whole * (terms.length || 1) : scoreOf(entry, terms);
    const way = ways.size > 0 && entry.parent && entry.name.includes(last) ? ways.get(entry.parent) : undefined;
    const far = way ? way.score + ownScore(entry, last) : 0;
    // Among equals, tools and schemas come before fields, and short names and paths before long ones.
    const rank = (entry.parent ? 0 : 4) - Math.min(entry.label.length + 10 * entry.depth, 200) / 100;
    if (near > 0 || way)
      found.push({ entry, before: far > near || near === 0 ? way : undefined, score: Math.max(near, far) + rank });
  }
  const hits = new Map<string, Hit>();
  let repeats = 0;
  for (const way of found.sort((a, b) => b.score - a.score)) {
    if (hits.size === most) break;
    // Several parts or branches of a schema may declare one field.
    const hit = hitOf(way, terms);
    const id = JSON.stringify([hit.selector, hit.trail]);
    if (hits.has(id)) repeats += 1;
    else hits.set(id, hit);
  }
  return { hits: [...hits.values()], total: found.length - repeats };
}

function scoreOf(entry: Entry, terms: string[]): number {
  let score = 0;
  for (const term of terms) score += ownScore(entry, term);
  if (score === 0 || terms.length === 1) return score;
  for (const term of terms) {
    const above = aboveScore(entry, term);
    if (above === 0 && ownScore(entry, term) === 0) return 0;
    score += above;
  }
  return score;
}

function ownScore({ name, words, prose }: Entry, term: string): number {
  if (name.startsWith(term)) return name === term ? SCORES.name : SCORES.nameStart;
  const inValues = words.includes(term);
  if (inValues && words.includes(`\n${term}\n`)) return SCORES.value;
  if (name.includes(term)) return SCORES.namePart;
  if (inValues) return SCORES.valuePart;
  return prose.includes(term) ? SCORES.prose : 0;
}

/** Of a name that stands above the hit. */
function nameScore({ name }: Entry, term: string): number {
  if (!name.includes(term)) return 0;
  // A dotted name, such as `v1.Pod`, is typed as several words.
  return name === term || `.${name}.`.includes(`.${term}.`) ? SCORES.value : SCORES.above;
}

function aboveScore(entry: Entry, term: string): number {
  for (let above = entry.parent; above; above = above.parent) {
    const score = nameScore(above, term);
    if (score > 0) return score;
  }
  return 0;
}

function hitOf(way: Way, terms: string[]): Hit {
  const { entry, score } = way;
  const [first = entry, ...below] = entriesOn(way);
  const unnamed = terms.filter((term) => !entry.name.includes(term));
  const matching = (entry.values ?? []).filter((value) => unnamed.some((term) => fold(value).includes(term)));
  return {
    kind: below.length > 0 ? "field" : "name" in first.selector ? "schema" : "tool",
    selector: first.selector,
    fields: below.map(({ label, at }) => ({ label, at })),
    at: below.some(({ isAside }) => isAside) ? below.at(-1)?.at : undefined,
    trail: [first, ...below].map(({ label }) => label),
    value: matching.sort((a, b) => a.length - b.length)[0],
    excerpt: excerptOf(entry.description, unnamed),
    score,
  };
}

function excerptOf(description: string | undefined, terms: string[]): string | undefined {
  if (!description) return undefined;
  const words = gistOf(description).split(" ");
  const start = Math.max(words.findIndex((word) => terms.some((term) => fold(word).includes(term))) - 4, 0);
  return (
    (start > 0 ? "…" : "") +
    words
      .slice(start, start + EXCERPT_LENGTH)
      .join(" ")
      .slice(0, EXCERPT_LENGTH)
  );
}

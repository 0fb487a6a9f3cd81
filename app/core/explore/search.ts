import type { SchemaSelector } from "../schema/model.ts";
import type { Entry } from "./entry.ts";
import { gistOf } from "./gist.ts";
import { fold, termsOf } from "./matching.ts";
import type { SourceIndex } from "./source-index.ts";

export type Hit = {
  kind: Entry["kind"];
  selector: SchemaSelector;
  /** The row to open; empty for a tool or a named schema. */
  key: string;
  /** The labels from the tool or named schema down to the hit. */
  trail: string[];
  /** The enum value that matched. */
  value?: string;
  /** The description, from just before the words that matched. */
  excerpt?: string;
  score: number;
};

const SCORES = { name: 100, nameStart: 70, value: 60, namePart: 45, valuePart: 25, description: 10, above: 15 };
const EXCERPT_LENGTH = 140;

/** The best hits, and the number of all. Each word must match the entry or a name above it, and one the entry. */
export function search({ entries }: SourceIndex, query: string, most: number): { hits: Hit[]; total: number } {
  const terms = termsOf(query);
  const whole = fold(query.trim());
  const found: { entry: Entry; score: number }[] = [];
  for (const entry of terms.length > 0 ? entries : []) {
    const score = entry.folded.name === whole ? SCORES.name * terms.length : scoreOf(entry, terms);
    // Among equals, tools and schemas come before fields, and short names and paths before long ones.
    const rank = (entry.kind === "field" ? 0 : 4) - Math.min(entry.label.length + entry.key.length, 200) / 100;
    if (score > 0) found.push({ entry, score: score + rank });
  }
  const best = found.sort((a, b) => b.score - a.score).slice(0, most);
  return { hits: best.map(({ entry, score }) => hitOf(entry, score, terms)), total: found.length };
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

function ownScore({ folded: { name, values, description } }: Entry, term: string): number {
  if (name.startsWith(term)) return name === term ? SCORES.name : SCORES.nameStart;
  const inValues = values.includes(term);
  if (inValues && `\n${values}\n`.includes(`\n${term}\n`)) return SCORES.value;
  if (name.includes(term)) return SCORES.namePart;
  if (inValues) return SCORES.valuePart;
  return description.includes(term) ? SCORES.description : 0;
}

function aboveScore(entry: Entry, term: string): number {
  for (let above = entry.parent; above; above = above.parent) {
    if (above.folded.name.includes(term)) return above.folded.name === term ? SCORES.value : SCORES.above;
  }
  return 0;
}

function hitOf(entry: Entry, score: number, terms: string[]): Hit {
  const trail: string[] = [];
  for (let at: Entry | undefined = entry; at; at = at.parent) trail.push(at.label);
  const unnamed = terms.filter((term) => !entry.folded.name.includes(term));
  const matching = entry.values.filter((value) => unnamed.some((term) => fold(value).includes(term)));
  const [value] = matching.sort((a, b) => a.length - b.length);
  const { kind, selector, key, description } = entry;
  return { kind, selector, key, trail: trail.reverse(), value, excerpt: excerptOf(description, unnamed), score };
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

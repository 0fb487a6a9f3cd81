import { distance } from "fastest-levenshtein";

/** What is left of a name without its case and separators: `is_open` and `isOpen` give the same text. */
export const bareName = (name: string): string => name.toLowerCase().replace(/[\s_.-]/g, "");

const letters = (word: string) => [...word].sort().join("");

/** The candidate that `word` most likely misspells, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > 200) return undefined;
  const bare = bareName(word);
  let best: string | undefined;
  let least = Math.min(3, Math.floor(bare.length / 4)) + 1;
  for (const candidate of candidates) {
    const other = bareName(candidate);
    if (candidate === word || Math.abs(other.length - bare.length) >= least) continue;
    const edits = distance(bare, other);
    // Two swapped letters are one slip.
    const slips = edits === 2 && letters(bare) === letters(other) ? 1 : edits;
    if (slips < least) [best, least] = [candidate, slips];
  }
  return best;
}

/** A sentence to append to a message, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const meant = nearest(word, candidates);
  return meant === undefined ? "" : ` Did you mean ${JSON.stringify(meant)}?`;
}

import { distance } from "fastest-levenshtein";
import { bareName, nearest } from "../../text/nearest.ts";

const wordsOf = (name: string) => name.split(/[\s_.-]+|(?<=[a-z])(?=[A-Z])/).map(bareName);

/** Names that are spelt alike and mean something else: `active` and `inactive`, `line1` and `line2`, `created_at` and `created_by`. */
function meansOtherwise(a: string, b: string): boolean {
  const [short = "", long = ""] = [a, b].map(bareName).sort((x, y) => x.length - y.length);
  if (short === long) return false;
  if (short.replace(/\D/g, "") !== long.replace(/\D/g, "")) return true;
  if (long.endsWith(short) && /^(un|in|im|non?|not|dis|de|re)$/.test(long.slice(0, -short.length))) return true;
  const [ours, theirs] = [wordsOf(a), wordsOf(b)];
  const isOtherWord = (word: string, other = "") => distance(word, other) > 1 && nearest(word, [other]) === undefined;
  return ours.length === theirs.length && ours.some((word, index) => isOtherWord(word, theirs[index]));
}

/** The candidate that a name or a value in a reply misspells. A program wrote it, so being close is not enough. */
export function misspelt(word: string, candidates: string[]): string | undefined {
  const meant = nearest(word, candidates);
  return meant === undefined || meansOtherwise(word, meant) ? undefined : meant;
}

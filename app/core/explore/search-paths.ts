// Follows a typed path, such as `books.price`, across references.
import type { Entry } from "./entry.ts";
import type { SourceIndex } from "./source-index.ts";

/** A way down to an entry, from where the path's first word matched. */
export type Way = { entry: Entry; before?: Way; score: number };

/** A way that passes fields which the path does not name counts for less. */
const STEP_COST = 0.5;

/** The best way to each entry that stands at or beneath names that match all of `terms`, in order. */
export function waysAlong(
  { branches }: SourceIndex,
  terms: string[],
  scoreOf: (entry: Entry, term: string) => number,
): Map<Entry, Way> {
  let earlier: Map<Entry, Way> | undefined;
  for (const term of terms) {
    const ways = new Map<Entry, Way>();
    const queue: Way[] = [];
    const offer = (way: Way) => {
      if ((ways.get(way.entry)?.score ?? -Infinity) >= way.score) return;
      ways.set(way.entry, way);
      queue.push(way);
    };
    for (const entry of earlier?.keys() ?? branches) {
      const [way = { entry, score: 0 }, gain] = [earlier?.get(entry), scoreOf(entry, term)];
      // In `Issue.user`, the field `user` is meant sooner than another that holds a `User`.
      const isType = way.before !== undefined && entry.kind === "schema";
      if (gain > 0) offer({ ...way, score: way.score + gain - (isType ? STEP_COST : 0) });
    }
    for (const before of queue) {
      if (ways.get(before.entry) !== before) continue;
      for (const entry of before.entry.next ?? []) offer({ entry, before, score: before.score - STEP_COST });
    }
    earlier = ways;
  }
  return earlier ?? new Map();
}

/** The tool or named schema where a way starts, then the fields down to its end. */
export function entriesOn(way: Way): Entry[] {
  const entries: Entry[] = [];
  let first = way;
  for (; first.before; first = first.before) entries.push(first.entry);
  for (let above: Entry | undefined = first.entry; above; above = above.parent) entries.push(above);
  return entries.reverse().filter(({ kind }, index) => index === 0 || kind === "field");
}

import type { Texts } from "./solver.ts";

const CONTEXT = 40;
const ROOM = 300;

const LINK = /(:\/\/[^\s/]+)(\S*)/g;

const plain = (text: string) =>
  text
    .replace(LINK, (_, host, path) => host + path.replace(/\d+/g, "0"))
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();

/** Spacing says nothing, nor does a number in a link's path, where each release names its own manual. */
export const isSameWording = (a = "", b = ""): boolean => a === b || plain(a) === plain(b);

/** A change of prose, with both texts. The sentence shows the stretch in which they differ. */
export function rewording(what: string, old = "", now = ""): { text: string; texts: Texts } | undefined {
  if (isSameWording(old, now)) return undefined;
  const [before, after] = [old.trim(), now.trim()];
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head += 1;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  const shown = (whole: string) => {
    const start = head > 2 * CONTEXT ? head - CONTEXT : 0;
    const end = Math.min(tail > 2 * CONTEXT ? whole.length - tail + CONTEXT : whole.length, start + ROOM);
    return JSON.stringify(`${start > 0 ? "…" : ""}${whole.slice(start, end)}${end < whole.length ? "…" : ""}`);
  };
  const text = !after
    ? `no longer has the ${what} ${shown(before)}`
    : `now has the ${what} ${shown(after)}${before && `, not ${shown(before)}`}`;
  return { text, texts: { before, after } };
}

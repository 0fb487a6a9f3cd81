/** Puts `text` in place of the characters from `start` to `end`. */
export type Splice = { start: number; end: number; text: string };

/** Insertions at one offset keep their order, so that what ends an inner list comes before what ends the outer one. */
export const inOrder = (splices: Splice[]): Splice[] => splices.toSorted((a, b) => a.start - b.start || a.end - b.end);

/** The text from `start` to `end`, with the splices that lie in it. */
export function applySplices(text: string, splices: Splice[], start = 0, end = text.length): string {
  let result = "";
  let done = start;
  for (const splice of inOrder(splices)) {
    result += text.slice(done, splice.start) + splice.text;
    done = splice.end;
  }
  return result + text.slice(done, end);
}

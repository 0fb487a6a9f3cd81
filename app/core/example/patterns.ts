// Texts made from a pattern. The pattern is read but never run, since a run may not end.
import RandExp from "randexp";
import { own } from "../json/value.ts";

type Token = Parameters<RandExp["_gen"]>[0];

const MOST_TOKENS = 20_000;
/** Letters and digits read best, so a set gives one of those when it holds any. */
const POOLS = [
  [0x61, 0x7a],
  [0x31, 0x39],
  [0x41, 0x5a],
  [0x21, 0x2f],
] as const;
/** The library reads no Unicode properties; a range of the same category stands in. */
const CATEGORIES: Record<string, string> = { Lu: "A-Z", N: "0-9", Nd: "0-9", P: "!", S: "+", Z: " ", Zs: " " };

class Writer extends RandExp {
  repeats = 1;
  /** Variation 0 is the plainest text; later ones mix the kinds of character, which lookaheads tend to ask for. */
  variation = 0;
  #tokens = 0;
  #characters = 0;

  override gen(): string {
    this.#tokens = 0;
    this.#characters = 0;
    return super.gen();
  }

  override randInt(low: number, high: number): number {
    return low + (this.variation % (high - low + 1));
  }

  override _gen(token: Token, groups: (string | null)[]): string {
    this.#tokens += 1;
    if (this.#tokens > MOST_TOKENS) throw new RangeError("The text would be too long.");
    if ("set" in token) return this.#character(this._expand(token));
    if (!("min" in token)) return super._gen(token, groups);
    const count = Math.min(Math.max(token.min, this.repeats), token.max);
    return super._gen({ ...token, min: count, max: count }, groups);
  }

  #character(allowed: RandExp["defaultRange"]): string {
    const pools = POOLS.map(([low, high]) => allowed.clone().intersect(low, high)).filter(({ length }) => length > 0);
    const turn = this.#characters++;
    const pool = pools[this.variation === 0 ? 0 : (turn + this.variation) % pools.length] ?? allowed;
    return pool.length > 0 ? String.fromCodePoint(pool.index((turn + this.variation) % Math.min(pool.length, 26))) : "";
  }
}

const withoutProperties = (pattern: string) =>
  pattern.replace(/\[(?:\\.|[^\]\\])*\]|\\p\{\w+\}|\\./g, (part) => {
    const ranges = part.replace(/\\p\{(\w+)\}|\\./g, (escaped, name?: string) =>
      name === undefined ? escaped : (own(CATEGORIES, name) ?? "a-z"),
    );
    return part.startsWith("\\p") ? `[${ranges}]` : ranges;
  });

/** Texts that should match, with a length in the given range. None when the library cannot read the pattern. */
export function* textsFor(pattern: string, least: number, most: number): Generator<string> {
  try {
    const writer = new Writer(withoutProperties(pattern));
    writer.defaultRange.add(0xa0, 0xd7ff);
    for (; writer.variation < 8; writer.variation += 1) {
      const text = fitted(writer, least, most, pattern);
      if (text !== undefined) yield text;
    }
  } catch {
    // The caller has other texts to offer, and claims nothing for them.
  }
}

function fitted(writer: Writer, least: number, most: number, pattern: string): string | undefined {
  let padded: string | undefined;
  const spread = [4, 3, 2, 1].map((parts) => Math.ceil(least / parts));
  // Repeats inside repeats multiply.
  const nested = [-1, 0].map((less) => Math.ceil(Math.sqrt(least)) + less);
  for (const repeats of new Set([3, 1, 0, 2, ...nested, ...spread, least - 1, least - 2, least - 3])) {
    writer.repeats = repeats;
    const text = writer.gen();
    if (text.length > most) continue;
    if (text.length >= least) return text;
    if (!pattern.endsWith("$")) padded ??= text.padEnd(least, "x");
    else if (!pattern.startsWith("^")) padded ??= text.padStart(least, "x");
  }
  return padded;
}

import { cached } from "../cached.ts";
import type { Json } from "../json/value.ts";
import type { Test } from "./exact-keywords.ts";

type Question = [test: Test, value: Json];

/** Below this many references, answers are kept. Recursive unions then cost linear time, and flat rows pay nothing. */
const REMEMBER_FROM = 4;
/** A descent that gets twice this deep is given up, and its lower half is answered first, on an empty stack. */
const HALF_STACK = 150;

const GIVE_UP = Symbol("give up");

/** Follows references through one value, in linear time and within a worker's small call stack. */
export class Descent {
  readonly #answers = new Map<Test, Map<Json, boolean>>();
  #depth = 0;
  #halfway: Question | undefined;

  follow(test: Test, value: Json): boolean {
    return this.#depth === 0 ? this.#start(test, value) : this.#step(test, value);
  }

  #start(test: Test, value: Json): boolean {
    try {
      this.#depth = 1;
      return test(value);
    } catch (error) {
      if (error !== GIVE_UP) throw error;
      return this.#inHalves([test, value]);
    } finally {
      this.#depth = 0;
    }
  }

  #step(test: Test, value: Json): boolean {
    const depth = this.#depth;
    const isKept = depth >= HALF_STACK || (depth >= REMEMBER_FROM && typeof value === "object");
    const known = isKept ? cached(this.#answers, test, () => new Map()) : undefined;
    let answer = known?.get(value);
    if (answer !== undefined) return answer;
    if (depth === HALF_STACK) this.#halfway = [test, value];
    if (depth === 2 * HALF_STACK) throw GIVE_UP;
    this.#depth = depth + 1;
    answer = test(value);
    this.#depth = depth;
    known?.set(value, answer);
    return answer;
  }

  #inHalves(first: Question): boolean {
    const open = [first, this.#halfway as Question];
    for (;;) {
      const [test, value] = open.at(-1) as Question;
      try {
        this.#depth = open.length === 1 ? 1 : REMEMBER_FROM;
        const answer = test(value);
        if (open.pop() === first) return answer;
        cached(this.#answers, test, () => new Map()).set(value, answer);
      } catch (error) {
        if (error !== GIVE_UP) throw error;
        const next = this.#halfway as Question;
        if (open.some(([asked, about]) => asked === next[0] && about === next[1]))
          throw new RangeError("The schema never ends.");
        open.push(next);
      } finally {
        this.#depth = 0;
      }
    }
  }
}

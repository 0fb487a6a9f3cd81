import { cached } from "../cached.ts";
import { childPointer, pointerKeys } from "../json/pointer.ts";
import type { Fault } from "../verdict/model.ts";

/** The count of a node with more faulty children than this is kept. */
const FEW = 8;

/** The pointer of a place's parent, and its own key. */
export function splitLast(pointer: string): [parent: string, key: string] {
  const cut = pointer.lastIndexOf("/");
  const key = pointer.slice(cut + 1);
  return [pointer.slice(0, cut), key.includes("~") ? (pointerKeys(`/${key}`)[0] ?? "") : key];
}

/** Finds the faults at a place and beneath it. It is built in time linear in the number of places. */
export class FaultIndex {
  readonly #at = new Map<string, number[]>();
  readonly #beneath = new Map<string, string[]>();
  readonly #counts = new Map<string, number>();
  readonly faults: Fault[];

  constructor(faults: Fault[]) {
    this.faults = faults;
    for (const [index, { finding, pointers }] of faults.entries()) {
      // Most places have one finding, and so can share one list.
      const alone = [index];
      for (const pointer of pointers) {
        const others = this.#at.get(pointer);
        const isNew = !(others && this.#isSerious(pointer)) && !this.#beneath.has(pointer);
        this.#at.set(pointer, others ? [...others, index] : alone);
        if (isNew && finding.severity !== "info") this.#link(pointer);
      }
    }
  }

  /** Joins a place to its ancestors, up to the first that is joined already. */
  #link(place: string): void {
    for (let pointer = place; pointer !== ""; ) {
      const [parent, key] = splitLast(pointer);
      const siblings = this.#beneath.get(parent);
      if (siblings) siblings.push(key);
      else this.#beneath.set(parent, [key]);
      if (siblings || this.#isSerious(parent)) return;
      pointer = parent;
    }
  }

  /** An `info` finding is marked, but is no fault to lead the user to. */
  #isSerious(pointer: string): boolean {
    return this.#at.get(pointer)?.some((index) => this.faults[index]?.finding.severity !== "info") ?? false;
  }

  /** Indexes into `faults`. */
  at(pointer: string): number[] {
    return this.#at.get(pointer) ?? [];
  }

  leadsToFault(pointer: string): boolean {
    return this.#isSerious(pointer) || this.#beneath.has(pointer);
  }

  /** The keys of the children that are, or hold, an error or a warning. A missing property is among them. */
  keysBeneath(pointer: string): string[] {
    return this.#beneath.get(pointer) ?? [];
  }

  /** How many places at or beneath this one have an error or a warning. */
  count(pointer: string): number {
    return (this.#isSerious(pointer) ? 1 : 0) + this.countBeneath(pointer);
  }

  countBeneath(pointer: string): number {
    const keys = this.keysBeneath(pointer);
    const sum = () => keys.reduce((total, key) => total + this.count(childPointer(pointer, key)), 0);
    return keys.length > FEW ? cached(this.#counts, pointer, sum) : sum();
  }
}

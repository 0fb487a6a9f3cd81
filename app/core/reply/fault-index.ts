import { childPointer, pointerKeys } from "../json/pointer.ts";
import type { Fault } from "../verdict/model.ts";

/** Finds the faults at a place and beneath it. It is built in time linear in the number of places. */
export class FaultIndex {
  readonly #at = new Map<string, number[]>();
  readonly #beneath = new Map<string, string[]>();
  readonly #counts = new Map<string, number>();
  /** Places with an error or a warning. An `info` finding is marked, but is no fault to lead the user to. */
  readonly #serious = new Set<string>();
  readonly faults: Fault[];

  constructor(faults: Fault[]) {
    this.faults = faults;
    for (const [index, { finding, pointers }] of faults.entries()) {
      // Most places have one finding, and so can share one list.
      const alone = [index];
      for (const pointer of pointers) {
        const others = this.#at.get(pointer);
        this.#at.set(pointer, others ? [...others, index] : alone);
        if (finding.severity !== "info") this.#addSerious(pointer);
      }
    }
  }

  #addSerious(place: string): void {
    let known = this.leadsToFault(place);
    this.#serious.add(place);
    for (let pointer = place; !known && pointer !== ""; ) {
      const cut = pointer.lastIndexOf("/");
      const parent = pointer.slice(0, cut);
      const key = pointerKeys(pointer.slice(cut))[0] ?? "";
      known = this.leadsToFault(parent);
      const keys = this.#beneath.get(parent);
      if (keys) keys.push(key);
      else this.#beneath.set(parent, [key]);
      pointer = parent;
    }
  }

  /** Indexes into `faults`. */
  at(pointer: string): number[] {
    return this.#at.get(pointer) ?? [];
  }

  leadsToFault(pointer: string): boolean {
    return this.#serious.has(pointer) || this.#beneath.has(pointer);
  }

  /** The keys of the children that are, or hold, an error or a warning. A missing property is among them. */
  keysBeneath(pointer: string): string[] {
    return this.#beneath.get(pointer) ?? [];
  }

  /** How many places at or beneath this one have an error or a warning. */
  count(pointer: string): number {
    const own = this.#serious.has(pointer) ? 1 : 0;
    const keys = this.keysBeneath(pointer);
    if (keys.length === 0) return own;
    const count =
      this.#counts.get(pointer) ?? keys.reduce((sum, key) => sum + this.count(childPointer(pointer, key)), own);
    if (keys.length > 8) this.#counts.set(pointer, count);
    return count;
  }
}

import type { Finding } from "../model.ts";
import type { Fault } from "./model.ts";

const POINTERS_IN_A_FINDING = 100;

/** Of all the faults of one value together. Past it, a fault's places are counted and no longer kept. */
export const MOST_PLACES = 500_000;

/** The first places of one fault, and the number of them all. */
export class Places {
  readonly pointers: string[] = [];
  count = 0;
  readonly #room: { left: number };

  /** Faults of one value share their room. */
  constructor(room = { left: MOST_PLACES }) {
    this.#room = room;
  }

  /** The pointer is asked for only if it is kept. */
  add(pointer: () => string): void {
    this.count += 1;
    if (this.#room.left-- > 0 || this.count <= POINTERS_IN_A_FINDING) this.pointers.push(pointer());
  }
}

/** A fault at the given places of the checked value, or at none. */
export function faultOf(finding: Finding, places: string[] | Places = []): Fault {
  const { pointers, count } = Array.isArray(places) ? { pointers: places, count: places.length } : places;
  const where = count > 0 && { dataPointers: pointers.slice(0, POINTERS_IN_A_FINDING), count };
  return { finding: { ...finding, ...where }, pointers };
}

export const isError = ({ finding }: Fault): boolean => finding.severity === "error";

export type Words = Pick<Finding, "message" | "hint">;

/** Kept apart, so that a fault stays plain data. */
const tellers = new WeakMap<Finding, (pointer: string) => Words | undefined>();

/** A finding speaks of its first place. `tell` gives the words for any other. */
export function retellable(fault: Fault, tell: (pointer: string) => Words | undefined): Fault {
  tellers.set(fault.finding, tell);
  return fault;
}

export const wordsAt = (finding: Finding, pointer: string): Words | undefined =>
  pointer === finding.dataPointers?.[0] ? undefined : tellers.get(finding)?.(pointer);

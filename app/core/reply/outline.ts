// Which nodes of a reply are visible. Long lists are cut into ranges, so the visible ones stay few at any size.
import { cached } from "../cached.ts";
import { childOf, childPointer, pointerKeys } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import type { FaultIndex } from "./fault-index.ts";

const RANGE = 1000;
/** Nodes with faults inside open by themselves until there are this many rows. */
const MOST_UNFOLDED = 20_000;
/** The rows that are opened at first where no fault leads. */
const FIRST_ROWS = 60;

type Range = [from: number, to: number];
type RangeFacts = { first: string; last: string; faults: number };

export type Node = {
  key: string;
  pointer: string;
  name: string;
  /** Unset for a missing property. A range has its owner's value and pointer. */
  value: Json | undefined;
  range?: Range;
  parent?: Node;
  depth: number;
  index: number;
  expanded?: boolean;
};

/** An array is listed by its length, so that no list of its indexes is ever built. */
type Keys = string[] | number;

const lengthOf = (keys: Keys) => (typeof keys === "number" ? keys : keys.length);
const keyAt = (keys: Keys, position: number) => (typeof keys === "number" ? String(position) : (keys[position] ?? ""));
/** `~[` is no escape, so no pointer can look like this. */
const rangeKey = (pointer: string, [from, to]: Range) => `${pointer}~[${from},${to}]`;

function rangesOf([from, to]: Range): Range[] {
  if (to - from <= RANGE) return [];
  let step = RANGE;
  while (step * RANGE < to - from) step *= RANGE;
  const count = Math.ceil((to - from) / step);
  return Array.from({ length: count }, (_, index) => [from + index * step, Math.min(to, from + (index + 1) * step)]);
}

export type OutlineOptions = {
  faultsOnly: boolean;
  /** The properties that the schema declares for an object, in order. */
  declared(pointer: string): string[];
};

export class ReplyRows {
  readonly #root: Json;
  readonly #faults: FaultIndex;
  readonly #options: OutlineOptions;
  readonly #open = new Map<string, boolean>();
  readonly #longLists = new Map<string, Keys>();
  readonly #ranges = new Map<string, RangeFacts>();
  #nodes: Node[] | undefined;

  constructor(root: Json, faults: FaultIndex, options: OutlineOptions) {
    this.#root = root;
    this.#faults = faults;
    this.#options = options;
    this.#openFirstRows();
  }

  get nodes(): Node[] {
    if (!this.#nodes) {
      this.#nodes = [];
      this.#list({ key: "", pointer: "", name: "", value: this.#root, depth: 0, index: 0 }, this.#nodes);
    }
    return this.#nodes;
  }

  setOpen(key: string, open: boolean): void {
    this.#open.set(key, open);
    this.#nodes = undefined;
  }

  /** Opens the way to a place, and gives the pointer of its node or of the nearest one above. */
  openTo(place: string): string {
    let pointer = "";
    let value: Json | undefined = this.#root;
    for (const key of pointerKeys(place)) {
      const keys = this.#keysOf(value, pointer);
      const position = typeof keys === "number" ? Number(key) : keys.indexOf(key);
      if (!(position >= 0 && position < lengthOf(keys))) break;
      this.setOpen(pointer, true);
      const holds = ([from, to]: Range) => from <= position && position < to;
      for (let range = rangesOf([0, lengthOf(keys)]).find(holds); range; range = rangesOf(range).find(holds)) {
        this.setOpen(rangeKey(pointer, range), true);
      }
      pointer = childPointer(pointer, key);
      value = childOf(value, key);
    }
    return pointer;
  }

  /** A range's first and last key, and how many places in it have an error or a warning. */
  describeRange({ key, value, pointer, range: [from, to] = [0, 0] }: Node): RangeFacts {
    return cached(this.#ranges, key, () => {
      const keys = this.#keysOf(value, pointer);
      const hasFaults = this.#faults.keysBeneath(pointer).length > 0;
      let faults = 0;
      for (let position = from; hasFaults && position < to; position += 1) {
        faults += this.#faults.count(childPointer(pointer, keyAt(keys, position)));
      }
      return { first: keyAt(keys, from), last: keyAt(keys, to - 1), faults };
    });
  }

  #list(node: Node, nodes: Node[]): void {
    nodes.push(node);
    const { value, pointer } = node;
    const leadsOn = this.#faults.keysBeneath(pointer).length > 0;
    const keys = this.#keysOf(value, pointer);
    if (lengthOf(keys) === 0) return;
    node.expanded = this.#open.get(node.key) ?? (!node.range && leadsOn && nodes.length < MOST_UNFOLDED);
    if (!node.expanded) return;

    const [from, to] = node.range ?? [0, lengthOf(keys)];
    const shared = { parent: node, depth: node.depth + 1 };
    const ranges = rangesOf([from, to]);
    for (const range of ranges) {
      this.#list(
        { ...shared, key: rangeKey(pointer, range), pointer, name: "", value, range, index: nodes.length },
        nodes,
      );
    }
    for (let position = from; position < to && ranges.length === 0; position += 1) {
      const name = keyAt(keys, position);
      const key = childPointer(pointer, name);
      this.#list({ ...shared, key, pointer: key, name, value: childOf(value, name), index: nodes.length }, nodes);
    }
  }

  #keysOf(value: Json | undefined, pointer: string): Keys {
    if (!isObject(value) && !Array.isArray(value)) return 0;
    const known = this.#longLists.get(pointer);
    if (known !== undefined) return known;
    const faulty = this.#faults.keysBeneath(pointer);
    let keys: Keys;
    if (isObject(value)) keys = this.#propertiesOf(value, pointer, faulty);
    else if (!this.#options.faultsOnly) keys = value.length;
    else keys = faulty.toSorted((a, b) => Number(a) - Number(b));
    if (lengthOf(keys) > RANGE) this.#longLists.set(pointer, keys);
    return keys;
  }

  /** The reply's own order, with each missing property after the one that the schema declares before it. */
  #propertiesOf(object: JsonObject, pointer: string, faulty: string[]): string[] {
    const keys = Object.keys(object);
    const missing = faulty.filter((key) => !Object.hasOwn(object, key));
    const declared = missing.length > 0 ? this.#options.declared(pointer) : [];
    for (const key of missing) {
      const rank = declared.indexOf(key);
      const before = declared.slice(0, Math.max(rank, 0)).findLast((other) => keys.includes(other));
      keys.splice(rank < 0 ? keys.length : before === undefined ? 0 : keys.indexOf(before) + 1, 0, key);
    }
    if (!this.#options.faultsOnly) return keys;
    const wanted = new Set(faulty);
    return keys.filter((key) => wanted.has(key));
  }

  /** Breadth first, so that a small reply is wholly open and a large one shows its shape and its first item. */
  #openFirstRows(): void {
    let room = FIRST_ROWS;
    const queue: [Json | undefined, string][] = [[this.#root, ""]];
    for (const [value, pointer] of queue) {
      const keys = this.#keysOf(value, pointer);
      const length = lengthOf(keys);
      if (length === 0 || room <= 0) continue;
      this.openTo(childPointer(pointer, keyAt(keys, 0)));
      // The rest of a long list lies below the fold, so it takes no room from its first item.
      const shown = length > FIRST_ROWS / 3 && Array.isArray(value) ? 1 : Math.min(length, FIRST_ROWS);
      room -= shown;
      for (let position = 0; position < shown; position += 1) {
        queue.push([childOf(value, keyAt(keys, position)), childPointer(pointer, keyAt(keys, position))]);
      }
    }
  }
}

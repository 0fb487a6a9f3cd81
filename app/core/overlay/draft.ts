import { childOf, type Path } from "../json/pointer.ts";
import { asObject, type Json, type JsonObject, setOwn } from "../json/value.ts";

/** A changed copy of a value. It shares with the original all that did not change, and never alters that. */
export class Draft {
  root: Json;
  #copies = new WeakSet<object>();

  constructor(root: Json) {
    this.root = root;
  }

  get(path: Path): Json | undefined {
    return path.reduce<Json | undefined>((parent, key) => childOf(parent, String(key)), this.root);
  }

  /** `undefined` removes the member. Its parent must exist. */
  set(path: Path, value: Json | undefined): void {
    const last = path.at(-1);
    if (last === undefined) {
      this.root = value ?? null;
      return;
    }
    let parent = this.#own(this.root);
    this.root = parent;
    for (const key of path.slice(0, -1)) {
      const child = this.#own(childOf(parent, String(key)));
      setOwn(parent as JsonObject, String(key), child);
      parent = child;
    }
    if (value !== undefined) setOwn(parent as JsonObject, String(last), value);
    else if (Array.isArray(parent)) parent.splice(Number(last), 1);
    else delete parent[last];
  }

  /** Keeps the values that have been read so far from changing with later edits. */
  seal(): void {
    this.#copies = new WeakSet();
  }

  #own(value: Json | undefined): JsonObject | Json[] {
    if (this.#copies.has(value as object)) return value as JsonObject;
    const copy = Array.isArray(value) ? [...value] : { ...asObject(value) };
    this.#copies.add(copy);
    return copy;
  }
}

// Most of a release is untouched. Reading it as it was written spares converting it, which is most of the work.
import { cached } from "../cached.ts";
import { equalJson } from "../json/equal.ts";
import { isObject, type Json, own } from "../json/value.ts";
import type { Place } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { BREAKS, type Check, DIFFERENT, FITS, Solver } from "./solver.ts";
import { isSameWording } from "./texts.ts";

/** With one of these, a schema's meaning depends on more than its text and its references. */
const CONTEXTUAL = new Set(["$id", "$schema", "$dynamicRef", "$recursiveRef"]);
const DATA = new Set(["const", "enum", "default", "mapping"]);
const DEEPEST = 200;
const NONE: Place[] = [];

/** Whether two values are equal but for the spelling of descriptions. `references` gets each `$ref` on the way. */
export function areAlike(a: unknown, b: unknown, references?: string[], isData = false, depth = 0): boolean {
  if (typeof a !== "object") return a === b || equalJson(a as Json, b as Json);
  if (depth > DEEPEST) return false;
  if (Array.isArray(a)) {
    if (!Array.isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) {
      if (!areAlike(a[index], b[index], references, isData, depth + 1)) return false;
    }
    return true;
  }
  if (!isObject(a) || !isObject(b)) return equalJson(a as Json, b as Json);
  const keys = Object.keys(b);
  let count = 0;
  for (const key in a) {
    const ours = a[key];
    const theirs = keys[count++] === key ? b[key] : own(b, key);
    if (key[0] === "$" && CONTEXTUAL.has(key)) return false;
    if (ours === theirs && typeof ours !== "object") continue;
    const isProse = key === "description" && !isData && typeof ours === "string" && typeof theirs === "string";
    if (
      isProse ? !isSameWording(ours, theirs) : !areAlike(ours, theirs, references, isData || DATA.has(key), depth + 1)
    )
      return false;
  }
  if (typeof a.$ref === "string") references?.push(a.$ref);
  // Without a union beside it, a discriminator chooses among the schemas that take this one in.
  return count === keys.length && (a.discriminator === undefined || (a.oneOf ?? a.anyOf) !== undefined);
}

/** Two descriptions, compared place by place as they are written. */
export class Written {
  readonly #before: Source;
  readonly #after: Source;
  readonly #solver = new Solver();
  readonly #targets = new Map<Place, Place[] | null>();

  constructor(before: Source, after: Source) {
    this.#before = before;
    this.#after = after;
  }

  /** Whether the schema at a place is alike in both, whatever stands where its references lead. */
  isAlikeItself = (place: Place): boolean => this.#targetsIn(place) !== null;

  /** Whether it is alike with all that it refers to. */
  isAlike = (place: Place): boolean =>
    this.#targetsIn(place)?.every((target) => this.#solver.solve(this.#ask(target)) === FITS) ?? false;

  #ask(place: Place): Check {
    return this.#solver.ask(place, (check) => {
      const targets = this.#targetsIn(place);
      if (!targets) this.#solver.lose(check, BREAKS, DIFFERENT);
      for (const target of new Set(targets)) this.#solver.link(check, { check: this.#ask(target) });
    });
  }

  /** Where the schema's references lead, or null if the schema or one of those places differs. */
  #targetsIn(place: Place): Place[] | null {
    return cached(this.#targets, place, () => this.#read(place) ?? null);
  }

  #read(place: Place): Place[] | undefined {
    const [ours, theirs] = [this.#before.libraryAt(place).registry, this.#after.libraryAt(place).registry];
    const [here, there] = [ours.around(place), theirs.around(place)];
    if (!here || !there || here.draft !== there.draft || here.declared !== there.declared) return undefined;
    const references: string[] = [];
    const old = ours.valueAt(place);
    if (old === undefined || !areAlike(old, theirs.valueAt(place), references)) return undefined;
    if (references.length === 0) return NONE;
    const targets: Place[] = [];
    for (const reference of references) {
      const target = ours.resolve(reference, here)?.at;
      if (target !== theirs.resolve(reference, there)?.at) return undefined;
      if (target !== undefined) targets.push(target);
    }
    return targets;
  }
}

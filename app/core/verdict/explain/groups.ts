import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { typeOf } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { diagnose } from "../causes/diagnose.ts";
import { MOST_PLACES, Places } from "../fault.ts";
import type { Matcher } from "../matcher.ts";
import type { Failure } from "./failure.ts";

/** Failures with one cause. The first speaks for them all. */
export type Group = { first: Failure; places: Places; names: Set<string>; diagnosis?: ReturnType<typeof diagnose> };

/** Failures of one keyword of one schema. `last` is where the latest went: nowhere, if its place was blamed already. */
type Kind = { group?: Group; last?: Group | null };

/** Causes that explain several missing fields of an object at once. */
const SHARED_CAUSES = new Set(["naming", "extra-wrapper", "other-value", "error-as-success", "omitted-zero"]);

const MOST_GROUPS = 1000;
const MOST_DIAGNOSED = 200;
const MOST_NAMES = 10_000;
const MOST_WAITING = 20_000;

/** A value of the wrong type is the fault of the field that refers to a definition, since its other users may be right. */
export const userOf = ({ kind, spot: { outer } }: Failure) =>
  kind === "type" && typeof outer === "object" && outer.$at !== undefined ? outer : undefined;

function kindOf(failure: Failure): string {
  if (failure.kind === "missing") return `missing ${failure.name}`;
  return failure.kind === "type" ? typeOf(failure.spot.value) : `${failure.kind} ${failure.keyword}`;
}

const noKinds = () => new Map<string, Kind>();
const newKind = (): Kind => ({});

/** Sorts failures by cause as they come, in memory that does not grow with their number. */
export class Groups {
  /** The failures that came once there were too many causes to list. */
  readonly unlisted = new Places({ left: 0 });
  readonly #matcher: Matcher;
  readonly #groups: Group[] = [];
  readonly #room = { left: MOST_PLACES };
  readonly #kinds = new Map<SchemaObject, Map<string, Kind>>();
  readonly #byCause = new Map<SchemaObject, Map<string, Group>>();
  /** Extra fields that a missing field's cause accounts for, such as the misspelling of its name. */
  readonly #explained = new Map<string, Group>();
  /** Several keywords or `allOf` parts may refuse one value. It is still one fault. */
  readonly #blamed = new Set<string>();
  #latest: string | undefined;
  /** Extra fields wait for the missing ones that may explain them. */
  #waiting: Failure[] = [];

  constructor(matcher: Matcher) {
    this.#matcher = matcher;
  }

  add(failure: Failure): void {
    if (failure.kind !== "extra") this.#sort(failure);
    else if (this.#waiting.push(failure) === MOST_WAITING) this.finish();
  }

  finish(): Group[] {
    for (const failure of this.#waiting) this.#sort(failure);
    this.#waiting = [];
    return this.#groups;
  }

  #sort(failure: Failure): void {
    const { pointer } = failure;
    const kind = cached(cached(this.#kinds, userOf(failure) ?? failure.schema, noKinds), kindOf(failure), newKind);
    const remembers = this.#blamed.size < MOST_PLACES;
    // Once places are no longer remembered, a failure goes where the last of its kind went.
    const isSettled = !remembers && kind.last !== undefined;
    const isRepeat = isSettled ? kind.last === null : pointer === this.#latest || this.#blamed.has(pointer);
    this.#latest = pointer;
    if (isRepeat) {
      kind.last = null;
      return;
    }
    if (remembers) this.#blamed.add(pointer);
    const accounted = failure.kind === "extra" ? this.#explained.get(pointer) : undefined;
    if (!accounted && !isSettled) kind.group ??= this.#start(failure);
    const group = isSettled ? kind.last : (accounted ?? kind.group);
    kind.last = group;
    (group?.places ?? this.unlisted).add(() => pointer);
    if (!group) return;
    if ("name" in failure && group === kind.group && group.names.size < MOST_NAMES)
      group.names.add(String(failure.name));
    if (!remembers) return;
    for (const key of group.diagnosis?.explains ?? [])
      this.#explained.set(childPointer(failure.spot.pointer, key), group);
  }

  #start(first: Failure): Group | undefined {
    const { length } = this.#groups;
    if (length === MOST_GROUPS) return undefined;
    const diagnosis = length < MOST_DIAGNOSED ? diagnose(first, this.#matcher) : undefined;
    const start = () => {
      const group: Group = { first, places: new Places(this.#room), names: new Set(), diagnosis };
      this.#groups.push(group);
      return group;
    };
    if (first.kind !== "missing" || !diagnosis || !SHARED_CAUSES.has(diagnosis.id)) return start();
    return cached(
      cached(this.#byCause, first.schema, () => new Map()),
      diagnosis.id,
      start,
    );
  }
}

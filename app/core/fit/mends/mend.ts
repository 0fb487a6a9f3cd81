import type { JsonObject } from "../../json/value.ts";
import type { Place } from "../../model.ts";
import type { Seen } from "../samples.ts";

/** The smallest change for one cause. It learns from each value that shows the cause. */
export type Mend = {
  /** Whether the change is now another. A relapse is a value that is refused with the change made. */
  take(seen: Seen, isRelapse: boolean): boolean;
  /** What stands at the place after the change. It never alters what it is given. */
  apply(written: JsonObject, at: Place): JsonObject;
  /** `label` names the place: `Issue.assignee`. */
  message(label: string): string;
  contradicts?(): boolean;
};

/** Where a fault is to be mended, and how. Faults with one `kind` and `at` have one cause. */
export type Remedy = {
  kind: string;
  at: Place;
  /** Of several changes at one place, those that wrap the schema come last. */
  order?: number;
  /** `at` lies in a response that other operations share, so this operation first gets a copy of it. */
  copy?: { at: Place; of: JsonObject };
  /** The schemas that values may now get round, so that a change inside them may no longer be needed. */
  bypasses?(): Place[];
  /** It is this place's alone, however many others are written the same. */
  isOwn?: boolean;
  start(): Mend;
};

/** A mend that is the same whatever the values are. */
export const fixedMend = (apply: Mend["apply"], message: Mend["message"]): Mend => ({
  take: () => false,
  apply,
  message,
});

import type { Place } from "../model.ts";

/** Whether a place is another, or lies inside it. */
export const isWithin = (inner: Place | undefined, outer: Place | undefined): boolean =>
  inner !== undefined && outer !== undefined && (inner === outer || inner.startsWith(`${outer}/`));

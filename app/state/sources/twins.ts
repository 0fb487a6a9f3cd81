// Opens a source that may have the command or URL of another, without taking that one's place.
import { nameOf, sourceIdOf } from "../../core/wire/identity.ts";
import type { SourceOrigin, SourceRequest } from "../../core/wire/origin.ts";
import { differInValues, type Entered } from "../../core/wire/twins.ts";
import { collection } from "../store/store.ts";
import { requestSource } from "./open.ts";
import { findSource } from "./sources.ts";

/** By a plain id, the label that had it first. So each twin finds its own work, whichever is started first. */
const firstLabels = collection<string>("source-labels", 1, (label) => typeof label === "string");

const enteredOf = (origin: SourceOrigin): Entered =>
  "program" in origin ? origin.program : "url" in origin ? origin : {};

async function placed(origin: SourceOrigin): Promise<SourceOrigin> {
  const plainId = sourceIdOf(origin);
  const first = origin.label && (await firstLabels.get(plainId));
  if (origin.label && !first) await firstLabels.put(plainId, origin.label);
  let next = first && first !== origin.label ? { ...origin, isTwin: true } : origin;
  for (let count = 2; ; count++) {
    const listed = findSource(sourceIdOf(next));
    if (!listed) return next;
    // Trying again after a failure is no second source.
    if (listed.status === "failed" || !differInValues(enteredOf(listed.origin), enteredOf(origin)))
      return { ...next, label: next.label ?? listed.origin.label };
    next = { ...origin, label: `${nameOf(origin)} ${count}`, isTwin: true };
  }
}

/** As `requestSource`, for a source that the user adds. Call it only on a click. */
export const requestNewSource = async (request: SourceRequest): Promise<string> =>
  requestSource(request.demo || !("program" in request || "url" in request) ? request : await placed(request));

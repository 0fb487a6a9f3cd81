import { Judge, SOURCE_JOB_MS } from "../judge/worker.ts";

const judge = new Judge();

export const compareWork = judge.group("compare", SOURCE_JOB_MS);

/** Ends the worker, with all that it holds. The next call starts another. */
export const stopComparing = (): void => judge.stop("Cancelled.");

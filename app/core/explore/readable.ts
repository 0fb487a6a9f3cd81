import { Problem } from "../problem.ts";

/** A schema past a limit says so when it is opened, and must not take an index from all the others. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError || error instanceof Problem) return undefined;
    throw error;
  }
}

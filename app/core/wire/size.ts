import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";

/** Refuses a description by its size alone, before more of it is read. */
export function checkSize(name: string, bytes: number): void {
  if (bytes > LIMITS.bytes) throw new Problem(`${name} is larger than the limit of ${LIMITS.bytes / 2 ** 20} MB.`);
}

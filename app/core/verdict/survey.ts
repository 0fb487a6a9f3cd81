import { compareNumbers, isInteger } from "../json/number.ts";
import { childPointer, type Path } from "../json/pointer.ts";
import { ExactNumber, type Json, keysOf } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { faultOf } from "./fault.ts";
import type { Fault } from "./model.ts";

/** What is notable in a value whatever its schema. Throws a `Problem` if it is nested past the limit. */
export function survey(root: Json): { hasExact: boolean; faults: Fault[] } {
  const path: Path = [];
  const rounded: string[] = [];
  let hasExact = false;
  let example: ExactNumber | undefined;

  const visit = (value: Json) => {
    if (value instanceof ExactNumber) {
      hasExact = true;
      const double = value.toJSON();
      if (!isInteger(value) || (Number.isFinite(double) && compareNumbers(double, value) === 0)) return;
      example ??= value;
      rounded.push(childPointer("", ...path));
      return;
    }
    if (path.length > LIMITS.depth)
      throw new Problem(`The reply is nested over ${LIMITS.depth} deep, which is the limit.`);
    const children = value as Record<string, Json>;
    for (const key of keysOf(value)) {
      const child = children[key];
      if (typeof child !== "object" || child === null) continue;
      path.push(key);
      visit(child);
      path.pop();
    }
  };
  if (typeof root === "object" && root !== null) visit(root);

  if (!example) return { hasExact, faults: [] };
  const message = `JavaScript clients will read the integer ${String(example).slice(0, 60)} as ${example.toJSON()}.`;
  const hint = "A double is exact only up to 9007199254740991. Send larger integers as strings.";
  return { hasExact, faults: [faultOf({ rule: "unsafe-integer", severity: "warning", message, hint }, rounded)] };
}

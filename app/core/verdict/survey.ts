import { compareNumbers, isInteger } from "../json/number.ts";
import { childPointer, type Path, valueAt } from "../json/pointer.ts";
import { ExactNumber, type Json, type JsonObject } from "../json/value.ts";
import { LIMITS } from "../limits.ts";
import { Problem } from "../problem.ts";
import { faultOf, Places, retellable } from "./fault.ts";
import type { Fault } from "./model.ts";

/** Whether it holds no exact number and stays within `room` levels. Most values do, and keeping no path halves the walk. */
function isOrdinary(value: Json | undefined, room: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  if (room < 0 || value instanceof ExactNumber) return false;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index += 1) if (!isOrdinary(value[index], room - 1)) return false;
  } else for (const key in value) if (!isOrdinary(value[key], room - 1)) return false;
  return true;
}

const ordinary = new WeakSet<object>();

/** Spares a second walk of a large reply, which would stand between its verdict and its first rows. */
export const wasFoundOrdinary = (value: Json): boolean => ordinary.has(value as object);

/** What is notable in a value whatever its schema. Throws a `Problem` if it is nested past the limit. */
export function survey(root: Json): { hasExact: boolean; faults: Fault[] } {
  if (isOrdinary(root, LIMITS.depth)) {
    if (typeof root === "object" && root !== null) ordinary.add(root);
    return { hasExact: false, faults: [] };
  }
  const path: Path = [];
  const rounded = new Places();
  let hasExact = false;

  const visit = (value: Json) => {
    if (value instanceof ExactNumber) {
      hasExact = true;
      const double = value.toJSON();
      if (!isInteger(value) || (Number.isFinite(double) && compareNumbers(double, value) === 0)) return;
      rounded.add(() => childPointer("", ...path));
      return;
    }
    if (path.length > LIMITS.depth)
      throw new Problem(`The reply is nested over ${LIMITS.depth} deep, which is the limit.`);
    if (Array.isArray(value)) for (let index = 0; index < value.length; index += 1) enter(value[index], index);
    else for (const key in value as JsonObject) enter((value as JsonObject)[key], key);
  };
  const enter = (child: Json | undefined, key: string | number) => {
    if (typeof child !== "object" || child === null) return;
    path.push(key);
    visit(child);
    path.pop();
  };
  if (typeof root === "object" && root !== null) visit(root);

  const [first] = rounded.pointers;
  if (first === undefined) return { hasExact, faults: [] };
  const tell = (pointer: string) => {
    const digits = String(valueAt(root, pointer));
    return {
      message: `JavaScript clients will read the integer ${digits.slice(0, 60)} as ${Number(digits)}.`,
      hint: "A double is exact only up to 9007199254740991. Send larger integers as strings.",
    };
  };
  const fault = faultOf({ rule: "unsafe-integer", severity: "warning", ...tell(first) }, rounded);
  return { hasExact, faults: [retellable(fault, tell)] };
}

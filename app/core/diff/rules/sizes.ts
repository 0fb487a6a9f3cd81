import type { Question } from "../comparer.ts";
import type { Size } from "../sets/range.ts";
import { BREAKS, type Grade } from "../solver.ts";

/** `grades` are those of a raised minimum and a lowered maximum. */
export function compareSizes(
  from: Size,
  to: Size,
  of: "Length" | "Items" | "Properties",
  question: Question,
  grades: [Grade, Grade] = [BREAKS, BREAKS],
): void {
  const shown = (bound: number) => (bound === Infinity ? undefined : String(bound));
  if (to.least > from.least) {
    question.loseSetting(grades[0], "bound-changed", `min${of}`, shown(from.least || Infinity), shown(to.least), {
      shows: { [`max${of}`]: to.least - 1 },
    });
  }
  if (to.most < from.most)
    question.loseSetting(grades[1], "bound-changed", `max${of}`, shown(from.most), shown(to.most), {
      shows: { [`min${of}`]: to.most + 1 },
    });
}

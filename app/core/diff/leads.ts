import type { Severity } from "../model.ts";
import type { Change, Lead } from "./comparison.ts";
import { BREAKS, FITS, type Grade, gradeOf, type Loss, UNSURE } from "./solver.ts";

/** Both directions of a comparison give one change the same `key`. */
export type FoundChange = Change & { key: string; grade: Grade; field?: string };

export const severityOf = (grade: Grade): Severity =>
  grade === BREAKS ? "error" : grade === UNSURE ? "warning" : "info";

/**
 * The same for one written change that is reached as different schemas: a base in each of its heirs, or a root that
 * also refers to itself. `step` tells apart the arguments of a command, which share one place.
 */
export const writtenKey = ({ key, at, inOld, field, text }: FoundChange, step: string): string =>
  at === undefined ? key : [key.split(" ", 1), at, inOld, field ?? step, text].join("\n");

export const gradeOfLead = ({ check, most }: Lead): Grade => Math.min(check.grade, most) as Grade;

/** What a question found itself, and the questions below it that found something. */
export function follow({ check, most }: Lead): { changes: FoundChange[]; below: (Lead & { step: string })[] } {
  const found = ({ rule, text, at, inOld, field }: Loss, worst: Grade): FoundChange => {
    const grade = Math.min(worst, most) as Grade;
    return {
      rule,
      text,
      at,
      inOld,
      field,
      grade,
      severity: severityOf(grade),
      key: `${check.subject} ${field} ${text}`,
    };
  };
  const changes = check.losses.map((loss) => found(loss, loss.grade));
  const below: (Lead & { step: string })[] = [];
  for (const edge of check.edges) {
    const grade = gradeOf(edge);
    if (grade === FITS) continue;
    const explained = edge.detail && edge.detail.grade === grade ? edge.detail : edge.summary ? undefined : edge.check;
    const limit = Math.min(most, edge.regrade?.(BREAKS) ?? BREAKS) as Grade;
    if (explained) below.push({ check: explained, most: limit, step: edge.step ?? "" });
    else if (edge.summary) changes.push(found(edge.summary, grade));
  }
  return { changes, below };
}

import type { Severity } from "../model.ts";
import type { Change, Lead } from "./comparison.ts";
import { BREAKS, type Edge, FITS, type Grade, gradeOf, type Loss, UNSURE } from "./solver.ts";

/** Both directions of a comparison give one change the same `key`. */
export type FoundChange = Change & { key: string; grade: Grade; field?: string; loss: Loss; edge?: Edge };

type Onward = Lead & { step: string; edge: Edge };

export const severityOf = (grade: Grade): Severity =>
  grade === BREAKS ? "error" : grade === UNSURE ? "warning" : "info";

/**
 * The same for one written change that is reached as different schemas: a base in each of its heirs, or a root that
 * also refers to itself. `step` tells apart the arguments of a command, which share one place.
 */
export const writtenKey = ({ key, at, inOld, field, text }: FoundChange, step: string): string =>
  at === undefined ? key : [key.split(" ", 1), at, inOld, field ?? step, text].join("\n");

export const gradeOfLead = ({ check, most }: Lead): Grade => shown(check.grade, most, check.proven);

/** A doubt that an example has settled is a break. */
function shown(grade: Grade, most: Grade, proven: boolean): Grade {
  const least = Math.min(grade, most) as Grade;
  return proven && least === UNSURE ? BREAKS : least;
}

/** What a question found itself, and the questions below it that found something. */
export function follow({ check, most }: Lead): { changes: FoundChange[]; below: Onward[] } {
  const found = (loss: Loss, worst: Grade, edge?: Edge): FoundChange => {
    const { rule, text, at, inOld, field, texts, proof } = loss;
    const grade = shown(worst, most, proof !== undefined);
    return {
      rule,
      text,
      at,
      inOld,
      field,
      texts,
      proof: grade === BREAKS ? proof : undefined,
      loss,
      edge,
      grade,
      severity: severityOf(grade),
      key: `${check.subject} ${field} ${text}`,
    };
  };
  const changes = check.losses.map((loss) => found(loss, loss.grade));
  const below: Onward[] = [];
  for (const edge of check.edges) {
    const grade = gradeOf(edge);
    if (grade === FITS) continue;
    const explained = edge.detail && edge.detail.grade === grade ? edge.detail : edge.summary ? undefined : edge.check;
    const limit = Math.min(most, edge.regrade?.(BREAKS) ?? BREAKS) as Grade;
    if (explained) below.push({ check: explained, most: limit, step: edge.step ?? "", edge });
    else if (edge.summary) changes.push(found(edge.summary, grade, edge));
  }
  return { changes, below };
}

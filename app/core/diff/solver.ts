import type { Json } from "../json/value.ts";
import type { Place } from "../model.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";
import type { ValueSet, Variant } from "./sets/space.ts";

/** How badly the values of one schema fit another. */
export const FITS = 0;
export const HARMLESS = 1;
export const UNSURE = 2;
export const BREAKS = 3;
export type Grade = typeof FITS | typeof HARMLESS | typeof UNSURE | typeof BREAKS;

/** A whole value of one section, which one version accepts and the other refuses. */
export type Proof = {
  example: Json;
  acceptedBy: "old" | "new";
  toolId?: string;
  label: string;
  byTag?: boolean;
  byFormat?: boolean;
};

export type Texts = { before: string; after: string };

/** A field's key, an item's index, or the keys themselves. */
export type Slot = string | number | typeof KEYS;
export const KEYS = Symbol("keys");

/** One reason why they may not fit. `text` follows the name of the place: "is now required". */
export type Loss = {
  rule: string;
  text: string;
  field?: string;
  at?: Place;
  inOld?: boolean;
  texts?: Texts;
  /** What a value fits when it is lost for this reason. It holds no references. */
  shows?: SchemaObject;
  /** The same, in the terms of the version that refuses the value. */
  caught?: () => Schema;
  /** A warning by rule and not by doubt, which no example makes an error. */
  lenient?: boolean;
  proof?: Proof;
};

export const DIFFERENT: Loss = { rule: "different", text: "differs" };

export type Edge = {
  check: Check;
  /** How the way down is written in a path: `.name`, `[]`. Unset when it stays at the same value. */
  step?: string;
  /** Where a value of `check` stands in ours. */
  slot?: Slot;
  /** The branch of a union that is asked about. */
  branch?: Variant;
  /** Reported in place of what `check` found. */
  summary?: Loss;
  /** Reported in place of `summary`, when it explains the grade. */
  detail?: Check;
  regrade?: (grade: Grade) => Grade;
};

export const gradeOf = ({ check, regrade }: Edge): Grade => regrade?.(check.grade) ?? check.grade;
export const atMost = (most: Grade) => (grade: Grade) => Math.min(grade, most) as Grade;

/** One question. It is as bad as the worst of its losses and edges or, for a choice, the best of its options. */
export class Check {
  grade: Grade = FITS;
  /** The two things compared, the old one first, so that both directions name a change alike. */
  subject = "";
  /** Unset for a question that only joins others. */
  pair: { from: ValueSet | Variant; to: ValueSet | Variant } | undefined;
  /** An example has shown that a doubt here or below is a break. */
  proven = false;
  readonly losses: (Loss & { grade: Grade })[] = [];
  readonly edges: Edge[] = [];
  readonly askers: { check: Check; edge: Edge }[] = [];
  options: { rest: Iterator<Check>; enough: Grade } | undefined;
}

/**
 * Grades a graph of questions that may have cycles. Each starts as fitting and only gets worse, so recursion that
 * shows no fault fits. Work lists stand in for the call stack, which a chain through Stripe's schemas would overflow.
 */
export class Solver {
  readonly #known = new Map<string | number, Check>();
  readonly #work: (() => void)[] = [];

  /** `fill` runs later, and once for each key. */
  ask(key: string | number | undefined, fill: (check: Check) => void): Check {
    const known = key === undefined ? undefined : this.#known.get(key);
    if (known) return known;
    const check = new Check();
    if (key !== undefined) this.#known.set(key, check);
    this.#work.push(() => fill(check));
    return check;
  }

  /** An option is opened only when those before it are worse than `enough`. There must be at least one. */
  choose(options: Iterable<Check>, enough: Grade = FITS): Check {
    return this.ask(undefined, (choice) => {
      choice.options = { rest: options[Symbol.iterator](), enough };
      this.#reconsider(choice);
    });
  }

  lose(check: Check, grade: Grade, loss: Loss): void {
    check.losses.push({ ...loss, grade });
    this.#raise(check, grade);
  }

  link(check: Check, edge: Edge): void {
    check.edges.push(edge);
    edge.check.askers.push({ check, edge });
    this.#raise(check, gradeOf(edge));
  }

  solve(check: Check): Grade {
    for (let next = this.#work.pop(); next; next = this.#work.pop()) next();
    return check.grade;
  }

  #raise(check: Check, grade: Grade): void {
    if (grade <= check.grade) return;
    check.grade = grade;
    if (check.askers.length === 0) return;
    this.#work.push(() => {
      for (const asker of check.askers) {
        if (asker.check.options) this.#reconsider(asker.check);
        else this.#raise(asker.check, gradeOf(asker.edge));
      }
    });
  }

  #reconsider(choice: Check): void {
    let best = choice.edges.reduce<number>((least, edge) => Math.min(least, edge.check.grade), BREAKS);
    while (choice.options && best > choice.options.enough) {
      const next = choice.options.rest.next();
      if (next.done) break;
      const edge = { check: next.value };
      choice.edges.push(edge);
      next.value.askers.push({ check: choice, edge });
      best = Math.min(best, next.value.grade);
    }
    this.#raise(choice, best as Grade);
  }
}

import type { Place } from "../model.ts";
import { compareArrays } from "./rules/arrays.ts";
import { compareLogic } from "./rules/logic.ts";
import { compareNumberRanges } from "./rules/numbers.ts";
import { compareObjects } from "./rules/objects.ts";
import { compareSets } from "./rules/sets.ts";
import { compareStrings } from "./rules/strings.ts";
import { createSameTest, type Sameness } from "./same.ts";
import { annotationOf, type Part } from "./sets/part.ts";
import { type Carrier, Space, type ValueSet, type Variant } from "./sets/space.ts";
import { type Check, type Edge, type Grade, type Loss, type Slot, Solver } from "./solver.ts";

/**
 * Every question is "do the values of `from` fit `to`?". Asked from the old schema, it finds narrowing, and from the
 * new, widening. Both forgive fields that were added. `strict` does not, and is for schemas that are no two versions
 * of one thing, such as different branches of a union.
 */
export type Direction = "from-old" | "from-new" | "strict";

const BY_TYPE: Partial<Record<Variant["type"], (from: Variant, to: Variant, question: Question) => void>> = {
  object: compareObjects,
  array: compareArrays,
  string: compareStrings,
  number: compareNumberRanges,
};

/** Asks each question once, however many tools lead to it. */
export class Comparer {
  readonly space: Space;
  readonly solver = new Solver();
  readonly same = createSameTest();
  /** Starts with the side, within which one written change is one finding. */
  readonly id: string;

  constructor(side: string, absent: Space["absent"], carrier: Carrier) {
    this.id = `${side} ${carrier}`;
    this.space = new Space(absent, carrier);
  }

  sets(from: ValueSet, to: ValueSet, direction: Direction): Check {
    return this.solver.ask(`s${from.id}:${to.id}:${direction}`, (check) => {
      check.pair = { from, to };
      const unchanged = !from.within && !to.within && this.allSame(from.roots, to.roots);
      if (unchanged) return;
      const placeOf = (set: ValueSet) => annotationOf(set.roots, "$at");
      compareSets(from, to, this.#question(check, direction, [`s${from.id}`, `s${to.id}`], [from, to].map(placeOf)));
    });
  }

  variants(from: Variant, to: Variant, direction: Direction): Check {
    return this.solver.ask(`v${from.id}:${to.id}:${direction}`, (check) => {
      check.pair = { from, to };
      if (from === to) return;
      const places = [from, to].map(({ schemas }) => schemas.find((schema) => schema.$at !== undefined)?.$at);
      const question = this.#question(check, direction, [`v${from.id}`, `v${to.id}`], places);
      BY_TYPE[from.type]?.(from, to, question);
      compareLogic(from, to, question);
    });
  }

  allSame(a: Part[], b: Part[], how?: Sameness): boolean {
    return a.length === b.length && a.every((part, index) => this.same(part, b[index] as Part, how));
  }

  #question(check: Check, direction: Direction, ids: string[], places: (Place | undefined)[]): Question {
    const question = new Question(this, check, direction);
    const [oldPlace, newPlace] = question.oldAndNew(places[0], places[1]);
    check.subject = `${this.id} ${question.oldAndNew(ids[0], ids[1])}`;
    question.place = { at: newPlace ?? oldPlace, inOld: newPlace === undefined && oldPlace !== undefined };
    return question;
  }
}

/** What a rule uses to record its answer. */
export class Question {
  readonly comparer: Comparer;
  readonly check: Check;
  readonly direction: Direction;
  place: Pick<Loss, "at" | "inOld"> = {};

  constructor(comparer: Comparer, check: Check, direction: Direction) {
    this.comparer = comparer;
    this.check = check;
    this.direction = direction;
  }

  oldAndNew<T>(from: T, to: T): [T, T] {
    return this.direction === "from-new" ? [to, from] : [from, to];
  }

  /** The first wording when the loss is a narrowing, and the second when it is a widening. */
  either<T>(narrowed: T, widened: T): T {
    return this.oldAndNew(narrowed, widened)[0];
  }

  loss(rule: string, text: string, more?: Partial<Loss>): Loss {
    return { rule, text, ...more, ...(more?.at === undefined && this.place) };
  }

  lose(grade: Grade, rule: string, text: string, more?: Partial<Loss>): void {
    this.comparer.solver.lose(this.check, grade, this.loss(rule, text, more));
  }

  /** A loss worded as a change of one setting, which either schema may lack. */
  loseSetting(grade: Grade, rule: string, setting: string, from?: string, to?: string, more?: Partial<Loss>): void {
    const [before, after] = this.oldAndNew(from, to);
    if (after === undefined) this.lose(grade, rule, `no longer has ${setting} ${before}`, more);
    else this.lose(grade, rule, `now has ${setting} ${after}${before === undefined ? "" : `, not ${before}`}`, more);
  }

  link(edge: Edge): void {
    this.comparer.solver.link(this.check, edge);
  }

  descend(from: ValueSet, to: ValueSet, step: string, slot?: Slot, regrade?: Edge["regrade"]): void {
    if (from !== to) this.link({ check: this.comparer.sets(from, to, this.direction), step, slot, regrade });
  }
}

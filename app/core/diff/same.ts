import { equalJson } from "../json/equal.ts";
import { type Json, own } from "../json/value.ts";
import { PROSE } from "../schema/annotations.ts";
import type { Schema } from "../schema/model.ts";
import { SUBSCHEMAS } from "../schema/walk.ts";
import { type Part, partOf, targetOf } from "./sets/part.ts";
import { BREAKS, type Check, DIFFERENT, FITS, HARMLESS, Solver } from "./solver.ts";
import { isSameWording } from "./texts.ts";

type Keywords = Record<string, unknown>;

type Written = Pick<Part, "schema" | "view">;

/** Keeping a part for each subschema would cost as much as the comparison. */
const inPlace = (schema: Schema, { view }: Written): Written =>
  typeof schema === "boolean" ? partOf(schema) : { schema, view };

/** `in-words` asks for the same descriptions too. */
export type Sameness = "in-meaning" | "in-words";

/**
 * Makes a test of whether two schemas are written alike, apart from prose and the names of definitions. It spares
 * the comparison all that has not changed, and holds even where meaning cannot be decided.
 */
export function createSameTest(): (a: Part, b: Part, how?: Sameness) => boolean {
  const solver = new Solver();

  /** Subschemas are walked in place. Only references can repeat, so only they become questions of their own. */
  function alike(a: Written, b: Written, check: Check): boolean {
    const ours = a.schema as Keywords;
    const theirs = b.schema as Keywords;
    if (check.grade === FITS && !isSameWording(a.schema.description, b.schema.description))
      solver.lose(check, HARMLESS, DIFFERENT);
    for (const keyword in theirs) {
      if (ours[keyword] === undefined && theirs[keyword] !== undefined && !PROSE.has(keyword)) return false;
    }
    const pair = (left: unknown, right: unknown) =>
      right !== undefined && alike(inPlace(left as Schema, a), inPlace(right as Schema, b), check);
    for (const keyword in ours) {
      const left = ours[keyword];
      const right = theirs[keyword];
      if (left === right && typeof left !== "object" && keyword !== "$ref") continue;
      if (PROSE.has(keyword)) continue;
      if (left === undefined || right === undefined) return false;
      const holds = SUBSCHEMAS.get(keyword);
      if (keyword === "$ref") solver.link(check, { check: ask(targetOf(a) as Part, targetOf(b) as Part) });
      else if (!holds) {
        if (!equalJson(left as Json, right as Json)) return false;
      } else if (!(holds === "one" ? pair(left, right) : everyPair(left as Keywords, right as Keywords, pair))) {
        return false;
      }
    }
    return true;
  }

  const ask = (a: Part, b: Part): Check =>
    solver.ask(`${a.id}:${b.id}`, (check) => {
      if (a !== b && !alike(a, b, check)) solver.lose(check, BREAKS, DIFFERENT);
    });

  return (a, b, how) => solver.solve(ask(a, b)) <= (how === "in-words" ? FITS : HARMLESS);
}

function everyPair(left: Keywords, right: Keywords, test: (left: unknown, right: unknown) => boolean): boolean {
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => test(left[key], own(right, key)));
}

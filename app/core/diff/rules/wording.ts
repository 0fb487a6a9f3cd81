// A model fills in a field by its description, so a new one is a change, though no value can show it.
import { own } from "../../json/value.ts";
import type { Comparer } from "../comparer.ts";
import { pairVariants } from "../pairing.ts";
import { fieldsOf, partsIn } from "../sets/members.ts";
import { liveVariants } from "../sets/overlap.ts";
import { holderOf, type Part, partOf } from "../sets/part.ts";
import type { ValueSet, Variant } from "../sets/space.ts";
import { type Check, HARMLESS } from "../solver.ts";
import { rewording } from "../texts.ts";
import { fieldStep, REST_STEP } from "./objects.ts";
import { branchStep } from "./unions.ts";

/** The questions of whether a value, and anything inside it, is described anew. */
export function wordingOf(before: Part[], after: Part[], comparer: Comparer): Check[] {
  const { space } = comparer;
  const checks = [described(before, after, comparer), inside(space.set(before), space.set(after), comparer)];
  return checks.filter((check) => check !== undefined);
}

/** Generators put the description of a value that may be null on the union or on its one other branch. */
function describing(parts: Part[]): Part | undefined {
  const holder = holderOf(parts, "description");
  const [only] = parts;
  if (holder || !only) return holder;
  const [branch, ...more] = only.schema.anyOf?.filter((each) => typeof each !== "object" || each.type !== "null") ?? [];
  return branch === undefined || more.length > 0 ? undefined : holderOf([partOf(branch, only.view)], "description");
}

function described(before: Part[], after: Part[], comparer: Comparer): Check | undefined {
  const [old, now] = [describing(before), describing(after)];
  const words = rewording("description", old?.schema.description, now?.schema.description);
  if (!words) return undefined;
  const key = `d${old?.id}:${now?.id}`;
  return comparer.solver.ask(key, (check) => {
    check.subject = `${comparer.id} ${key}`;
    const place = { at: (now ?? old)?.schema.$at, inOld: !now };
    comparer.solver.lose(check, HARMLESS, { rule: "description-changed", ...words, ...place });
  });
}

function inside(before: ValueSet, after: ValueSet, comparer: Comparer): Check | undefined {
  if (before === after || comparer.allSame(before.roots, after.roots, "in-words")) return undefined;
  const { solver } = comparer;
  return solver.ask(`w${before.id}:${after.id}`, (check) => {
    const [olds = [], news = []] = [before, after].map(liveVariants);
    const several = (type: string) => [olds, news].some((all) => all.filter((each) => each.type === type).length > 1);
    for (const [old, now] of pairVariants(olds, news)) {
      const step = several(now.type) ? branchStep(now) : undefined;
      const branch = step && described(old.parts, now.parts, comparer);
      if (branch) solver.link(check, { check: branch, step });
      if (now.type === "object" || now.type === "array")
        solver.link(check, { check: members(old, now, comparer), step });
    }
  });
}

function members(old: Variant, now: Variant, comparer: Comparer): Check {
  return comparer.solver.ask(`m${old.id}:${now.id}`, (check) => {
    const compare = (step: string, pick: Parameters<typeof partsIn>[1]) => {
      const [before, after] = [partsIn(old, pick), partsIn(now, pick)];
      if (before.length === 0 || after.length === 0 || comparer.allSame(before, after, "in-words")) return;
      for (const below of wordingOf(before, after, comparer)) comparer.solver.link(check, { check: below, step });
    };
    if (now.type === "array") return compare("[]", ({ items }) => items);
    for (const key of fieldsOf(now).named.keys()) compare(fieldStep(key), ({ properties }) => own(properties, key));
    compare(REST_STEP, ({ additionalProperties }) => additionalProperties);
  });
}

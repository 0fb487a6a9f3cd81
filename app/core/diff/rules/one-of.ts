import { memo } from "../../cached.ts";
import type { Question } from "../comparer.ts";
import { schemaOf } from "../sets/as-schema.ts";
import { areDisjoint, arePlainlyDisjoint, liveVariants } from "../sets/overlap.ts";
import { type Part, partOf } from "../sets/part.ts";
import type { Space, ValueSet, Variant } from "../sets/space.ts";
import { UNSURE } from "../solver.ts";

/** In a wider union, intersecting each pair of branches would take minutes. */
const MOST_INTERSECTED = 64;

/** The type of each pair of a `oneOf`'s branches that one value might match. Such a value is refused. */
const overlapsIn = memo((space: Space) =>
  memo(({ schema, view }: Part): Variant["type"][] => {
    // A discriminator picks one branch, and listed values are tested one by one.
    const branches = (schema.$tag ? [] : (schema.oneOf ?? [])).map(
      (each) => liveVariants(space.set([partOf(each, view)])) ?? [],
    );
    const isListed = (variants: Variant[]) => variants.every(({ values }) => values);
    const [open, listed] = [branches.filter((each) => !isListed(each)), branches.filter(isListed)];
    const disjoint = open.length > MOST_INTERSECTED ? arePlainlyDisjoint : areDisjoint;
    return open.flatMap((ours, index) =>
      [...open.slice(index + 1), ...listed].flatMap((theirs) =>
        ours.filter((a) => theirs.some((b) => !disjoint(a, b))).map(({ type }) => type),
      ),
    );
  }),
);

/** Elsewhere `oneOf` is read as `anyOf`, which is the same only while its branches do not overlap. */
export function compareExclusiveness(from: ValueSet, to: ValueSet, question: Question): void {
  const overlapsOf = (set: ValueSet) => {
    const unions = new Set(liveVariants(set)?.flatMap(({ parts }) => parts.filter(({ schema }) => schema.oneOf)));
    return [...unions].flatMap(overlapsIn(set.space));
  };
  const theirs = overlapsOf(to);
  // Open objects and lists nearly always overlap on paper, so there only a new overlap is worth a warning.
  const onPaper = theirs.every((type) => type === "object" || type === "array");
  if (onPaper && (theirs.length === 0 || theirs.length <= overlapsOf(from).length)) return;
  const text = question.either("may now refuse", "may no longer refuse");
  question.lose(UNSURE, "alternative-changed", `${text} values that match several branches of its oneOf`, {
    caught: () => ({ anyOf: liveVariants(to)?.map(schemaOf) }),
  });
}

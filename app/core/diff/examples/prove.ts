import type { Json } from "../../json/value.ts";
import type { FoundChange } from "../leads.ts";
import type { Variant } from "../sets/space.ts";
import { BREAKS, type Proof, UNSURE } from "../solver.ts";
import type { Stop } from "../stops.ts";
import { Search } from "./search.ts";
import { type Stricter, Validator } from "./validator.ts";

/** The values of the changed place that are tried inside a whole value. */
const MOST_TRIED = 8;
const DEEPEST = 100;

/** An example of a change that breaks or may break, checked by the validator against both whole schemas. */
export function prove({ grade, loss, edge }: FoundChange, stop: Stop): Proof | undefined {
  const { check } = stop.lead;
  const { views } = stop.section;
  if (grade < UNSURE || loss.lenient || !views || !check.pair) return undefined;
  const way: Stop[] = [];
  for (let at = stop; at.parent; at = at.parent) if (at.edge?.slot !== undefined) way.push(at);
  if (way.length > DEEPEST) return undefined;
  const acceptedBy = stop.fromNew ? "new" : "old";
  const [ourView, theirView] = stop.fromNew ? [views.new, views.old] : [views.old, views.new];

  function exampleBy(stricter?: Stricter): Json | undefined {
    const [ours, theirs] = [new Validator(ourView, stricter), new Validator(theirView, stricter)];
    const search = new Search(ours, theirs);
    const wholeOf = (inner: Json, checked: boolean) => {
      let value: Json | undefined = inner;
      for (const { parent, edge } of way) {
        if (value === undefined || edge?.slot === undefined) return undefined;
        value = search.around(parent?.lead.check.pair?.from as Variant, edge.slot, value, checked);
      }
      const shows = value !== undefined && ours.accepts(ourView.root, value) && theirs.refuses(theirView.root, value);
      return shows ? value : undefined;
    };
    let example: Json | undefined;
    let tried = 0;
    search.showing(check, loss, edge, (inner) => {
      example = wholeOf(inner, false);
      if (example === undefined && way.length > 0) example = wholeOf(inner, true);
      return example !== undefined || ++tried === MOST_TRIED;
    });
    return example;
  }

  const whose = { acceptedBy, toolId: stop.toolId, label: stop.section.label } as const;
  const example = exampleBy();
  if (example !== undefined) return { ...whose, example };
  // To the letter, a discriminator and `int32` change no verdict. So these readings illustrate a break, but never make one.
  const stricter = loss.rule === "format-changed" ? "byFormat" : "byTag";
  const shown = grade === BREAKS ? exampleBy(stricter) : undefined;
  return shown === undefined ? undefined : { ...whose, example: shown, [stricter]: true };
}

// Whole sets of arguments for a tool. A value from a reply comes with its parents, or it would match nothing.
import type { Json } from "../json/value.ts";
import type { Input } from "./inputs.ts";
import { fitted, GIVEN, identifiersOf, LIKELY, MADE, type Offer, schemaOffers, stockOffers } from "./offers.ts";
import type { Filling, Found } from "./records.ts";
import type { Records } from "./stock.ts";

export type Needs = {
  required: Input[];
  /** The user's values. */
  given: Map<Input, Json[]>;
  /** Inputs that take no value but the user's. */
  pinned: Set<Input>;
  fromSchema: Map<Input, Offer[]>;
};

export type Candidate = {
  filling: Filling;
  score: number /** Inputs that nothing likely was known for. */;
  unknown: Input[];
};

const OFFERS_OF_AN_INPUT = 40;
const MOST_ANCHORS = 4;

export const needsOf = (required: Input[], given: Needs["given"], pinned: Set<Input>): Needs => ({
  required,
  given,
  pinned,
  fromSchema: new Map(required.map((input) => [input, pinned.has(input) ? [] : schemaOffers(input)])),
});

/** The value that a record says an input has: as a field, as a part such as its `owner`, or in the call that showed it. */
function impliedBy(record: Found, input: Input): Json | undefined {
  for (const [other, value] of record.context) if (other.slot === input.slot) return fitted(input, value);
  const part = input.isBare
    ? undefined
    : (record.parts.get(input.plain) ?? input.nouns.map((noun) => record.parts.get(noun)).find(Boolean));
  const isSibling = !input.isBare || input.collection?.endsWith("{}");
  const direct =
    (isSibling ? fitted(input, record.fields.get(input.plain)) : undefined) ??
    (part && identifiersOf(input, part)[0]?.[0]);
  if (direct !== undefined || input.isBare) return direct;
  for (const [other, value] of record.context) if (other.plain === input.plain) return fitted(input, value);
  return undefined;
}

/** The best first. */
export function candidatesOf({ required, given, pinned, fromSchema }: Needs, stock: Records): Candidate[] {
  if (required.length === 0) return [{ filling: new Map(), score: GIVEN, unknown: [] }];
  const offers = new Map<Input, Offer[]>();
  for (const input of required) {
    const own = (given.get(input) ?? []).map((value) => ({ value, score: GIVEN }));
    const others = pinned.has(input) ? [] : [...stockOffers(input, stock), ...(fromSchema.get(input) ?? [])];
    offers.set(
      input,
      [...own, ...others].sort((a, b) => b.score - a.score),
    );
  }
  const lastFirst = required.toReversed();
  const agrees = (record: Found, chosen: Filling) =>
    [...record.context].every(([parent, value]) => {
      const input = required.find(({ slot }) => slot === parent.slot);
      const values =
        input && (chosen.has(input) ? [chosen.get(input)] : pinned.has(input) ? given.get(input) : undefined);
      return values?.some((each) => String(each) === String(value)) ?? true;
    });

  function complete(anchor: Input, first: Offer): Candidate[] {
    const chosen: Filling = new Map();
    const records: Found[] = [];
    const unknown: Input[] = [];
    let [least, loss] = [GIVEN, 0];
    for (const input of new Set([anchor, ...lastFirst])) {
      const implied = pinned.has(input)
        ? undefined
        : records.map((record) => impliedBy(record, input)).find((value) => value !== undefined);
      if (implied !== undefined) {
        chosen.set(input, implied);
        continue;
      }
      const offer = (input === anchor ? [first] : offers.get(input))?.find(
        ({ record }) => !record || agrees(record, chosen),
      );
      if (!offer) return [];
      chosen.set(input, offer.value);
      // Two records that were found apart may not belong together.
      if (offer.record && records.push(offer.record) > 1) loss += 15;
      if (offer.score < LIKELY) unknown.push(input);
      // A listed value or a default is as good with any record.
      if (offer.record || input === anchor || offer.score < LIKELY) least = Math.min(least, offer.score);
    }
    const filling: Filling = new Map(required.map((input) => [input, chosen.get(input) as Json]));
    return [{ filling, unknown, score: Math.max(least - loss, MADE) + (least === MADE ? first.score / 1000 : 0) }];
  }

  // In a route the last parameter decides the others. Elsewhere any may.
  const fromReplies = lastFirst.filter((input) => offers.get(input)?.some(({ record }) => record));
  const lastOfRoute = fromReplies.find(({ collection, listed }) => collection !== undefined && !listed);
  const anchors = [
    ...fromReplies.filter((input) => input.collection === undefined || input === lastOfRoute),
    ...lastFirst.filter((input) => !fromReplies.includes(input)),
  ];
  return (anchors.length > 0 ? anchors : lastFirst)
    .slice(0, MOST_ANCHORS)
    .flatMap((anchor) =>
      (offers.get(anchor) ?? []).slice(0, OFFERS_OF_AN_INPUT).flatMap((offer) => complete(anchor, offer)),
    )
    .sort((a, b) => b.score - a.score);
}

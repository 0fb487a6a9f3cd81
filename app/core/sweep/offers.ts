// The values that could fill one input, each with a score of how likely it is to be right.
import { cached, memo } from "../cached.ts";
import { exampleOf } from "../example/example.ts";
import { equalJson } from "../json/equal.ts";
import { isNumber, type Json } from "../json/value.ts";
import { typesOf } from "../schema/walk.ts";
import { holdsAddress, isSafetyCatch, mayBeHost, soundsHarmful } from "./harm.ts";
import type { Input } from "./inputs.ts";
import type { Found } from "./records.ts";
import { endingOf, type Lookup, lookupsOf, type Records } from "./stock.ts";
import { ID_WORDS } from "./words.ts";

export type Offer = { value: Json; score: number; record?: Found };

/** From here up a value is probably right. Below it, it is tried once nothing better is left anywhere. */
export const LIKELY = 50;
export const MADE = 1;
export const GIVEN = 200;

export const PROVEN = 100;

const TIES: Record<Lookup["tie"], number> = {
  proven: PROVEN,
  list: 90,
  noun: 75,
  named: 66,
  field: 62,
  subject: 45,
  sibling: 25,
};

const NAMES = [
  "slug",
  "login",
  "username",
  "name",
  "key",
  "handle",
  "code",
  "sha",
  "ref",
  "id",
  "uuid",
  "uid",
  "sid",
  "number",
  "path",
  "title",
];
const NUMBERS = ["number", "index", "num", "no", "iid", "id"];
const IDS = ["id", "uuid", "uid", "guid", "sid", "key", "slug", "code", "number", "name"];

const FORMATS: Record<string, RegExp> = {
  uuid: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  date: /^\d{4}-\d\d-\d\d$/,
  "date-time": /^\d{4}-\d\d-\d\dT/,
  email: /^[^@\s]+@[^@\s]+$/,
};

const takesOnlyNumbers = ({ schema }: Input) =>
  typesOf(schema)?.every((type) => type === "integer" || type === "number") ?? false;

/** The value as the input's type, or nothing if it cannot be one. A pattern is not run, since it may never end. */
export function fitted(input: Input, value: Json | undefined): Json | undefined {
  if (typeof value !== "string" && !isNumber(value)) return undefined;
  const { schema, listed } = input;
  if (listed) return listed.find((each) => equalJson(each, value) && !soundsHarmful(String(each)));
  if (takesOnlyNumbers(input)) return isNumber(value) ? value : /^\d{1,15}$/.test(value) ? Number(value) : undefined;
  const types = typesOf(schema);
  if (!types || (isNumber(value) && types.includes("integer"))) return value;
  const text = String(value);
  if (mayBeHost(input.name, text)) return undefined;
  const isSized = text.length >= (schema.minLength ?? 0) && text.length <= (schema.maxLength ?? Infinity);
  return types.includes("string") && isSized && (FORMATS[schema.format ?? ""]?.test(text) ?? true) ? text : undefined;
}

/** The fields by which a record may be known to this input, the likeliest first. */
function idFields(input: Input): string[] {
  const { idWord } = input;
  if (idWord === undefined) return takesOnlyNumbers(input) ? NUMBERS : NAMES;
  if (NUMBERS.includes(idWord) && idWord !== "id") return [idWord, ...NUMBERS];
  return [idWord, ...(IDS.slice(0, 5).includes(idWord) ? IDS : NAMES)];
}

const identifiers = memo((_: Input) => new WeakMap<Found, [Json, number][]>());

/** What a record of the right kind offers, as values and what each loses in score. */
export const identifiersOf = (input: Input, record: Found): [Json, loss: number][] =>
  cached(identifiers(input), record, () => findIdentifiers(input, record));

function findIdentifiers(input: Input, { fields }: Found): [Json, number][] {
  const { plain, idWord, nouns } = input;
  const own = [
    plain,
    "",
    ...nouns.flatMap((noun) => [`${noun}${idWord ?? "name"}`, `${noun}${idWord ?? "id"}`]),
    endingOf(input) ?? plain,
  ];
  // Oddly named ones come last: `rule_name` for a name. Beside other fields, one that ends in `id` names another record.
  const ending = idWord === "id" && !input.isBare ? undefined : (idWord ?? "name");
  const odd = [...fields.keys()].filter((name) => ending && name.endsWith(ending) && !ID_WORDS.has(name));
  const values: Json[] = [];
  for (const name of [
    ...own,
    ...idFields(input).slice(0, 1),
    ...(idWord === "name" ? odd.slice(0, 1) : []),
    ...idFields(input),
    ...odd,
  ]) {
    const value = fitted(input, fields.get(name));
    if (value !== undefined && !values.includes(value) && values.push(value) === 3) break;
  }
  return values.map((value, index) => [value, index === 0 ? 0 : 22 + 12 * index]);
}

/** The values that the schema itself gives, and last of all one that is made from it. */
export function schemaOffers(input: Input): Offer[] {
  const { schema, listed, view, written } = input;
  if (schema.type === "boolean" && (isSafetyCatch(input.name) || soundsHarmful(input.name)))
    return [{ value: isSafetyCatch(input.name), score: 70 }];
  const isFixed = listed !== undefined || schema.type === "boolean";
  const isSearch = /^(q|query|search|term|text|keywords?|searchterm|searchquery)$/.test(input.plain);
  const offers = [
    { value: listed && soundsHarmful(String(schema.default)) ? undefined : schema.default, score: 70 },
    ...(listed ?? [])
      .filter((value) => !soundsHarmful(String(value)))
      .slice(0, 4)
      .map((value, index) => ({ value, score: 69 - index })),
    ...(schema.examples ?? []).slice(0, 2).map((value) => ({ value, score: LIKELY - 5 })),
    // One common letter finds more than a made-up word does.
    ...(isSearch ? ["e", "a"] : []).map((text) => ({ value: fitted(input, text), score: LIKELY })),
    { value: /^(pattern|glob)$/.test(input.plain) ? fitted(input, "*") : undefined, score: LIKELY },
    {
      value: listed ? undefined : exampleOf(view, input.isList ? schema : written, { side: "input" }),
      score: isFixed ? 69 : MADE,
    },
  ];
  return offers.filter(
    (offer): offer is Offer => offer.value !== undefined && offer.value !== null && !holdsAddress(offer.value),
  );
}

export function stockOffers(input: Input, stock: Records): Offer[] {
  const offers: Offer[] = [];
  for (const [position, { key, tie }] of lookupsOf(input).entries()) {
    if (tie === "sibling" && stock.listerOf(input)) continue;
    for (const record of stock.recordsOf(key)) {
      const score = TIES[tie] - position / 2 - (record.isSubject ? 0 : 8) + Math.min(record.wins ?? 0, 200) / 25;
      const isByField = tie === "field" || tie === "sibling";
      const value = isByField ? fitted(input, record.fields.get(key.slice("field ".length))) : undefined;
      if (value !== undefined) offers.push({ value, score, record });
      if (!isByField)
        for (const [each, loss] of identifiersOf(input, record))
          offers.push({ value: each, score: score - loss, record });
    }
  }
  return offers;
}

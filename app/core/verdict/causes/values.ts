// Why a value has the wrong type, is not listed, or fits too many branches.
import { isInteger } from "../../json/number.ts";
import { tryParseJson } from "../../json/text.ts";
import { asArray, asObject, isNumber, isObject, own, wordOf } from "../../json/value.ts";
import { listedValues } from "../../schema/branches.ts";
import { shapeOf } from "../../schema/shape.ts";
import { preview, quote } from "../../text/phrases.ts";
import type { Failure } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import { type Cause, expects, wouldPass } from "./cause.ts";
import { CLASS_CAUSES } from "./classes.ts";
import { ENCODER_CAUSES } from "./encoders.ts";
import { nullHint } from "./nulls.ts";
import { SHAPE_CAUSES } from "./shapes.ts";
import { misspelt } from "./spelling.ts";
import { inLanguage, sentences } from "./wording.ts";

type EitherCause = { id: string; diagnose: Cause<"type" | "not-listed">["diagnose"] };

const schemaOf = ({ spot }: Failure, { view }: Matcher) => shapeOf(view, spot.outer).schema;

const ignoredNullable: EitherCause = {
  id: "openapi-nullable",
  diagnose: (failure, matcher) =>
    failure.spot.value === null &&
    [failure.schema, schemaOf(failure, matcher)].some(({ $ignored }) =>
      $ignored?.some((word) => word.endsWith("nullable")),
    ) &&
    '"nullable" is a word of OpenAPI 3.0, which JSON Schema ignores. Add "null" to the type, as in ["string", "null"], and to any enum.',
};

const enumNumber: EitherCause = {
  id: "enum-number",
  diagnose(failure, { view }) {
    const values = failure.kind === "not-listed" ? failure.values : listedValues(view, failure.expected);
    const isNamed =
      values?.length && values.every((value) => value === null || (typeof value === "string" && !/^\d+$/.test(value)));
    return (
      Boolean(isNamed) &&
      Number.isInteger(failure.spot.value) &&
      "The encoder wrote the enum's number, and the schema lists its names. Encode with protojson, or have the encoder write enums as strings."
    );
  },
};

export const TYPE_CAUSES: Cause<"type">[] = [
  ignoredNullable,
  { id: "null", diagnose: (failure, matcher) => failure.spot.value === null && nullHint(failure, matcher) },
  enumNumber,
  {
    id: "int64-as-number",
    diagnose: (failure, matcher) =>
      isNumber(failure.spot.value) &&
      /^(u|s)?(int|fixed)64$/.test(schemaOf(failure, matcher).format ?? "") &&
      expects(failure, matcher, "string") &&
      "Protobuf JSON writes 64-bit integers as strings, and the schema says so, but a plain JSON encoder wrote a number. Encode with protojson.",
  },
  {
    id: "enum-name",
    diagnose({ expected, spot: { value } }, { view }) {
      const values = listedValues(view, expected);
      return (
        Boolean(values?.length && values.every(Number.isInteger)) &&
        typeof value === "string" &&
        /^[a-z]\w*$/i.test(value) &&
        "The encoder wrote the enum's name, and the schema lists its numbers. Give the schema's generator the encoder's settings for enums, or list the names."
      );
    },
  },
  {
    id: "variant-with-data",
    diagnose({ expected, spot: { value } }, { view }) {
      const [name = "", other] = Object.keys(asObject(value));
      return (
        other === undefined &&
        listedValues(view, expected)?.includes(name) &&
        `The variant ${quote(name)} carries data, so it is written as an object under its name, as serde does. Declare that form too.`
      );
    },
  },
  ...CLASS_CAUSES,
  {
    id: "quoted",
    diagnose(failure, matcher) {
      const inner = typeof failure.spot.value === "string" ? tryParseJson(failure.spot.value) : undefined;
      if (inner === undefined || !wouldPass(failure, matcher, inner)) return undefined;
      if (isObject(inner) || Array.isArray(inner))
        return "The string holds JSON that fits, so the value was encoded twice. Pass the value itself, not its JSON text.";
      const who = !isNumber(inner)
        ? ""
        : isInteger(inner) && !/[.e]/i.test(wordOf(failure.spot.value))
          ? " Protobuf JSON and database drivers write 64-bit integers so."
          : " Encoders write a decimal type so, to keep its digits.";
      return `The value is in quotes.${who} Convert it before sending, or declare a string.`;
    },
  },
  ...ENCODER_CAUSES,
  {
    id: "fraction",
    diagnose: (failure, matcher) =>
      isNumber(failure.spot.value) && expects(failure, matcher, "integer") && "Round it, or declare a number.",
  },
  ...SHAPE_CAUSES,
  {
    id: "any-as-object",
    diagnose({ spot: { parent, outer } }, { view }) {
      const { type, properties, additionalProperties } = shapeOf(view, outer).schema;
      const isInMap = parent && shapeOf(view, parent.outer).schema.additionalProperties === outer;
      return (
        isInMap &&
        type === "object" &&
        !properties &&
        !additionalProperties &&
        "The map's values are declared as bare objects, as generators describe Go's any and Java's Object. If they may be anything, write {} as their schema."
      );
    },
  },
  {
    id: "every-row",
    diagnose({ spot: { key, parent }, expected }, matcher) {
      const sent = asArray(parent?.parent?.value)
        .slice(0, 1000)
        .map((row) => own(asObject(row), String(key)));
      const present = sent.filter((value) => value !== undefined);
      return (
        present.length > 1 &&
        !present.some((value) => matcher.accepts(expected, value)) &&
        "No row has the declared type, so the declaration is probably the mistake."
      );
    },
  },
  {
    id: "unquoted",
    diagnose: (failure, matcher) =>
      isNumber(failure.spot.value) &&
      wouldPass(failure, matcher, String(failure.spot.value)) &&
      "As text it would fit. Convert the number to a string before sending, or declare a number too.",
  },
];

export const NOT_LISTED_CAUSES: Cause<"not-listed">[] = [
  ignoredNullable,
  enumNumber,
  {
    id: "near-miss",
    diagnose({ spot: { value }, values }) {
      const respelled = values.find((listed) => wordOf(listed) === wordOf(value));
      if (respelled !== undefined && typeof value !== "object")
        return `Did you mean ${preview(respelled)}? The type differs.`;
      if (typeof value !== "string") return undefined;
      const words = values.filter((listed) => typeof listed === "string");
      // Protobuf prefixes each name with that of its enum, and so does Python's str.
      const isPrefixed = (long: string, short: string) =>
        ["_", "."].some((mark) => long.toLowerCase().endsWith(mark + short.toLowerCase()));
      const meant = misspelt(value, words) ?? words.find((word) => isPrefixed(word, value) || isPrefixed(value, word));
      return meant !== undefined && `Did you mean ${quote(meant)}?`;
    },
  },
  {
    id: "null",
    diagnose: ({ spot }) => spot.value === null && "An enum allows null only if it lists null, whatever the type says.",
  },
  {
    id: "unset",
    diagnose: ({ spot: { value } }, { setting }) =>
      (value === "" || /^(\w+_)?UNSPECIFIED$/.test(wordOf(value))) &&
      sentences(
        "This is the zero value of a field that was never set. Set it, leave it out, or list it.",
        inLanguage(setting, { go: "omitempty leaves it out." }),
      ),
  },
  {
    id: "several",
    diagnose({ spot: { value }, values, schema }) {
      if (Array.isArray(value) && schema.items !== undefined && value.every((item) => values.includes(item)))
        return 'An enum beside "items" is held to the whole list. Move it into "items".';
      const parts = typeof value === "string" ? value.split(/ ?[,|] ?/, 100) : [];
      return (
        parts.length > 1 &&
        parts.every((part) => values.includes(part)) &&
        "These are several listed values in one text, as an enum of flags is written. Send a list, or declare a plain string."
      );
    },
  },
];

export const OVERLAP_CAUSES: Cause<"overlap">[] = [
  {
    id: "overlap",
    diagnose: ({ schema: { $tag }, spot: { value } }) =>
      $tag
        ? `A discriminator does not change validation. Give ${quote($tag.property)} its own enum value in each branch, or write anyOf.`
        : `The branches overlap. Write anyOf${isObject(value) ? ", or give each branch a required field with a constant value of its own" : ""}.`,
  },
];

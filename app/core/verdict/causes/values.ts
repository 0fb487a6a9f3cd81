// Why a value has the wrong type, is not listed, or has the wrong form.
import { isInteger } from "../../json/number.ts";
import { tryParseJson } from "../../json/text.ts";
import { asArray, asObject, isNumber, isObject, type Json, own, wordOf } from "../../json/value.ts";
import { listedValues } from "../../schema/branches.ts";
import { shapeOf } from "../../schema/shape.ts";
import { nearest } from "../../text/nearest.ts";
import { preview, quote } from "../../text/phrases.ts";
import { applicable } from "../applicable.ts";
import { allowedTypes } from "../explain/describe.ts";
import type { Failure, FailureOf } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import { type Cause, expects } from "./cause.ts";
import { ENCODER_CAUSES } from "./encoders.ts";

type Mismatch = FailureOf<"type">;
type EitherCause = { id: string; diagnose: Cause<"type" | "not-listed">["diagnose"] };

const schemaOf = ({ spot }: Failure, { view }: Matcher) => shapeOf(view, spot.outer).schema;

const wouldPass = ({ expected }: Mismatch, matcher: Matcher, value: Json) =>
  matcher.about(value).accepts(expected, value);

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

function nullHint(failure: Mismatch, matcher: Matcher): string {
  const { key, parent } = failure.spot;
  if (expects(failure, matcher, "array"))
    return "Go encodes a nil slice as null, and other languages an unset list. Start from an empty list, or allow null.";
  if (expects(failure, matcher, "number")) {
    return "JSON has no NaN or Infinity, and JavaScript writes them as null: look for a division by zero. If the value may be unknown, allow null.";
  }
  const isOptional =
    typeof key === "string" &&
    parent &&
    !applicable(matcher, [parent.outer], parent.value).schemas.some(({ required }) => required?.includes(key));
  return isOptional
    ? "Optional means that the field may be absent, not that it may be null. Leave it out, or allow null."
    : "If it may be empty, allow null in its type.";
}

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
    id: "timestamp",
    diagnose: (failure, matcher) =>
      schemaOf(failure, matcher).format?.startsWith("date") &&
      (isNumber(failure.spot.value) || "seconds" in asObject(failure.spot.value)) &&
      "This looks like a Unix or protobuf timestamp. Format it as RFC 3339 text before sending.",
  },
  {
    id: "quoted",
    diagnose(failure, matcher) {
      const inner = typeof failure.spot.value === "string" ? tryParseJson(failure.spot.value) : undefined;
      if (inner === undefined || !wouldPass(failure, matcher, inner)) return undefined;
      if (isObject(inner) || Array.isArray(inner))
        return "The string holds JSON that fits, so the value was encoded twice. Pass the value itself, not its JSON text.";
      const who =
        isNumber(inner) && isInteger(inner) ? " Protobuf JSON and database drivers write 64-bit integers so." : "";
      return `The value is in quotes.${who} Convert it before sending, or declare a string.`;
    },
  },
  ...ENCODER_CAUSES,
  {
    id: "wrapper",
    diagnose(failure, matcher) {
      const { value } = failure.spot;
      const fields = Object.entries(shapeOf(matcher.view, failure.expected).schema.properties ?? {});
      const [wrapper] =
        (Array.isArray(value) &&
          fields.find(
            ([, field]) => allowedTypes(matcher.view, field).includes("array") && matcher.accepts(field, value),
          )) ||
        [];
      if (wrapper !== undefined)
        return `The list is what the schema expects inside ${quote(wrapper)}. Wrap it: {${quote(wrapper)}: […]}.`;
      const [[inside] = [], rival] = Object.entries(asObject(value)).filter(
        ([, inner]) => inner !== null && matcher.accepts(failure.expected, inner),
      );
      if (inside !== undefined && !rival)
        return `What the schema describes is one level down, inside ${quote(inside)}. Return that, or declare the wrapper.`;
      const [only, ...others] = asArray(value);
      if (only !== undefined && others.length === 0 && matcher.accepts(failure.expected, only))
        return "The list's one item fits. Return the item, or declare an array.";
      if (!expects(failure, matcher, "array")) return undefined;
      const items = typeof value === "string" ? value.split(/, ?/, 100) : [];
      if (items.length > 1 && items.every((item) => /^\S+$/.test(item)))
        return "This looks like a list joined by commas. Send the items apart.";
      return wouldPass(failure, matcher, [value]) && "This is one item where a list is promised. Put it in a list.";
    },
  },
  {
    id: "fraction",
    diagnose: (failure, matcher) =>
      isNumber(failure.spot.value) && expects(failure, matcher, "integer") && "Round it, or declare a number.",
  },
  {
    id: "flag-as-number",
    diagnose: (failure, matcher) =>
      (failure.spot.value === 0 || failure.spot.value === 1) &&
      expects(failure, matcher, "boolean") &&
      "SQLite and MySQL store booleans as 0 and 1. Convert the value before sending.",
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
      const meant = nearest(value, words) ?? words.find((word) => isPrefixed(word, value) || isPrefixed(value, word));
      return meant !== undefined && `Did you mean ${quote(meant)}?`;
    },
  },
  {
    id: "null",
    diagnose: ({ spot }) => spot.value === null && "An enum allows null only if it lists null, whatever the type says.",
  },
];

const FORMAT_SLIPS: [format: RegExp, text: RegExp, hint: string][] = [
  [/./, /^$/, "An empty string fits no format. Leave the field out, or send null and allow it."],
  [
    /time$/,
    /\d\d:\d\d(:\d\d(\.\d+)?)?$/,
    "The time has no zone. RFC 3339 needs seconds, and Z or an offset such as +01:00; use a zone-aware timestamp.",
  ],
  [/^date-time$/, /^\d{4}-\d\d-\d\d$/, 'This is a date without a time. Add one, or declare the format "date".'],
  [/^date$/, /^\d{4}-\d\d-\d\d[T ]/, 'This has a time too. Cut it off, or declare the format "date-time".'],
  [/^uuid$/, /^[\da-f]{32}$/i, "The hyphens are missing. In Python, send str(id), not id.hex."],
  [/^uri$/, /^(?![a-z][a-z\d+.-]*:)/i, 'A uri needs a scheme. For a relative address, declare "uri-reference".'],
  [/^uri/, /[^!-~]/, "Spaces and letters outside ASCII must be percent-encoded."],
];

export const ASSERTION_CAUSES: Cause<"assertion">[] = [
  {
    id: "rounding",
    diagnose: ({ keyword, schema, spot: { value } }, matcher) =>
      keyword === "multipleOf" &&
      typeof value === "number" &&
      matcher.accepts(schema, Number(value.toPrecision(12))) &&
      "Floating-point arithmetic left an error in the last digits. Round the value before sending.",
  },
  {
    id: "format",
    diagnose({ keyword, schema, spot }) {
      const text = wordOf(spot.value).replace(/[+-]\d\d:\d\d$/, "Z");
      return (
        keyword === "format" &&
        FORMAT_SLIPS.find(([format, form]) => format.test(schema.format ?? "") && form.test(text))?.[2]
      );
    },
  },
];

export const OVERLAP_CAUSES: Cause<"overlap">[] = [
  {
    id: "overlap",
    diagnose: ({ schema: { $tag } }) =>
      $tag
        ? `A discriminator does not change validation. Give ${quote($tag.property)} its own enum value in each branch, or write anyOf.`
        : "The branches overlap. Write anyOf, or give each branch a required field with a constant value of its own.",
  },
];

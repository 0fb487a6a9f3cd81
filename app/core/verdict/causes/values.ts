// Why a value has the wrong type, is not listed, or has the wrong form.
import { isInteger } from "../../json/number.ts";
import { tryParseJson } from "../../json/text.ts";
import { asArray, asObject, isNumber, isObject, type Json, own, wordOf } from "../../json/value.ts";
import { listedValues } from "../../schema/branches.ts";
import { shapeOf } from "../../schema/shape.ts";
import { nearest } from "../../text/nearest.ts";
import { preview, quote } from "../../text/phrases.ts";
import { allowedTypes } from "../explain/describe.ts";
import type { Failure, FailureOf } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";
import { type Cause, expects } from "./cause.ts";
import { ENCODER_CAUSES } from "./encoders.ts";
import { nullHint } from "./nulls.ts";
import { TEXT_CAUSES } from "./texts.ts";
import { inLanguage, sentences } from "./wording.ts";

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
    id: "date-as-list",
    diagnose(failure, matcher) {
      const parts = asArray(failure.spot.value);
      const isDate =
        parts.length >= 3 &&
        parts.length <= 7 &&
        parts.every(Number.isInteger) &&
        Number(parts[0]) > 1000 &&
        Number(parts[1]) <= 12;
      const fix = inLanguage(matcher.setting, {
        java: "Turn off Jackson's WRITE_DATES_AS_TIMESTAMPS.",
        unknown: "Jackson writes dates so, unless WRITE_DATES_AS_TIMESTAMPS is off.",
      });
      return (
        isDate &&
        expects(failure, matcher, "string") &&
        sentences("This is a date as a list of its parts. Send it as RFC 3339 text.", fix)
      );
    },
  },
  {
    id: "date-as-object",
    diagnose: (failure, matcher) =>
      /^\d{4}-\d\d-\d\d([T ]\d\d:|$)/.test(wordOf(failure.spot.value)) &&
      expects(failure, matcher, "object") &&
      'This is a date, which the encoder writes as text, while the schema describes its class as an object. Declare a string, with the format "date-time" or "date".',
  },
  {
    id: "bytes",
    diagnose({ expected, spot: { value } }, { view }) {
      const { type, maximum } = shapeOf(view, shapeOf(view, expected).schema.items ?? true).schema;
      if (type !== "integer" || maximum !== 255) return undefined;
      return /^[A-Za-z\d+/]{2,}={0,2}$/.test(wordOf(value)) && typeof value === "string" && value.length % 4 === 0
        ? "The schema describes a list of bytes, but the encoder writes bytes as base64, as Go's does for []byte. Declare a string."
        : "The schema describes a list of bytes, as generators describe Go's json.RawMessage, but the encoder writes the JSON inside it. Declare the real type, or any value.";
    },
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

export const ASSERTION_CAUSES: Cause<"assertion">[] = [
  {
    id: "rounding",
    diagnose: ({ keyword, schema, spot: { value } }, matcher) =>
      keyword === "multipleOf" &&
      typeof value === "number" &&
      matcher.accepts(schema, Number(value.toPrecision(12))) &&
      "Floating-point arithmetic left an error in the last digits. Round the value before sending.",
  },
  ...TEXT_CAUSES,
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

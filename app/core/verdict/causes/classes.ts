// A schema generator reads a class's fields, and an encoder calls the class's own writer. Either may be the odd one.
import { asArray, asObject, isNumber, isObject, type Json, wordOf } from "../../json/value.ts";
import { shapeOf } from "../../schema/shape.ts";
import { bareName } from "../../text/nearest.ts";
import type { FailureOf } from "../explain/failure.ts";
import { STANDARD_FORMATS } from "../formats.ts";
import type { Matcher } from "../matcher.ts";
import { type Cause, expects } from "./cause.ts";
import { inLanguage, sentences } from "./wording.ts";

export const GO_DURATION = /^-?(\d+(\.\d+)?(h|ms|m|s|[µu]s|ns))+$/;
export const CLOCK_DURATION = /^-?(\d+(\.| days?, ))?\d+:\d\d:\d\d(\.\d+)?$/;
const DURATION = new RegExp(`${GO_DURATION.source}|${CLOCK_DURATION.source}|^-?PT?\\d[\\d.YMWDTHS]*[YMWDHS]$`);
const DATE = /^\d{4}-\d\d-\d\d([T ]\d\d:|$)/;

/** Texts that some class writes for itself, and the format that describes each. */
const TEXT_FORMS: [form: RegExp, what: string, format?: string][] = [
  [DATE, "a date", '"date-time" or "date"'],
  [STANDARD_FORMATS.uuid, "a UUID", '"uuid"'],
  [STANDARD_FORMATS.ipv4, "an IP address"],
  [/^[a-z]+:\/\/\S+$/, "a URL", '"uri"'],
  [DURATION, "a duration"],
  [/^-?\d+\.\d+$/, "a decimal"],
];

const textOf = (value: Json) => (typeof value === "string" ? value.slice(0, 200) : "");

/** The fields that a time has in protobuf, Java, Rust, PHP, Firestore and MongoDB. */
const TIME_FIELDS = /^(seconds|nanos?(econds)?|secs|epoch(second|milli)s?|(secs|nanos)sinceepoch|timezonetype|\$date)$/;
const hasTimeFields = (names: string[]) => names.some((name) => TIME_FIELDS.test(bareName(name)));

const wantedBy = ({ expected }: FailureOf<"type">, { view }: Matcher) => shapeOf(view, expected).schema;
const formatOf = ({ spot }: FailureOf<"type">, { view }: Matcher) => shapeOf(view, spot.outer).schema.format ?? "";

function wantsBytes(failure: FailureOf<"type">, matcher: Matcher): boolean {
  const { type, maximum, format = "" } = shapeOf(matcher.view, wantedBy(failure, matcher).items ?? true).schema;
  return (type === "integer" && (maximum === 255 || maximum === 127)) || /^(byte|u?int8)$/.test(format);
}

const isBase64 = (text: string) => text.length % 4 === 0 && /^[A-Za-z\d+/]{2,}={0,2}$/.test(text);

export const CLASS_CAUSES: Cause<"type">[] = [
  {
    id: "timestamp",
    diagnose(failure, matcher) {
      const { value } = failure.spot;
      if (!formatOf(failure, matcher).startsWith("date")) return undefined;
      if (isNumber(value)) return "This looks like a Unix timestamp. Format it as RFC 3339 text before sending.";
      const names = Object.keys(asObject(value));
      if (names.includes("timezone_type"))
        return "These are the fields of PHP's DateTime. Send the date as format(DATE_ATOM) writes it.";
      return (
        (hasTimeFields(names) || names.includes("year")) &&
        "The encoder wrote the fields of a timestamp's class, as plain encoders do with protobuf's. Format the date as RFC 3339 text before sending."
      );
    },
  },
  {
    id: "date-as-list",
    diagnose(failure, matcher) {
      const parts = asArray(failure.spot.value);
      if (!expects(failure, matcher, "string") || !parts.every(Number.isInteger)) return undefined;
      const [first = 0, second = 0] = parts as number[];
      if (parts.length === 9 && first > 1000 && second <= 366)
        return "This is a date as Rust's time crate writes it, a list of its parts. Write it with time::serde::rfc3339.";
      const isDate = parts.length >= 3 && parts.length <= 7 && first > 1000 && second <= 12;
      const isTime = formatOf(failure, matcher).endsWith("time") && parts.length >= 2 && first < 24 && second < 60;
      const fix = inLanguage(matcher.setting, {
        java: "Turn off Jackson's WRITE_DATES_AS_TIMESTAMPS.",
        unknown: "Jackson writes dates so, unless WRITE_DATES_AS_TIMESTAMPS is off.",
      });
      const what = isDate ? "date" : "time";
      return (
        (isDate || isTime) && sentences(`This is a ${what} as a list of its parts. Send it as RFC 3339 text.`, fix)
      );
    },
  },
  {
    id: "class-as-text",
    diagnose(failure, matcher) {
      const text = textOf(failure.spot.value);
      const [form, what, format] = TEXT_FORMS.find(([each]) => each.test(text)) ?? [];
      const declare = `Declare a string${format ? `, with the format ${format}` : ""}.`;
      if ((form === DATE || form === DURATION) && expects(failure, matcher, "integer", "number"))
        return `This is ${what} as text, where the schema has a count, such as of seconds. Send the number. Or else: ${declare}`;
      const shape = expects(failure, matcher, "object")
        ? "an object"
        : wantsBytes(failure, matcher) && "a list of bytes";
      return (
        what &&
        shape &&
        `This is ${what}, which the encoder writes as text, while the schema describes its class as ${shape}. ${declare}`
      );
    },
  },
  {
    id: "time-as-number",
    diagnose(failure, matcher) {
      if (!isNumber(failure.spot.value)) return undefined;
      if (hasTimeFields(Object.keys(wantedBy(failure, matcher).properties ?? {})))
        return "The schema describes the fields of a date's or a duration's class, and the encoder writes a number. Declare what is sent.";
      const who = inLanguage(matcher.setting, {
        go: "Go writes a time.Duration as nanoseconds.",
        java: "Turn off Jackson's WRITE_DURATIONS_AS_TIMESTAMPS.",
        unknown: "Go writes a time.Duration as nanoseconds, and Jackson a Duration as seconds.",
      });
      return (
        formatOf(failure, matcher) === "duration" &&
        sentences("The duration is sent as a number.", who, "Format it as text, or declare a number.")
      );
    },
  },
  {
    id: "duration-as-object",
    diagnose: (failure, matcher) =>
      expects(failure, matcher, "string", "number", "integer") &&
      hasTimeFields(Object.keys(asObject(failure.spot.value))) &&
      "The encoder wrote the fields of a duration's or a timestamp's class. Convert it to the declared form before sending.",
  },
  {
    id: "bytes",
    diagnose(failure, matcher) {
      const { value } = failure.spot;
      const items = asArray(value);
      const isByte = (item: Json) => Number.isInteger(item) && Number(item) >= -128 && Number(item) < 256;
      const { contentEncoding, format = "" } = wantedBy(failure, matcher);
      if ((contentEncoding || /^(byte|binary|uuid)$/.test(format)) && items.length > 0 && items.every(isByte))
        return `The encoder wrote bytes as a list of numbers, as serde does for Vec<u8>. Encode them as ${format === "uuid" ? "a UUID's text" : "base64"}.`;
      const isEncoded = typeof value === "string" && isBase64(value);
      const isPadded = isEncoded && wordOf(value).endsWith("=") && expects(failure, matcher, "array");
      const wantsNumbers = shapeOf(matcher.view, wantedBy(failure, matcher).items ?? true).schema.type === "integer";
      const isRawItem =
        typeof failure.spot.key === "number" && wantedBy(failure, matcher).maximum === 255 && isObject(value);
      if (!wantsBytes(failure, matcher) && !(isPadded && wantsNumbers) && !isRawItem) return undefined;
      return isEncoded
        ? "The schema describes a list of bytes, but the encoder writes bytes as base64, as Go's, Jackson and .NET's do. Declare a string."
        : "The schema describes a list of bytes, as generators describe Go's json.RawMessage, but the encoder writes the JSON inside it. Declare the real type, or any value.";
    },
  },
];

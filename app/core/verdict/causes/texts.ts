// Why a text has the wrong form.
import Big from "big.js";
import { tryParseJson } from "../../json/text.ts";
import { wordOf } from "../../json/value.ts";
import { looksLikeJson } from "../../text/document.ts";
import { uriFault } from "../formats/uri.ts";
import type { Setting } from "../model.ts";
import type { Cause } from "./cause.ts";
import { CLOCK_DURATION, GO_DURATION } from "./classes.ts";
import { inLanguage, sentences } from "./wording.ts";

type Slip = [format: RegExp, text: RegExp, hint: string, fixes?: Parameters<typeof inLanguage>[1]];

const FORMAT_SLIPS: Slip[] = [
  [/./, /^$/, "An empty string fits no format. Leave the field out, or send null and allow it."],
  [
    /^date/,
    /^0000-00-00/,
    "This is MySQL's zero date, which stands for no date. Leave the field out, or send null and allow it.",
  ],
  [
    /^date-time$/,
    /\]$/,
    "RFC 3339 ends at the offset. Java's ZonedDateTime adds the zone's name: use OffsetDateTime or Instant.",
  ],
  [/^date/, /^\/Date\(/, "This is the old date format of .NET's serializers. Have them write ISO 8601."],
  [
    /^date-time$/,
    /^\d{4}-\d\d-\d\d [\d:.]+ (UTC|[+-]\d{4})|^[A-Z][a-z]{2},? .*\d\d:\d\d/,
    "This is a date as it is printed for people, by String or toString. Format it as RFC 3339, with a T and an offset.",
    {
      go: "Use Format(time.RFC3339).",
      ruby: "Use iso8601.",
      python: "Use isoformat().",
      javascript: "Use toISOString().",
    },
  ],
  [/^date/, /^\d{10}(\d{3})?$/, "This looks like a Unix timestamp. Format it as RFC 3339 text before sending."],
  [
    /^duration$/,
    GO_DURATION,
    "This is a duration as Go and protobuf write it. The format means ISO 8601's, so convert it, or declare a plain string.",
  ],
  [
    /^duration$/,
    CLOCK_DURATION,
    "This is a duration as a TimeSpan of .NET or a timedelta is printed. The format means ISO 8601's, so convert it, or declare a plain string.",
  ],
  [
    /./,
    /^\W?redacted\W?$|\*{3}/i,
    "The value is redacted, and no longer has its format. Leave it out, or declare a plain string.",
  ],
  [/^email$/, /<.+@.+>$/, "An email is the address alone, without a display name."],
  [/^ipv[46]$/, /\/\d+$/, "This is a range, with a prefix length. The format is for one address."],
  [/^(ipv4|hostname)$/, /^[\w.-]+:\d+$/, "A port follows the host. Cut it off, or declare a plain string."],
  [/^ipv4$/, /:.*:/, 'This is an IPv6 address. Allow the format "ipv6" too, in an anyOf.'],
  [
    /time$/,
    /(^|[Tt ])\d\d:\d\d(:\d\d(\.\d+)?)?$/,
    "The time has no zone. RFC 3339 needs seconds, and Z or an offset such as +01:00.",
    {
      python: "A naive datetime is written so: use datetime.now(timezone.utc), and annotate it as AwareDatetime.",
      java: "A LocalDateTime is written so: use OffsetDateTime or Instant.",
      dotnet: "A DateTime of unspecified kind is written so: use DateTimeOffset.",
      other: "Use a zone-aware timestamp.",
    },
  ],
  [
    /time$/,
    /:\d\d(\.\d+)?[+-]\d\d(\d\d)?$/,
    "RFC 3339 writes an offset with a colon and minutes, as +01:00.",
    {
      python: "Use isoformat(), not strftime's %z.",
      java: "In a pattern write XXX, not Z.",
      php: "Use DATE_ATOM, not DATE_ISO8601.",
    },
  ],
  [
    /^date-time$/,
    /^\d{4}-\d\d-\d\d \d\d:/,
    "RFC 3339 has a T between the date and the time.",
    { python: "Use isoformat(), not str()." },
  ],
  [/time$/, /(^|[Tt])\d\d:\d\d(Z|[+-]\d\d:\d\d)$/, "The seconds are missing. RFC 3339 needs them, even as :00."],
  [/^date-time$/, /^\d{4}-\d\d-\d\d$/, 'This is a date without a time. Add one, or declare the format "date".'],
  [/^date$/, /^\d{4}-\d\d-\d\d[T ]/, 'This has a time too. Cut it off, or declare the format "date-time".'],
  [
    /^duration$/,
    /^-P|^P.*\d[.,]\d/,
    "ISO 8601 allows a fraction and a sign, but RFC 3339's duration has neither.",
    {
      python:
        'Pydantic writes a timedelta so. Round it to whole seconds, or send a number: ser_json_timedelta="float".',
      other: "Round it to whole seconds, or declare a plain string.",
    },
  ],
  [
    /^duration$/,
    /^P(\d+Y\d+D|.*T\d+H\d+S$)/,
    "RFC 3339's duration skips no unit between two others. Write the zero, as in PT1H0M5S, or declare a plain string.",
  ],
  [/^uuid$/, /^[\da-f]{32}$/i, "The hyphens are missing.", { python: "Send str(id), not id.hex." }],
  [/^uuid$/, /^(urn:uuid:|\{)/i, "A uuid is only the digits and their hyphens. Cut off what stands around them."],
  [/^hostname$/, /[^.]\.$/, "A hostname has no dot at its end."],
];

export const TEXT_CAUSES: Cause<"assertion">[] = [
  {
    id: "format",
    diagnose({ keyword, schema: { format = "" }, spot }, { setting }) {
      if (keyword !== "format") return undefined;
      const text = wordOf(spot.value);
      const [, , hint, fixes = {}] =
        FORMAT_SLIPS.find(([name, form]) => name.test(format) && form.test(text.slice(0, 200))) ?? [];
      if (hint) return sentences(hint, inLanguage(setting, fixes));
      return /^uri(-reference)?$/.test(format) && uriFault(text, format !== "uri");
    },
  },
  {
    id: "exponent",
    diagnose({ keyword, schema, spot }, matcher) {
      const text = wordOf(spot.value);
      if (keyword !== "pattern" || !/^-?\d+(\.\d+)?e[+-]?\d{1,3}$/i.test(text)) return undefined;
      const plain = new Big(text).toFixed();
      const fix = inLanguage(matcher.setting, {
        python: 'For a Decimal, use format(value, "f").',
        java: "Use toPlainString().",
      });
      return (
        matcher.accepts(schema, plain) &&
        sentences(`The number is written with an exponent. As "${plain}" it would fit.`, fix)
      );
    },
  },
];

/** Whether a text is JSON as far as it goes, or up to a remark that was put in place of the rest. */
function isCutShort(text: string): boolean {
  if (!/^\s*(\{\s*"|\[\s*[{["\d])/.test(text)) return false;
  if (/truncat|\.\.\.|…/i.test(text.slice(-300))) return true;
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < text.length; at += 1) {
    const character = text[at];
    if (character === "\\") at += 1;
    else if (character === '"') isInString = !isInString;
    else if (!isInString)
      depth += character === "{" || character === "[" ? 1 : character === "}" || character === "]" ? -1 : 0;
  }
  return depth > 0;
}

const NOT_JSON: [form: RegExp, hint: string, onlyIn?: Setting["kind"]][] = [
  [
    /^\s*(<br \/>\s*<b>|PHP )?(Warning|Notice|Deprecated)(<\/b>)?: /,
    "PHP printed a warning before the JSON. Mend its cause, and turn display_errors off.",
  ],
  [/^\p{Cc}\ufffd\p{Cc}/u, "These are gzip's bytes. Send Content-Encoding: gzip with them, and compress only once."],
  [/^\s*```/, "The JSON is inside a Markdown code fence. Send it bare."],
  [/^\s*(data|event): /, "This is an event stream. Declare text/event-stream, or send one JSON value."],
  [/^\s*</, "This is HTML or XML, perhaps the error page of a proxy or a framework."],
  [/^[^\0]{0,2}\0[^\0]\0/, "This looks like UTF-16. JSON is always UTF-8."],
  [
    /^\s*[{[].*[}\]]\s*\n\s*[{[]/,
    "This looks like JSON Lines, or a handler that wrote twice. Declare application/jsonl, or send one JSON value.",
  ],
  [
    /^\s*\{"[^\n]*\}\{"/,
    "A second JSON value follows the first. Look for a handler that goes on after writing an error.",
  ],
  [/^\s*[^\s{[][^\n]*\n(.*\n){0,20}?\s*[{[]/, "Other text comes before the JSON. Write logs to stderr.", "mtp"],
  [/^\s*[^\s{[][^\n]*\n(.*\n){0,20}?\s*[{[]/, "Other text comes before the JSON."],
  [
    /[:,[]\s*(NaN|-?Infinity)\b/,
    "JSON has no NaN or Infinity, though Python's json module writes them unless allow_nan is off.",
  ],
  [/^\s*[{[]+\s*'|:\s*(None|True|False)\b/, "This looks like a Python value printed with str(). Use json.dumps."],
  [/^\s*\{:?"?\w+"? ?=>/, "This looks like a Ruby hash printed with to_s. Use to_json."],
  [
    /^[^\s{["][^{[\p{Cc}]*\s?$/u,
    "This is plain text. As JSON, a string needs its quotes; or declare text/plain.",
    "http",
  ],
];

/** Why a text that should be JSON is not. */
export function notJsonHint(text: string, kind?: Setting["kind"]): string | undefined {
  const start = text.slice(0, 20_000);
  const hint = NOT_JSON.find(([form, , onlyIn = kind]) => onlyIn === kind && form.test(start))?.[1];
  return (
    hint ?? (isCutShort(text) ? "The JSON is cut short, as by a size limit or a write that did not finish." : undefined)
  );
}

/** Why the text block of a result without structured content holds no JSON, where it was meant to. */
export function brokenBlockHint(texts: string[]): string | undefined {
  const text = texts.find(
    (each) => (looksLikeJson(each) || each.startsWith("```json")) && tryParseJson(each) === undefined,
  );
  if (text === undefined) return undefined;
  if (isCutShort(text))
    return "The JSON in the text block is cut short, so a size limit has probably replaced the whole result. Keep structuredContent, and shorten the value itself: send fewer rows, or a page.";
  const hint = notJsonHint(text);
  return hint && `The text block is not JSON either. ${hint} Send the value as structuredContent.`;
}

import { own } from "../json/value.ts";
import { STANDARD_FORMATS } from "../verdict/formats.ts";

/** Longer text has no format worth naming, and could overflow the stack in a format's pattern. */
const LONGEST = 2048;

/** Each with a narrower look where the format alone would take in ordinary text, as `uri` takes "note:1". */
const LOOKS = new Map<string, RegExp>([
  ["date-time", /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:\d\d)$/],
  ["date", /^\d{4}-/],
  ["time", /^\d\d:.*(Z|[+-]\d\d:\d\d)$/],
  ["duration", /^P(T|\d+[YMWD]\w)/],
  ["uuid", /^[\da-f]{8}-/i],
  ["email", /@/],
  ["uri", /^[a-z][a-z\d+.-]*:\/\//],
  ["ipv4", /^\d+\./],
  ["ipv6", /:.*:.*\d|\d.*:.*:/],
]);

/** Whether the validator would accept the text; undefined for a format that it does not know. */
export function hasFormat(text: string, name: string): boolean | undefined {
  const format: unknown = own(STANDARD_FORMATS, name);
  const test = typeof format === "object" && format && "validate" in format ? format.validate : format;
  if (test instanceof RegExp) return test.test(text);
  return typeof test === "function" ? test(text) : undefined;
}

export function formatOfAll(texts: string[]): string | undefined {
  for (const [name, look] of LOOKS) {
    if (texts.every((text) => text.length <= LONGEST && look.test(text) && hasFormat(text, name))) return name;
  }
  return undefined;
}

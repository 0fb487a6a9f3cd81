import { fullFormats } from "ajv-formats/dist/formats.js";
import { IPV4, IPV6, isEmail, isHostname } from "./formats/hosts.ts";
import { DURATION, isDate, isDateTime, isTime } from "./formats/time.ts";
import { isUriTemplate, uriFault } from "./formats/uri.ts";

/** The formats of JSON Schema that are asserted, each with a value that fits. Any other format is only a note. */
export const FORMAT_EXAMPLES = new Map([
  ["date-time", "2026-03-04T05:30:00Z"],
  ["date", "2026-03-04"],
  ["time", "05:30:00Z"],
  ["duration", "PT90M"],
  ["email", "name@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com/a"],
  ["uri-reference", "/a?b=c"],
  ["uri-template", "/pets/{id}"],
  ["uuid", "3f2504e0-4f89-41d3-9a0c-0305e82c3301"],
  ["json-pointer", "/a/0"],
  ["relative-json-pointer", "1/a"],
  ["regex", "^a+$"],
]);

/** Each by its RFC. Those of ajv-formats are used where the JSON Schema Test Suite finds no fault in them. */
export const STANDARD_FORMATS = {
  "date-time": isDateTime,
  date: isDate,
  time: isTime,
  duration: DURATION,
  email: isEmail,
  hostname: isHostname,
  ipv4: IPV4,
  ipv6: IPV6,
  uri: (text: string) => uriFault(text) === undefined,
  "uri-reference": (text: string) => uriFault(text, true) === undefined,
  "uri-template": isUriTemplate,
  uuid: /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i,
  "json-pointer": fullFormats["json-pointer"],
  "relative-json-pointer": fullFormats["relative-json-pointer"],
  regex: isRegex,
};

function isRegex(text: string): boolean {
  try {
    return Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}

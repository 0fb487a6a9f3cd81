import { fullFormats } from "ajv-formats/dist/formats.js";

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

export const STANDARD_FORMATS = Object.fromEntries(
  Object.entries(fullFormats).filter(([name]) => FORMAT_EXAMPLES.has(name)),
);

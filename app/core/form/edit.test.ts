import fc from "fast-check";
import { expect, it } from "vitest";
import { parseJson, stringifyJson } from "../json/text.ts";
import { typedNumber, withKeyRenamed, withValue } from "./edit.ts";
import { withoutMasks } from "./masks.ts";
import { unfoldedAtFirst } from "./unfold.ts";

it.each([
  ["-", '"-"'],
  ["1e", '"1e"'],
  [".", '"."'],
  ["0x10", '"0x10"'],
  ["1.", "1"],
  ["1.0", "1"],
  ["-.5", "-0.5"],
  [" +007 ", "7"],
  ["1e3", "1000"],
  ["0.10000000000000000001", "0.10000000000000000001"],
])("a number box with %j sends %s", (text, sent) => expect(stringifyJson(typedNumber(text))).toBe(sent));

it("sends every 64-bit integer digit for digit", () => {
  const integers = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 64n }).map(String);
  fc.assert(
    fc.property(integers, (digits) => stringifyJson(typedNumber(digits)) === digits),
    { seed: 1 },
  );
});

it.each([
  ['{"a":1,"b":2}', "/a", null, '{"a":null,"b":2}'],
  ['{"a":1,"b":2}', "/a", undefined, '{"b":2}'],
  ['{"a":[1,2,3]}', "/a/1", undefined, '{"a":[1,3]}'],
  ['{"a/b":{}}', "/a~1b/", "", '{"a/b":{"":""}}'],
  ["{}", "/__proto__", 1, '{"__proto__":1}'],
])("%s with %s set to %j", (before, pointer, value, after) => {
  const root = parseJson(before);
  expect(stringifyJson(withValue(root, pointer, value))).toBe(after);
  expect(stringifyJson(root)).toBe(before);
});

it("renames a key in place", () => {
  expect(stringifyJson(withKeyRenamed({ a: 1, b: 2 }, "a", "__proto__"))).toBe('{"__proto__":1,"b":2}');
});

it("unsets masked fields, and leaves other text as it was typed", () => {
  expect(parseJson(withoutMasks('{"a":[{"pin":"********","b":1}]}'))).toEqual({ a: [{ b: 1 }] });
  expect(withoutMasks('{"a": 1.0,')).toBe('{"a": 1.0,');
});

it("opens only the first few containers of a large value", () => {
  const open = unfoldedAtFirst({ rows: Array.from({ length: 1000 }, () => ({ tags: [] })) });
  expect([open.has("/rows/0"), open.has("/rows/20"), open.has("/rows/0/tags")]).toEqual([true, false, false]);
});

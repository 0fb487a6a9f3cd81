import fc from "fast-check";
import { expect, test } from "vitest";
import { canonicalJson, equalJson } from "./equal.ts";
import { readNumber } from "./number.ts";
import { parseJson, stringifyJson, tryParseJson } from "./text.ts";

test.each([
  "9007199254740993",
  '{"a":-9223372036854775808,"b":[0.12345678901234567890123,1e400,1e-400]}',
  '{"__proto__":9007199254740993}',
  '["x: 9007199254740993,","\\\\",9007199254740993]',
  '{"a\\":9007199254740993,":18446744073709551615}',
])("keeps every digit of %s", (text) => {
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test.each([
  ['{\n  "a": 1,\n}', 3, 1, "comma"],
  ['{"a": 1\n "b": 2}', 2, 2, "comma"],
  ['{"a": NaN}', 1, 7, "not a JSON value"],
  ['{"a": 1 // note\n}', 1, 9, "comments"],
  ['{"a": [1', 1, 9, "closing ]"],
  ['{"a": 1, 9007199254740993}', 1, 10, "key"],
])("names the place of the error in %j", (text, line, column, words) => {
  expect(() => parseJson(text)).toThrow(
    expect.objectContaining({ position: { line, column }, message: expect.stringContaining(words) }),
  );
  expect(tryParseJson(text)).toBeUndefined();
});

test.each([
  ["1.0", "1", true],
  ["1000000000000000000000", "1e21", true],
  ["9007199254740993", "9007199254740992", false],
  ['{"a":1,"b":[2]}', '{"b":[2.0],"a":1}', true],
  ['{"a":null}', '{"b":null}', false],
  ["[]", "{}", false],
])("%s equals %s: %s", (a, b, equal) => {
  expect(equalJson(parseJson(a), parseJson(b))).toBe(equal);
  expect(canonicalJson(parseJson(a)) === canonicalJson(parseJson(b))).toBe(equal);
});

test("any value with large integers in it is printed as it was read", () => {
  const item = fc.oneof(
    fc.json(),
    fc.bigInt().map(String),
    fc.bigInt().map((digits) => JSON.stringify(`":${digits},`)),
  );
  fc.assert(
    fc.property(fc.array(item), (items) => {
      const text = `[${items.join()}]`;
      expect(equalJson(parseJson(stringifyJson(parseJson(text))), parseJson(text))).toBe(true);
      for (const digits of items.filter((each) => /^-?\d{17,}$/.test(each))) {
        if (BigInt(digits) !== BigInt(Number(digits)))
          expect(stringifyJson(parseJson(`[${digits}]`))).toBe(`[${digits}]`);
      }
    }),
    { seed: 1 },
  );
});

test("a number of any spelling is read as on its own, wherever it stands", () => {
  const literal = fc.stringMatching(/^-?[1-9]\d{0,20}(\.\d{1,20})?([eE][+-]?\d{1,3})?$/, { size: "medium" });
  const around = fc.constantFrom(["", ""], ["[", "]"], ['{"a":\n ', "\r\n}"], ["[", " ,1]"]);
  fc.assert(
    fc.property(literal, around, (number, [before, after]) => {
      const value = parseJson(before + number + after);
      expect(before === "" ? value : Object.values(value as object)[0]).toEqual(readNumber(number));
    }),
    { seed: 7, numRuns: 1000 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { portablePattern } from "./pattern.ts";

test.each([
  ["^\\d{2}\\:\\d{2}$", "09:45", "0945"],
  ["^[a-z\\_\\-]+$", "a_-", "^"],
  ["^[\\w-.]+$", "a-.", ","],
  ["^{[a-z]+}$", "{ab}", "ab"],
  ["\\A(?P<n>\\d+)\\z", "12", "A12z"],
  ["^[[:alpha:]]+$", "abZ", "a:]"],
  ["^\\p{Alnum}+$", "a1", "é"],
  ["(?i)^ab[c-e]\\d$", "AbD1", "abf1"],
])("%s accepts %s and refuses %s", (pattern, good, bad) => {
  const respelled = new RegExp(portablePattern(pattern), "u");
  expect([respelled.test(good), respelled.test(bad)]).toEqual([true, false]);
});

test.each(["(", "[b-a]", "a++", "\\Q.\\E"])("%s has no portable spelling", (pattern) => {
  expect(portablePattern(pattern)).toBeUndefined();
});

test("a respelled pattern matches what the original matches without the u flag", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    "-",
    "\\-",
    "\\:",
    "\\_",
    "\\w",
    "\\.",
    "[",
    "[^",
    "]",
    "{",
    "}",
    "{2}",
    "+",
    "^",
    "$",
    ":",
  );
  const text = fc.string({ unit: fc.constantFrom(..."ab-:_.[]{}^2"), maxLength: 3 });
  const compiles = (pattern) => {
    try {
      return Boolean(new RegExp(pattern));
    } catch {
      return false;
    }
  };
  const patterns = fc
    .array(piece, { maxLength: 7 })
    .map((pieces) => pieces.join(""))
    .filter(compiles);
  fc.assert(
    fc.property(patterns, fc.array(text, { minLength: 20 }), (pattern, texts) => {
      const respelled = portablePattern(pattern);
      fc.pre(respelled !== undefined);
      for (const each of texts) expect(new RegExp(respelled, "u").test(each)).toBe(new RegExp(pattern).test(each));
    }),
    { seed: 2, numRuns: 1000 },
  );
});

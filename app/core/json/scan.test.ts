import fc from "fast-check";
import { expect, test } from "vitest";
import { scanJson } from "./scan.ts";
import { parseJson, stringifyJson, tryParseJson } from "./text.ts";

test.each([parseJson, tryParseJson, scanJson])(
  "an escaped key is read rightly after a key with a backslash: %#",
  (parse) => {
    const text = String.raw`{"a":{"h":1,"\\":1},"b":{"h":1,"\n":9007199254740993},"c":{"h":1,"\t":[]}}`;
    expect(stringifyJson(parse(text))).toBe(text);
  },
);

test("scanning gives back any value", () => {
  const keepsText = fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.constantFrom(0, 2), (value, indent) => {
    expect(JSON.stringify(scanJson(JSON.stringify(value, undefined, indent)))).toBe(JSON.stringify(value));
  });
  fc.assert(keepsText, { seed: 13, numRuns: 300 });
});

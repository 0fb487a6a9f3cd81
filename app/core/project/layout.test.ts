import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "../json/text.ts";
import { inLayoutOf } from "./layout.ts";

const TEXT = `{
\t"calls": [
\t\t{ "name": "a", "arguments": { "id": 9007199254740993, "price": 1.50 } },
\t\t{ "name": "b" }
\t]
}
`.replaceAll("\n", "\r\n");

function changed(change) {
  const after = parseJson(TEXT);
  change(after.calls);
  return inLayoutOf(TEXT, parseJson(TEXT), after);
}

test("only what changed is written anew, in the file's own indent and line ends", () => {
  expect(changed((calls) => Object.assign(calls[0], { name: "c" }))).toBe(TEXT.replace('"a"', '"c"'));
  expect(changed((calls) => Object.assign(calls[1], { tool: "t" }))).toBe(TEXT.replace('"b"', '"b", "tool": "t"'));
  expect(changed((calls) => calls.shift())).toBe(TEXT.replace(/\t\t\{ "name": "a".*\r\n/, ""));
  expect(changed((calls) => calls.push({ name: "c" }))).toBe(
    TEXT.replace('"b" }', '"b" },\r\n\t\t{\r\n\t\t\t"name": "c"\r\n\t\t}'),
  );
});

test("the text always holds the new value", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "a", "\n  b"),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("a", "b", '"'), tie("value")),
    ),
  }));
  const property = fc.property(value, value, fc.constantFrom(0, 2, 4), (before, after, indent) => {
    const text = inLayoutOf(JSON.stringify(before, null, indent), before, after);
    expect(stringifyJson(parseJson(text))).toBe(stringifyJson(after));
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

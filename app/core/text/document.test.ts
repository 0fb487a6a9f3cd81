import fc from "fast-check";
import { parse as parseJsonc } from "jsonc-parser";
import { expect, test } from "vitest";
import { childPointer } from "../json/pointer.ts";
import { stringifyJson } from "../json/text.ts";
import { parseDocument } from "./document.ts";
import { locate } from "./locate.ts";

const parse = (text, warn = () => {}) => parseDocument(text, "api.yaml", warn);

test.each([
  ["a: 2024-01-05", '{"a":"2024-01-05"}'],
  ["a: [yes, no, on, 1_000, 12:30, .inf]", '{"a":["yes","no","on","1_000","12:30",".inf"]}'],
  ["a: [+1, 007, .5, 5., 1e3, 0x1F, -0.50]", '{"a":[1,7,0.5,5,1000,31,-0.5]}'],
  ["a: 9223372036854775807", '{"a":9223372036854775807}'],
  ["a: &x {b: 1}\nc: {<<: *x, d: 2}", '{"a":{"b":1},"c":{"b":1,"d":2}}'],
  ["---\na: 1\n---\n", '{"a":1}'],
  ["{a: 1}", '{"a":1}'],
  ["__proto__: 1", '{"__proto__":1}'],
])("reads %j", (text, json) => {
  expect(stringifyJson(parse(text))).toBe(json);
});

test("a repeated key gives its last value and a warning", () => {
  const warnings = [];
  expect(parse("a: 1\na: 2", (message) => warnings.push(message))).toEqual({ a: 2 });
  expect(warnings).toEqual([expect.stringContaining("Line 2")]);
});

const bomb = Array.from({ length: 12 }, (_, i) => `l${i}: &l${i} [${Array(9).fill(i ? `*l${i - 1}` : "x")}]`).join(
  "\n",
);

test.each([
  ["a:\n  b: 1\n c: 2", /^Line 3, column 2/],
  [bomb, /aliases expand/],
  ["a: &x\n  b: *x", /inside its own anchor/],
  ["a: 1\n---\nb: 2", /2 YAML documents/],
  ['// note\n{"a": 1}', /^Line 1, column 1.*no comments/],
  ["<!DOCTYPE html><html>", /HTML page/],
  ["\ufffd\ufffd{\0}\0", /UTF-16/],
  ["  \n", /empty/],
  [`a: ${"[".repeat(5000)}`, /nest/],
])("refuses %#", (text, reason) => {
  expect(() => parse(text)).toThrow(reason);
});

const YAML =
  "# note\ninfo:\n  title: T\npaths:\n  /a/b:\n    # why\n    get:\n      tags:\n        - x\n        - {y: 1}\n\n      200: ok\nend: 1\n";
const JSON_TEXT = '{\n  "a/b": {\n    "list": [1, {"c": 2}]\n  }\n}';

test.each([
  [YAML, "/info", 2, "info:\n  title: T"],
  [YAML, "/paths/~1a~1b/get/tags/1", 10, "{y: 1}"],
  [YAML, "/paths/~1a~1b/get/tags/1/y", 10, "y: 1"],
  [YAML, "/paths/~1a~1b/get/200", 12, "200: ok"],
  [YAML, "/info/nowhere", 2, "info:\n  title: T"],
  [JSON_TEXT, "/a~1b/list/1/c", 3, '"c": 2'],
])("locates %#", (text, pointer, line, slice) => {
  const span = locate(text, pointer);
  expect([span.line, text.slice(span.start, span.end)]).toEqual([line, slice]);
});

test("every value of a JSON text is located at its own characters", () => {
  const key = fc.string({ unit: fc.constantFrom(...'a0"\\{}[],:/~ é\n') });
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof({ maxDepth: 4 }, key, fc.integer(), fc.array(tie("json")), fc.dictionary(key, tie("json"))),
  }));
  const property = fc.property(fc.array(json), fc.constantFrom("", "\t"), (root, indent) => {
    const text = JSON.stringify(root, undefined, indent);
    const visit = (parent, pointer) => {
      for (const [name, value] of Object.entries(parent)) {
        const { start, end, line, column } = locate(text, childPointer(pointer, name));
        const [open, close] = Array.isArray(parent) ? "[]" : "{}";
        // The JSON.parse of Node 24 takes an escaped key for a backslash, once it has met a backslash in that place.
        expect(Object.values(parseJsonc(open + text.slice(start, end) + close))).toEqual([value]);
        const before = text.slice(0, start).split("\n");
        expect([line, column]).toEqual([before.length, before.at(-1).length + 1]);
        if (typeof value === "object") visit(value, childPointer(pointer, name));
      }
    };
    visit(root, "");
  });
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test("a value is located beside one that is too deep for the call stack", () => {
  const text = `{"deep": ${"[".repeat(100_000)}${"]".repeat(100_000)},\n"a": 1, "a": 2}`;
  expect(locate(text, "/a")).toMatchObject({ line: 2, column: 9 });
});

import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { excerptOf } from "./excerpt.ts";

const large = Object.fromEntries(Array.from({ length: 20_000 }, (_, n) => [`key${n}`, { value: n }]));

test("a small file is shown whole", () => {
  const text = "a: 1\nb:\n  c: 2\n";
  expect(excerptOf(text, "/b")).toEqual({
    text,
    language: "yaml",
    firstLine: 1,
    part: { start: 5, end: 14, line: 2 },
    whole: true,
  });
});

test.each([
  ["JSON", JSON.stringify(large, undefined, 2)],
  ["YAML", dump(large)],
  ["CRLF", dump(large).replaceAll("\n", "\r\n")],
])("a large %s file gives a slice of whole lines, with their own numbers", (_, file) => {
  const { text, firstLine, part, whole } = excerptOf(file, "/key15000");
  const lines = text.split("\n");
  expect(whole).toBe(false);
  expect(lines).toEqual(file.split("\n").slice(firstLine - 1, firstLine - 1 + lines.length));
  expect(text.length).toBeLessThan(5_000);
  expect(text.slice(part?.start, part?.end).replace(/\W/g, "")).toBe("key15000value15000");
});

test("a minified file is cut at the part", () => {
  expect(excerptOf(JSON.stringify(large), "/key15000").text).toBe('"key15000":{"value":15000}');
});

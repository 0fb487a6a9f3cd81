import { expect, test } from "vitest";
import { load, object, ref, returning } from "../sources/testing/load.ts";
import { findingsOf } from "./findings.ts";
import { compareSources } from "./sources.ts";

const changes = async (before, after) => findingsOf(compareSources(await load(before), await load(after)));

test("leaving int32 is one change, with a number that shows it", async () => {
  const [narrow, wide] = ["int32", "int64"].map((format) => returning(object({ n: { type: "integer", format } })));
  const found = await changes(narrow, wide);
  expect(found).toMatchObject([{ severity: "error", rule: "format-changed", acceptedBy: "new", byFormat: true }]);
  expect(found[0].example.n | 0).not.toBe(found[0].example.n);
});

test("a list parameter that takes one value is shown by a list of two", async () => {
  const taking = (schema) => ({
    openapi: "3.0.3",
    paths: { "/x": { get: { parameters: [{ name: "t", in: "query", schema }] } } },
  });
  const found = await changes(taking({ type: "array", items: { type: "string" } }), taking({ type: "string" }));
  expect(found).toMatchObject([{ severity: "error", example: { t: [expect.any(String), expect.any(String)] } }]);
});

test("children that are too many to follow are said to be, when one changes", async () => {
  const family = (type) => {
    const children = Array.from({ length: 300 }, (_, n) => [
      `C${n}`,
      { allOf: [ref("Base"), object({ a: { type } })] },
    ]);
    const Base = { ...object({ kind: { type: "string" } }), discriminator: { propertyName: "kind" } };
    return returning(ref("Base"), { Base, ...Object.fromEntries(children) });
  };
  expect(await changes(family("string"), family("string"))).toEqual([]);
  expect(await changes(family("string"), family("integer"))).toMatchObject([
    { severity: "warning", rule: "undecided", message: expect.stringContaining('256 children of "Base"') },
  ]);
});

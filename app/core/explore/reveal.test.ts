import { expect, test } from "vitest";
import { viewOfSchema } from "../schema/standalone.ts";
import { firstPointer, jqPath, samplePointer } from "./field-path.ts";
import { nodeAt, pathOf } from "./node.ts";
import { keyForPointer, marksOf } from "./reveal.ts";

const view = viewOfSchema({
  properties: {
    pets: { items: { oneOf: [{ $ref: "#/$defs/Cat" }, { $ref: "#/$defs/Dog" }] } },
    "a/b": { properties: { total: true }, additionalProperties: { properties: { n: true } } },
    pair: { prefixItems: [true, { properties: { x: true } }] },
    grid: { items: { items: { properties: { y: true } } } },
    self: { $ref: "#" },
  },
  $defs: {
    Cat: { properties: { name: { type: "string" } } },
    Dog: { properties: { name: { type: "string" }, bark: true } },
  },
});

test.each([
  ["", [], ""],
  ["/pets/3", [], "/pets"],
  ["/pets/3", ["/$defs/Dog"], "/pets/~oneOf1"],
  ["/pets/3/bark", [], "/pets/~oneOf1/bark"],
  ["/pets/3/name", ["/$defs/Dog/properties/name/type"], "/pets/~oneOf1/name"],
  ["/pets/3/name", ["/$defs/Cat/properties/name"], "/pets/~oneOf0/name"],
  ["/a~1b/total", [], "/a~1b/total"],
  ["/a~1b/other/n", [], "/a~1b/~key/n"],
  ["/pair/1/x", [], "/pair/~at1/x"],
  ["/grid/0/7/y", [], "/grid/y"],
  ["/self/self/grid", [], "/self/self/grid"],
  ["/self/undeclared/deeper", [], "/self"],
])("the value at %j with %j belongs to the row %j", (pointer, places, key) => {
  expect(keyForPointer(view, pointer, places)).toBe(key);
});

test.each([
  ["", ".", ""],
  ["/pets/~oneOf1/bark", ".pets[].bark", "/pets/0/bark"],
  ["/a~1b/~key/n", '.["a/b"][].n', "/a~1b/{key}/n"],
  ["/pair/~at1/x", ".pair[1].x", "/pair/1/x"],
  ["/grid/y", ".grid[][].y", "/grid/0/0/y"],
])("the row %j is %s", (key, jq, pointer) => {
  const path = pathOf(nodeAt(view, key));
  expect([jqPath(path), samplePointer(path)]).toEqual([jq, pointer]);
});

test("a row leads to the first value that the reply has for it", () => {
  const reply = { pets: [{ name: "Tom" }, { bark: true }], "a/b": { total: { n: 0 }, k: { n: 1 } } };
  const pointers = ["/pets/~oneOf1/bark", "/a~1b/~key/n", "/grid"].map((key) =>
    firstPointer(reply, pathOf(nodeAt(view, key))),
  );
  expect(pointers).toEqual(["/pets/1/bark", "/a~1b/k/n", undefined]);
});

test("a row is marked once for each finding, by the gravest", () => {
  const marks = marksOf(view, [
    { rule: "a", severity: "warning", message: "rounded", dataPointers: ["/grid/0/0/y"] },
    { rule: "b", severity: "error", message: "wrong", dataPointers: ["/grid/0/0/y", "/grid/1/0/y"] },
    { rule: "c", severity: "info", message: "undeclared", dataPointers: ["/extra"] },
  ]);
  expect([...marks]).toEqual([["/grid/y", { severity: "error", messages: ["rounded", "wrong"] }]]);
});

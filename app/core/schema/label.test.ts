import { expect, test } from "vitest";
import { object } from "../sources/testing/load.ts";
import { branchesOf, typeLabel } from "./label.ts";
import { shapeOf } from "./shape.ts";
import { viewOfSchema } from "./standalone.ts";

const $defs = { Pet: object({ name: { type: "string" } }), Loop: { type: "array", items: { $ref: "#/$defs/Loop" } } };
const pet = { $ref: "#/$defs/Pet" };
const view = (schema) => viewOfSchema({ ...schema, $defs });

test.each([
  [{ type: ["string", "null"] }, "string or null"],
  [{ anyOf: [pet, { type: "null" }] }, "Pet or null"],
  [{ type: "array", items: pet }, "Pet[]"],
  [{ items: { type: ["string", "integer"] } }, "(string or integer)[]"],
  [{ allOf: [pet], description: "x" }, "Pet"],
  [{ allOf: [pet, object({ age: {} })] }, "object"],
  [{ type: "object", allOf: [{ anyOf: [pet, { type: "null" }] }] }, "Pet"],
  [{ enum: ["a", null] }, "string or null"],
  [{ prefixItems: [pet] }, "tuple"],
  [{ $ref: "#/$defs/Loop" }, "Loop"],
  [{ $ref: "#/$defs/Gone" }, "unknown"],
  [{ not: {} }, "never"],
  [{}, "any"],
])("%j is %s", (schema, label) => {
  expect(typeLabel(view(schema), view(schema).root)).toBe(label);
});

test("allOf is merged, and a part that conflicts is kept apart", () => {
  const whole = view({ allOf: [pet, object({ age: { type: "integer" } }), { type: "string" }] });
  const { schema, conflicts } = shapeOf(whole, whole.root);
  expect([Object.keys(schema.properties), schema.required]).toEqual([
    ["name", "age"],
    ["name", "age"],
  ]);
  expect(conflicts).toMatchObject([{ type: "string" }]);
});

test("branches are labelled by tag, title, name, then type", () => {
  const tagged = (kind) => object({ version: { const: 1 }, kind: { const: kind } }, { title: "T" });
  const union = view({ oneOf: [tagged("git"), tagged("svn"), { ...pet, title: "Animal" }, pet, { type: "string" }] });
  expect(branchesOf(union, union.root).map(({ label }) => label)).toEqual(["git", "svn", "Animal", "Pet", "string"]);
});

import { describe, expect, test } from "vitest";
import { object, ref, returning } from "../sources/testing/load.ts";
import { judge } from "./testing/judge.ts";

const text = { type: "string" };
const found = async (description, value) => {
  const { outcome, findings } = await judge(description, { kind: "pasted" }, value);
  return [outcome, ...findings.map(({ severity, rule, dataPointers }) => `${severity} ${rule} ${dataPointers}`)].join(
    "; ",
  );
};

const fleet = (refer, discriminator, ofYacht = {}) => ({
  Craft: object({ kind: text }, { discriminator }),
  Yacht: { allOf: [refer("Craft"), { properties: { rig: { enum: ["sloop"] }, tender: refer("Craft") } }], ...ofYacht },
  Racer: { allOf: [refer("Yacht"), object({ sail: { type: "integer" } })] },
  Barge: { allOf: [refer("Craft")] },
});

describe("Swagger's discriminator chooses the schema", () => {
  const definition = (name) => ({ $ref: `#/definitions/${name}` });
  const swagger = (schema, ofYacht) => ({
    swagger: "2.0",
    paths: { "/x": { get: { responses: { 200: { schema } } } } },
    definitions: fleet(definition, "kind", ofYacht),
  });

  test.each([
    ["Craft", { kind: "Craft" }, "valid"],
    ["Craft", { kind: "Yacht", rig: "sloop" }, "valid"],
    ["Craft", { kind: "Yacht", rig: "steam" }, "invalid; error not-listed /rig"],
    ["Craft", { kind: "Racer" }, "invalid; error missing-field /sail"],
    ["Craft", { kind: "Yacht", tender: { kind: "Racer", sail: "1" } }, "invalid; error wrong-type /tender/sail"],
    ["Craft", { kind: "Barge", rig: "steam" }, "valid; info undeclared-field /rig"],
    ["Craft", { kind: "yacht" }, "valid; warning unknown-tag /kind"],
    ["Craft", {}, "invalid; error missing-field /kind"],
    ["Yacht", { kind: "Racer" }, "invalid; error missing-field /sail"],
    ["Yacht", { kind: "Barge" }, "valid; warning unknown-tag /kind"],
  ])("%s with %j", async (name, value, expected) => {
    expect(await found(swagger(definition(name)), value)).toBe(expected);
  });

  test("by a vendor's own tag, in a list", async () => {
    const description = swagger({ type: "array", items: definition("Craft") }, { "x-ms-discriminator-value": "y" });
    expect(await found(description, [{ kind: "Barge" }, { kind: "y", rig: 1 }])).toBe(
      "invalid; error not-listed /1/rig",
    );
  });
});

describe("OpenAPI 3's discriminator warns, and changes no verdict", () => {
  test.each([
    [{}, { kind: "Yacht", rig: "sloop" }, "valid"],
    [{}, { kind: "Yacht", rig: "steam" }, "valid; warning not-listed /rig"],
    [{ mapping: { y: "Yacht" } }, { kind: "y", rig: "steam" }, "valid; warning not-listed /rig"],
    [{ mapping: { y: "#/components/schemas/Racer" } }, { kind: "y" }, "valid; warning missing-field /sail"],
    [{ defaultMapping: "Racer" }, { kind: "raft" }, "valid; warning missing-field /sail"],
  ])("on a parent, with %j and %j", async (more, value, expected) => {
    expect(await found(returning(ref("Craft"), fleet(ref, { propertyName: "kind", ...more })), value)).toBe(expected);
  });

  const pets = { Cat: object({ kind: text, lives: text }), Dog: object({ kind: text, bark: text }) };
  test.each([
    [{}, { kind: "Cat", lives: "9" }, "valid"],
    [{}, { kind: "Dog", lives: "9" }, "valid; warning missing-field /bark"],
    [{}, { kind: "Eel", lives: "9" }, "valid; warning unknown-tag /kind"],
    [{ defaultMapping: "Cat" }, { kind: "Eel", lives: "9" }, "valid"],
    [{ defaultMapping: "Cat" }, { kind: "Eel" }, "invalid; error missing-field /lives"],
  ])("on a union, with %j and %j", async (more, value, expected) => {
    const union = { oneOf: [ref("Cat"), ref("Dog")], discriminator: { propertyName: "kind", ...more } };
    expect(await found(returning(union, pets, "3.2.0"), value)).toBe(expected);
  });

  test("a child with a mapping of its own still answers to its parent's", async () => {
    const tags = (mapping) => ({ propertyName: "kind", mapping });
    const schemas = fleet(ref, tags({ y: "Yacht" }), { discriminator: tags({ r: "Racer" }) });
    expect(await found(returning(ref("Yacht"), schemas), { kind: "y" })).toBe("valid");
    expect(await found(returning(ref("Yacht"), schemas), { kind: "r" })).toBe("valid; warning missing-field /sail");
  });

  test("a child that reaches its parent through an alias ends", async () => {
    const schemas = {
      Craft: object({ kind: text }, { discriminator: { propertyName: "kind", mapping: { y: "Yacht" } } }),
      Alias: ref("Craft"),
      Yacht: { allOf: [ref("Alias"), object({ rig: text })] },
    };
    expect(await found(returning(ref("Craft"), schemas), { kind: "y" })).toBe("valid; warning missing-field /rig");
  });
});

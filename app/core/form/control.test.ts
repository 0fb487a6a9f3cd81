import { describe, expect, it } from "vitest";
import { parseJson, stringifyJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { withTitledChoices } from "../mcp/elicitation.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { type Control, controlOf } from "./control.ts";
import { pickOption } from "./fit.ts";
import { membersOf, takesEntries } from "./members.ts";
import { startArguments, switchedValue } from "./start.ts";

function open(schema: unknown) {
  const view = viewOfSchema(schema as Json);
  const control = controlOf(view, view.root);
  return { view, control, options: control.kind === "union" ? control.options : [] };
}

function print(control: Control): string {
  const end = control.nullable ? "?" : "";
  if (control.kind === "choice") return `choice${stringifyJson(control.values)}${end}`;
  if (control.kind !== "union") return control.kind + end;
  return `(${control.options.map((option) => `${option.label}=${option.control.kind}`).join(" | ")})${end}`;
}

const tagged = (kind: string, more: object) => ({
  type: "object",
  required: ["kind"],
  properties: { kind: { const: kind }, name: { type: "string" }, ...more },
});
const pets = { oneOf: [tagged("cat", { lives: { type: "integer" } }), tagged("dog", { tricks: { type: "array" } })] };

describe("controlOf", () => {
  it.each([
    [{ type: "integer" }, "number"],
    [{ type: ["string", "null"] }, "text?"],
    [{ type: "boolean" }, "choice[true,false]"],
    [{ enum: ["a", null] }, 'choice["a"]?'],
    [{ anyOf: [{ $ref: "#/$defs/E" }, { type: "null" }], $defs: { E: { enum: [1, 2] } } }, "choice[1,2]?"],
    [{ oneOf: [{ const: "a" }, { const: "b" }, { type: "null" }] }, 'choice["a","b"]?'],
    [{ type: ["string", "integer"] }, "(string=text | integer=number)"],
    [{ properties: { a: true } }, "object"],
    [pets, "(cat=object | dog=object)"],
    [{}, "(string=text | number=number | boolean=choice | object=object | array=list)?"],
    [{ anyOf: [{ type: "string" }, { enum: ["a", "b"] }] }, '(string (1)=text | string ["a", "b"]=choice)'],
    [false, "choice[]"],
  ])("%j is %s", (schema, expected) => expect(print(open(schema).control)).toBe(expected));

  it("names choices by the titles of their branches, also in the older enumNames", () => {
    const titled = {
      title: "Hero",
      type: "string",
      oneOf: [{ const: "hero-1", title: "Superman" }, { const: "hero-2" }],
    };
    const { properties } = withTitledChoices({ properties: { pet: { enum: ["a", "b"], enumNames: ["Cat", "Dog"] } } });
    expect(open(titled).control).toMatchObject({ titles: new Map([["hero-1", "Superman"]]) });
    expect(open(properties.pet).control).toMatchObject({
      titles: new Map([
        ["a", "Cat"],
        ["b", "Dog"],
      ]),
    });
  });

  it("ends when each branch extends the union that lists it", () => {
    const extending = (field: string) => ({ allOf: [{ $ref: "#" }, { properties: { [field]: true } }] });
    const { view, options } = open({
      properties: { name: true },
      oneOf: [{ $ref: "#/$defs/Cat" }, { $ref: "#/$defs/Dog" }],
      $defs: { Cat: extending("lives"), Dog: extending("tricks") },
    });
    const fields = options.map(({ control }) => membersOf(view, control).map(({ key }) => key));
    expect(fields.map((keys) => keys.sort())).toEqual([
      ["lives", "name"],
      ["name", "tricks"],
    ]);
  });
});

describe("membersOf", () => {
  it("puts required fields first and read-only ones last, and has those of conditions", () => {
    const { view, control } = open({
      required: ["c", "undeclared"],
      properties: { id: { readOnly: true }, b: true, c: true, never: false },
      if: { required: ["b"] },
      then: { properties: { d: true } },
    });
    expect(membersOf(view, control).map(({ key }) => key)).toEqual(["c", "undeclared", "b", "d", "id"]);
  });

  it.each([
    [{ type: "object" }, true],
    [{ properties: { a: true } }, false],
    [{ properties: { a: true }, additionalProperties: { type: "string" } }, true],
    [{ type: "object", additionalProperties: false }, false],
    [{ patternProperties: { "^x-": true }, additionalProperties: false }, true],
  ])("%j takes the user's own keys: %s", (schema, expected) => {
    expect(takesEntries(open(schema).control)).toBe(expected);
  });
});

describe("pickOption", () => {
  const byFields = {
    anyOf: [
      { title: "A", required: ["a"] },
      { title: "B", required: ["b"] },
    ],
  };
  it.each([
    [pets, { kind: "dog", lives: 9 }, "dog"],
    [byFields, { b: 1 }, "B"],
    [{ type: ["number", "string"] }, "5", "string"],
    [{ anyOf: [{ type: "string" }, { title: "Clear", enum: [""] }] }, "", "Clear"],
    [{ anyOf: [{ items: { type: "number" } }, { items: { type: "string" } }] }, ["a"], "string[]"],
  ])("in %j, %j is %s", (schema, value, label) => {
    const { view, options } = open(schema);
    expect(pickOption(view, options, value as Json).label).toBe(label);
  });

  it("stays with a number box that holds a half-typed number", () => {
    const { view, options } = open({ type: ["string", "number"] });
    expect(pickOption(view, options, "-", options[1]).label).toBe("number");
  });

  it("keeps shared fields, and only those, when the branch changes", () => {
    const { view, options } = open(pets);
    const cat = { kind: "cat", name: "Tom", lives: 9 };
    expect(switchedValue(view, options[1], cat)).toEqual({ kind: "dog", name: "Tom" });
  });
});

describe("startArguments", () => {
  it.each([
    ['{"properties":{"a":{"default":1}}}', "{}"],
    ['{"required":["a","b"],"properties":{"a":{"default":1},"b":{"type":"string"}}}', '{"a":1}'],
    ['{"required":["a"],"properties":{"a":{"examples":[9007199254740993]}}}', '{"a":9007199254740993}'],
    ['{"required":["a"],"properties":{"a":{"type":"string","default":null}}}', "{}"],
    ['{"required":["a"],"properties":{"a":true,"b":true},"examples":[{"a":1,"b":2}]}', '{"a":1}'],
    ['{"required":["a","b"],"properties":{"a":{"type":"array"},"b":{"type":"object"}}}', '{"a":[],"b":{}}'],
    ['{"required":["next"],"properties":{"next":{"$ref":"#"}}}', '{"next":{"next":{}}}'],
    ['{"required":["__proto__"],"properties":{"__proto__":{"const":1}}}', '{"__proto__":1}'],
  ])("%s starts as %s", (schema, expected) => {
    expect(stringifyJson(startArguments(viewOfSchema(parseJson(schema))))).toBe(expected);
  });
});

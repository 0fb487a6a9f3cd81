import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { schemaFindings, viewOf } from "../../sources/select.ts";
import { load, object, ref, returning } from "../../sources/testing/load.ts";
import { judgeValue } from "../../verdict/judge.ts";
import { toolWith } from "../../verdict/testing/judge.ts";
import { standalone } from "../standalone.ts";

const text = { type: "string" };
const A = object({ n: { type: "integer" } });

/** Outshape and stock Ajv, on the printed schema, must both give the expected verdicts. */
async function expectMeaning(description, valid, invalid, side = "output") {
  const source = await load(description);
  const [tool] = source.catalog.tools;
  const view = viewOf(source, tool ? { tool: tool.id, side } : { name: source.catalog.schemas[0].name });
  const stock = new Ajv2020({ strict: false, validateFormats: false }).compile(standalone(view));
  const verdicts = (values) =>
    values.map((value) => [judgeValue(view, value, { formats: "ignore" }).outcome, stock(value)]);
  expect(verdicts(valid)).toEqual(valid.map(() => ["valid", true]));
  expect(verdicts(invalid)).toEqual(invalid.map(() => ["invalid", false]));
}

describe("OpenAPI means what its author meant", () => {
  test.each([
    ["nullable", { ...text, nullable: true }, [null, "a"], [1]],
    ["x-nullable beside $ref", { ...ref("A"), "x-nullable": true }, [null, { n: 1 }], [{}]],
    ["a nullable enum", { ...text, enum: ["a"], nullable: true }, [null, "a"], ["b"]],
    ["nullable as an allOf part", { allOf: [ref("A"), { nullable: true }] }, [null], [{}]],
    [
      "two nullable branches",
      {
        oneOf: [
          { ...text, nullable: true },
          { type: "integer", nullable: true },
        ],
      },
      [null, 1],
      [true],
    ],
    [
      "an exclusive flag",
      { minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false },
      [0.5, 1],
      [0, 2],
    ],
    ["an exclusive number", { exclusiveMinimum: 0 }, [1], [0]],
    ["siblings of $ref", { ...ref("A"), required: ["z"] }, [{ n: 1 }], [{}]],
    ["writeOnly", object({ a: text, pin: { ...text, writeOnly: true } }), [{ a: "" }], [{}]],
    ["writeOnly through $ref", object({ pin: ref("Pin") }), [{}], [{ pin: 1 }]],
    [
      "writeOnly in another part",
      { allOf: [{ properties: { pin: ref("Pin") } }, { required: ["pin", "a"] }] },
      [{ a: 1 }],
      [{}],
    ],
    [
      "required on a field",
      { properties: { a: { ...text, required: true }, b: { required: false } } },
      [{ a: "" }],
      [{}],
    ],
    ["a language's type", { type: "int64", maximum: "5" }, [5], [6, "1"]],
    ["unquoted enum members", { ...text, enum: [200, true] }, ["200", "true"], [200]],
    ["a pattern in slashes", { pattern: "/^a$/" }, ["a"], ["b"]],
    ["empty keywords", { properties: [], required: [], allOf: [], enum: [], description: null }, [1], []],
    [
      "keywords as field names",
      object({ $ref: text, nullable: text, $id: text }),
      [{ $ref: "", nullable: "", $id: "" }],
      [{}],
    ],
    ["a parent that lists its children", ref("Pet"), [{ name: "", lives: 1 }], [{ lives: 1 }, { name: "" }]],
  ])("%s", (_, schema, valid, invalid) => {
    const Pet = { ...object({ name: text }), oneOf: [ref("Cat")] };
    const Cat = { allOf: [ref("Pet"), object({ lives: { type: "integer" } })] };
    return expectMeaning(returning(schema, { A, Pin: { ...text, writeOnly: true }, Pet, Cat }), valid, invalid);
  });

  test("siblings of $ref count from 3.1", () =>
    expectMeaning(returning({ ...ref("A"), required: ["z"] }, { A }, "3.1.0"), [{ n: 1, z: 1 }], [{ n: 1 }]));

  test("$recursiveRef in 3.1 means the schema with the anchor", () => {
    const Filter = { $recursiveAnchor: true, ...object({ of: { items: { $recursiveRef: "#" } } }) };
    return expectMeaning(returning(ref("Filter"), { Filter }, "3.1.0"), [{ of: [{ of: [] }] }], [{ of: [{}] }]);
  });

  test("readOnly fields are not required of a request", () => {
    const schema = object({ id: { ...text, readOnly: true }, name: text });
    const post = { requestBody: { required: true, content: { "application/json": { schema } } } };
    return expectMeaning(
      { openapi: "3.0.0", paths: { "/x": { post } } },
      [{ body: { name: "" } }],
      [{ body: {} }, {}],
      "input",
    );
  });
});

describe("a draft means what it says", () => {
  const draft = (name) => `http://json-schema.org/${name}/schema#`;
  test.each([
    [{ $schema: draft("draft-07"), items: [text], additionalItems: false }, [["a"]], [[1], ["a", "b"]]],
    [
      { $schema: draft("draft-07"), prefixItems: [text], dependencies: { a: ["b"] } },
      [[1], { a: 1, b: 1 }],
      [{ a: 1 }],
    ],
    [
      {
        $schema: draft("draft-04"),
        id: "http://a.test/",
        items: { $ref: "#t" },
        definitions: { t: { id: "#t", ...text } },
      },
      [["a"]],
      [[1]],
    ],
    [{ type: "array", items: { $ref: draft("draft-07") } }, [[{ type: "string" }]], [[{ type: 1 }]]],
    [{ ...text, nullable: true, $async: true }, ["a"], [null]],
    [{ enum: [] }, [], [1]],
    [{ items: { $ref: "#/$defs/a~1b%20%25" }, $defs: { "a/b %": text } }, [["a"]], [[1]]],
    [
      {
        $id: "https://a.test/strict",
        $ref: "list",
        $defs: {
          item: { $dynamicAnchor: "item", ...text },
          list: { $id: "list", items: { $dynamicRef: "#item" }, $defs: { any: { $dynamicAnchor: "item" } } },
        },
      },
      [["a"]],
      [[1]],
    ],
  ])("%j", (schema, valid, invalid) => expectMeaning(schema, valid, invalid));
});

describe("what is wrong in a schema is a finding at its place", () => {
  test.each([
    [{ properties: [] }, "2025-11-25", "error", "/properties", /PHP/],
    [{ items: [text] }, "2025-11-25", "error", "/items", /prefixItems/],
    [{ items: [text] }, "2025-06-18", "warning", "/items", /prefixItems/],
    [{ minimum: 3, exclusiveMinimum: true }, "2025-06-18", "error", "/exclusiveMinimum", /"exclusiveMinimum": 3/],
    [{ type: "strnig" }, "2025-11-25", "error", "/type", /"string"/],
    [{ type: "str" }, "2025-11-25", "error", "/type", /"string"/],
    [{ properties: { a: "string" } }, "2025-11-25", "error", "/properties/a", /"type": "string"/],
    [{ nullable: true }, "2025-11-25", "warning", "/nullable", /null/],
    [{ requried: ["a"] }, "2025-11-25", "warning", "/requried", /"required"/],
    [{ pattern: "\\:" }, "2025-11-25", "warning", "/pattern", /":"/],
    [{ $defs: { unused: { required: true } } }, "2025-11-25", "error", "/$defs/unused/required", /List the name/],
    [{ $ref: "#/definitions/A", $defs: { A } }, "2025-11-25", "error", "/$ref", /#\/\$defs\/A/],
    [{ $ref: "#/$defs/Pacth", $defs: { Patch: A } }, "2025-11-25", "error", "/$ref", /#\/\$defs\/Patch/],
    [
      { $ref: "#/$defs/A", properties: { r: { $defs: { A } } } },
      "2025-11-25",
      "error",
      "/$ref",
      /properties\/r\/\$defs\/A/,
    ],
    [{ $ref: "https://a.test/a.json" }, "2026-07-28", "error", "/$ref", /Nothing outside/],
    [{ $ref: "#" }, "2026-07-28", "error", "/$ref", /back to itself/],
    [{ $schema: "https://a.test/mine" }, "2026-07-28", "error", "/$schema", /not supported/],
  ])("%j in %s", async (schema, protocol, severity, place, words) => {
    const findings = schemaFindings(await load(toolWith(schema, protocol)));
    expect(findings).toMatchObject([{ severity, toolId: "probe", schemaPointer: `/tools/0/outputSchema${place}` }]);
    expect(`${findings[0].message} ${findings[0].hint}`).toMatch(words);
  });
});

import { applyPatch } from "diff";
import { dump, load } from "js-yaml";
import { describe, expect, it } from "vitest";
import { loadSource } from "../sources/load.ts";
import { writeSchemas } from "./schemas.ts";
import { fitText, fittedText, httpReply, LAYOUTS, mcpReply, SOURCES } from "./testing/fitting.ts";
import { unifiedDiff } from "./text/unified-diff.ts";

const PET = { $ref: "#/$defs/Pet" };
const field = (a, more = {}) => ({ type: "object", properties: { a }, ...more });
const messagesOf = (fit) => fit.changes.map(({ message }) => message);
const changedLines = ({ name, before, splices }) =>
  unifiedDiff(name, before, splices)
    .split("\n")
    .filter((line) => /^[-+](?![-+]{2} )/.test(line));
const tagged = (kind) => ({ properties: { kind: { enum: [kind] } }, required: ["kind"] });

/** A schema, a reply that it refuses, and a value that it must go on refusing. */
const CASES = [
  ["null", field({ type: "string" }), '{"a":null}', '{"a":1}'],
  ["null among listed values", field({ type: "string", enum: ["x"] }), '{"a":null}', '{"a":"y"}'],
  ["another type", field({ type: "string" }), '{"a":1}', '{"a":true}'],
  ["a fraction", field({ type: "integer" }), '{"a":1.5}', '{"a":"x"}'],
  ["null and another type", { type: "array", items: { type: "string" } }, '[null,1,"x"]', "{}"],
  ["missing fields", field({}, { required: ["a", "b", "c"] }), '{"b":1}', "{}"],
  ["the only required field", field({}, { required: ["a"] }), "{}", "[]"],
  ["extra fields", field({}, { additionalProperties: false }), '{"b":[1],"no":"x","a: b":null}', '{"c":1}'],
  ["an extra field where none is declared", { type: "object", additionalProperties: false }, '{"b":1}', '{"b":"x"}'],
  [
    "a renamed field",
    { properties: { userId: {} }, required: ["userId"], additionalProperties: false },
    '{"user_id":1}',
    '{"c":1}',
  ],
  ["a new enum value", field({ type: "string", enum: ["x", "y"] }), '{"a":"no"}', '{"a":"z"}'],
  ["a bound", field({ type: "integer", maximum: 5 }), '{"a":9007199254740993}', '{"a":9007199254740994}'],
  [
    "several limits of one value",
    field({ type: "string", maxLength: 2, pattern: "^x", format: "date" }),
    '{"a":"abc"}',
    '{"a":"abcd"}',
  ],
  ["the first keyword of a list item", { allOf: [{ pattern: "^x", type: "string" }] }, '"y"', "1"],
  ["overlapping branches", { oneOf: [{ type: "number" }, { type: "integer" }] }, "1", "true"],
  ["a value that no branch lists", { oneOf: [{ enum: ["x"] }, { enum: ["y"] }] }, '"z"', '"w"'],
  ["a tag that no branch has", { oneOf: [tagged("cat"), tagged("dog")] }, '{"kind":"cow"}', '{"kind":"hen"}'],
  ["a closed part", { allOf: [field({}, { additionalProperties: false }), { required: ["b"] }] }, '{"b":1}', '{"c":1}'],
  ["one item for a list", { type: "array", items: field({ type: "integer" }) }, '{"a":1}', '{"a":"x"}'],
  ["a list in a wrapper", { type: "array", items: field({ type: "integer" }) }, '{"all":[{"a":1}]}', "[]"],
];

describe.each(Object.keys(SOURCES).flatMap((version) => Object.keys(LAYOUTS).map((layout) => [version, layout])))(
  "%s as %s",
  (version, layout) => {
    it.each(CASES)("gets a diff that applies and makes room for %s", async (_, Pet, reply, refused) => {
      const text = LAYOUTS[layout](SOURCES[version](PET, { Pet }));
      const fit = await fitText(text, [httpReply(reply)]);
      expect(fit.proof.tally).toMatchObject({ valid: 1, invalid: 0 });
      const patched = applyPatch(text, unifiedDiff("api", text, fit.files()[0].splices));
      const tallyOf = async (body) => (await fitText(patched, [httpReply(body)])).before;
      expect([(await tallyOf(reply)).valid, (await tallyOf(refused)).invalid]).toEqual([1, 1]);
    });
  },
);

const USER = { $ref: "#/$defs/User" };
const OWNED = {
  Pet: { type: "object", properties: { owner: USER, vet: USER, name: { type: "string" } } },
  User: field({ type: "string" }),
};
const owned = (version) => dump(SOURCES[version](PET, OWNED));
const schemasIn = (fit) => {
  const { components, definitions } = load(fittedText(fit));
  return components?.schemas ?? definitions;
};

it.each([
  ["Swagger 2.0", { allOf: [{ $ref: "#/definitions/User" }], "x-nullable": true }],
  ["OpenAPI 3.0", { anyOf: [{ $ref: "#/components/schemas/User" }, { type: "object", nullable: true, enum: [null] }] }],
  ["OpenAPI 3.1", { anyOf: [{ $ref: "#/components/schemas/User" }, { type: "null" }] }],
])("in %s, a null changes the field and not what it refers to", async (version, owner) => {
  const fit = await fitText(owned(version), [httpReply('{"owner":null}'), httpReply('{"owner":null}')]);
  const { Pet, User } = schemasIn(fit);
  expect([Pet.properties.owner, Object.keys(Pet.properties.vet), User]).toEqual([owner, ["$ref"], OWNED.User]);
  expect(fit.changes).toMatchObject([
    { message: "Allow null in Pet.owner.", count: 2, replies: 2, example: { pointer: "/owner", value: "null" } },
  ]);
});

it("lets every optional field be null only where one was", async () => {
  const options = { nullableOptionals: true };
  const fit = await fitText(owned("OpenAPI 3.1"), [httpReply('{"owner":null}')], options);
  expect(messagesOf(fit)[1]).toBe("Allow null in 3 more optional fields, as 1 field had it.");
  const tomorrow = await fitText(fittedText(fit), [httpReply('{"name":null,"vet":{"a":null}}')]);
  expect(tomorrow.before.valid).toBe(1);
  expect(messagesOf(await fitText(owned("OpenAPI 3.1"), [httpReply('{"name":1}')], options))).toHaveLength(1);
});

it("replaces a schema that no reply keeps, and widens one that some reply keeps", async () => {
  const text = dump(SOURCES["OpenAPI 3.1"]({ type: "array", items: PET }, OWNED));
  const replaced = await fitText(text, [httpReply('{"name":"Rex"}')]);
  expect(replaced.changes).toMatchObject([{ message: "Make pet an object, not a list.", contradicts: true }]);
  expect(changedLines(replaced.files()[0]).at(-1).trim()).toMatch(/^\+ +\$ref: '#\/components\/schemas\/Pet'$/);
  expect(messagesOf(await fitText(text, [httpReply('{"name":"Rex"}'), httpReply("[]")]))).toEqual([
    "Allow an object in pet.",
  ]);
});

it("gives an operation its own copy of a shared response that it contradicts", async () => {
  const get = (operationId) => ({ get: { operationId, responses: { 200: { $ref: "#/responses/List" } } } });
  const List = { description: "OK", schema: { type: "array", items: { type: "string" } } };
  const text = dump({ swagger: "2.0", paths: { "/a": get("pet"), "/b": get("other") }, responses: { List } });
  const fit = await fitText(text, [httpReply('{"n":1}')]);
  const { paths, responses } = load(fittedText(fit));
  expect(fit.excerpt(0, false)).not.toContain("array");
  expect([paths["/a"].get.responses[200].schema.type, responses.List]).toEqual(["object", List]);
});

it("leaves a fault alone rather than break a reference into the schema", async () => {
  const Pet = { properties: { a: { allOf: [{ type: "string" }] }, b: { $ref: "#/$defs/Pet/properties/a/allOf/0" } } };
  const fit = await fitText(dump(SOURCES["OpenAPI 3.1"](PET, { Pet })), [httpReply('{"a":null}')]);
  expect([fit.changes, fit.proof.findings.map(({ rule }) => rule)]).toEqual([[], ["wrong-type"]]);
});

it("says when a request is loosened too", async () => {
  const document = SOURCES["OpenAPI 3.1"](PET, OWNED);
  const requestBody = { content: { "application/json": { schema: { $ref: "#/components/schemas/User" } } } };
  document.paths["/pet"].post = { requestBody, responses: {} };
  const { changes } = await fitText(dump(document), [httpReply('{"name":null,"vet":{"a":null}}')]);
  expect(changes.map(({ loosensRequests }) => loosensRequests)).toEqual([undefined, true]);
});

it.each(Object.keys(SOURCES))(
  "in %s, documents a status and a media type, but none that a guess met",
  async (version) => {
    const fit = await fitText(owned(version), [
      httpReply('{"error":"Gone"}', { status: 410 }),
      httpReply("{}", { status: 404, guess: true }),
      httpReply("{}", { status: 500, guess: true }),
      httpReply("{}", { type: "application/hal+json" }),
    ]);
    expect(messagesOf(fit)).toEqual([
      "Document the status 410 of pet.",
      "Document the media type application/hal+json of pet.",
    ]);
    expect(fit.proof.tally).toMatchObject({ valid: 2, invalid: 0 });
  },
);

it("puts no secret into a schema or an example, and lists what it could not mend", async () => {
  const text = dump(
    SOURCES["OpenAPI 3.1"]({ properties: { url: { enum: ["none"] }, password: { type: "integer" } } }, {}),
  );
  const fit = await fitText(text, [
    httpReply('{"url":"https://a.example/?api_key=Zq81xT4mWk27","password":"Lm55pR2nVb"}'),
  ]);
  expect(JSON.stringify([fit.changes, fit.proof, fittedText(fit)])).not.toMatch(/Zq81|Lm55/);
  expect(fittedText(fit)).not.toContain("***");
  expect([messagesOf(fit), fit.proof.findings.map(({ rule }) => rule)]).toEqual([
    ["Allow a string in pet.password."],
    ["not-listed"],
  ]);
});

it("changes the file that holds the schema, also through an overlay", async () => {
  const text = dump(SOURCES["OpenAPI 3.1"]({ $ref: "models/pet.yaml" }, {}));
  const reader = async () => "# A pet.\ntype: integer\nmaximum: 5 # Legs.\n";
  const fit = await fitText(text, [httpReply("7")], { reader });
  expect(fit.files()).toMatchObject([
    { address: "file:///models/pet.yaml", text: "# A pet.\ntype: integer\nmaximum: 7 # Legs.\n" },
  ]);
  const overlaid = await loadSource(
    { name: "api", text, address: "file:///api", overlays: [fit.overlay({ name: "o.yaml" })] },
    reader,
  );
  expect(overlaid.valueAt("models/pet.yaml#/maximum")).toBe(7);
});

describe("an MCP server", () => {
  const $defs = { Pet: field({ type: "string" }) };
  const tool = (name, outputSchema) => ({ name, inputSchema: { type: "object" }, outputSchema });
  const text = JSON.stringify({
    tools: [
      tool("one", { ...field(PET), $defs }),
      tool("two", { ...field({ items: PET }), $defs }),
      tool("bare"),
      tool("texty"),
    ],
  });

  it("has one change for a definition that its tools each carry", async () => {
    const fit = await fitText(text, [mcpReply("one", { structuredContent: { a: { a: null } } })]);
    expect(messagesOf(fit)).toEqual(["Allow null in Pet.a."]);
    expect(fit.schemas().map(({ schema }) => schema.$defs.Pet.properties.a.type)).toEqual([
      ["string", "null"],
      ["string", "null"],
    ]);
    expect(fit.overlay({ name: "o.yaml" }).text).toContain("$.tools[?@.name == 'two'].outputSchema");
  });

  it("names the field, not the object that is written into it, and gives its schemas as one Zod module", async () => {
    const owner = { title: "Owner", ...field({}) };
    const list = JSON.stringify({ tools: ["one", "two"].map((name) => tool(name, { title: "Pet", ...field(owner) })) });
    const fit = await fitText(
      list,
      ["one", "two"].map((name) => mcpReply(name, { structuredContent: { a: null } })),
    );
    expect(fit.changes).toMatchObject([{ message: "Allow null in Pet.a.", toolIds: ["one", "two"] }]);
    expect(writeSchemas(fit.schemas(), "zod").match(/^(import|export const \w+)/gm)).toEqual([
      "import",
      "export const OneOutput",
      "export const TwoOutput",
    ]);
  });

  it("gets a schema for a tool that has none, unless that would make clients refuse its replies", async () => {
    const fit = await fitText(text, [
      ...Array.from({ length: 50 }, (_, n) =>
        mcpReply("bare", { structuredContent: n < 49 ? { id: n, name: "x" } : { id: n } }),
      ),
      mcpReply("texty", { content: [{ type: "text", text: '{"id":1}' }] }),
    ]);
    expect(messagesOf(fit)).toEqual(["Declare an output schema for bare, inferred from its replies."]);
    expect(fit.proof.tally).toMatchObject({ valid: 50, invalid: 0 });
    expect(fit.schemas().map(({ schema, ...rest }) => ({ ...rest, required: schema.required }))).toEqual([
      { toolId: "bare", required: ["id"] },
      { toolId: "texty", required: ["id"], isSuggestion: true },
    ]);
  });
});

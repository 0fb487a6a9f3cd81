import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Problem } from "../problem.ts";
import { typeLabel } from "../schema/label.ts";
import { standalone } from "../schema/standalone.ts";
import { judgeValue } from "../verdict/judge.ts";
import { findTool, schemaFindings, viewOf } from "./select.ts";
import { selectOutput } from "./select-output.ts";
import { load, object, ref, returning } from "./testing/load.ts";

const text = { type: "string" };
const json = (schema) => ({ content: { "application/json": { schema } } });
const inputOf = (source, tool) => standalone(viewOf(source, { tool, side: "input" }));

describe("OpenAPI", () => {
  test("an id is the operationId, or the route when that is absent or repeated", async () => {
    const { catalog } = await load({
      openapi: "3.2.0",
      paths: {
        "/a": { get: { operationId: "list" }, query: {}, additionalOperations: { COPY: { operationId: "copy" } } },
        "/b": { get: { operationId: "list" } },
        "/c": { $ref: "#/components/pathItems/c" },
        "x-note": { get: {} },
      },
      webhooks: { born: { post: {} } },
      components: { pathItems: { c: { put: {} } } },
    });
    expect(catalog.tools.map(({ id, route }) => [id, route])).toEqual([
      ["GET /a", "GET /a"],
      ["QUERY /a", "QUERY /a"],
      ["copy", "COPY /a"],
      ["GET /b", "GET /b"],
      ["PUT /c", "PUT /c"],
      ["POST born", undefined],
    ]);
  });

  test.each([
    [undefined, undefined, "201 application/json"],
    ["201", "text/csv; charset=utf-8", "201 text/*"],
    ["404", undefined, "4XX application/json"],
    ["500", undefined, "default undefined"],
  ])("status %s and type %s choose %s", async (status, mediaType, chosen) => {
    const created = { content: { "text/*": { schema: text }, "application/json": { schema: text } } };
    const source = await load({
      openapi: "3.1.0",
      paths: { "/x": { get: { responses: { default: {}, "4xx": json(text), 201: created } } } },
    });
    const output = selectOutput(findTool(source, "get /x"), status, mediaType);
    expect(`${output.status} ${output.mediaType}`).toBe(chosen);
  });

  test("arguments are one object, and names that clash take their location", async () => {
    const parameters = [
      { name: "id", in: "query", schema: { type: "integer" } },
      { $ref: "#/components/parameters/body" },
    ];
    const source = await load({
      openapi: "3.0.0",
      paths: {
        "/x/{id}": {
          parameters: [{ name: "id", in: "query", schema: text }],
          post: { parameters, requestBody: json(text) },
        },
      },
      components: { parameters: { body: { name: "body", in: "header", required: true } } },
    });
    expect(inputOf(source, "POST /x/{id}")).toMatchObject({
      properties: { "path.id": text, "query.id": { type: "integer" }, "header.body": text, body: text },
      required: ["path.id", "header.body"],
    });
  });

  test("Swagger's forms, collection formats, host and schemes are translated", async () => {
    const parameters = [
      { name: "tags", in: "query", type: "array", items: text, collectionFormat: "pipes", required: true },
      { name: "photo", in: "formData", type: "file", required: true },
    ];
    const source = await load({
      swagger: 2,
      host: "a.test",
      basePath: "/v1/",
      schemes: ["http", "https"],
      paths: { "/x": { post: { parameters } } },
    });
    expect(source.catalog.tools[0]).toMatchObject({
      parameters: [{ style: "pipeDelimited", explode: false }],
      body: { required: true, contents: [{ mediaType: "multipart/form-data" }] },
      servers: [{ url: "https://a.test/v1" }, { url: "http://a.test/v1" }],
    });
    expect(inputOf(source, "POST /x").properties.body).toMatchObject(object({ photo: { ...text, format: "binary" } }));
    expect(schemaFindings(source)).toEqual([]);
  });

  test("a broken part is a finding with its line, and the rest loads", async () => {
    const source = await load(
      "openapi: 3.0.0\npaths:\n  /a: 7\n  /b:\n    get:\n      responses:\n        200: {$ref: '#/components/responses/OK'}\ncomponents: {responses: {Ok: {}}}",
    );
    expect(source.catalog.tools.map(({ id }) => id)).toEqual(["GET /b"]);
    expect(
      source.catalog.findings.map(({ schemaPointer, hint }) => [
        source.describePlace(schemaPointer).split(" ")[0],
        hint,
      ]),
    ).toEqual([
      ["api.yaml:3:3", undefined],
      ["api.yaml:7:15", 'Did you mean "#/components/responses/Ok"?'],
    ]);
    expect(schemaFindings(source)).toEqual([]);
  });

  test("a description split over files keeps each schema's name and place", async () => {
    const source = await load(
      returning(object({ pet: ref("Pet"), lost: { $ref: "gone.yaml" }, bad: { $ref: "bad.yaml" } }), {
        Pet: { $ref: "my models/pet.yaml" },
      }),
      {
        "my models/pet.yaml": "properties:\n  tag: {$ref: '../tags.json#/Tag'}\n  twin: {$ref: '#'}",
        "tags.json": { Tag: text },
        "bad.yaml": "a: [",
      },
    );
    expect(source.catalog.schemas).toEqual([
      { name: "Pet", at: "my%20models/pet.yaml#" },
      { name: "Tag", at: "tags.json#/Tag" },
    ]);
    expect(standalone(viewOf(source, { name: "Pet" }))).toMatchObject({
      properties: { twin: { $ref: "#" } },
      $defs: { Tag: text },
    });
    expect(schemaFindings(source).map(({ message }) => message)).toEqual([
      expect.stringMatching(/gone.yaml.*no such file/),
      expect.stringMatching(/bad.yaml: Line \d/),
    ]);
  });
});

test.each([
  ["a code fence", (yaml) => `\`\`\`yaml\n${yaml}\n\`\`\`\n`],
  ["no-break spaces", (yaml) => yaml.replaceAll(" ", "\u00a0")],
  ["no-break spaces and CR alone", (yaml) => yaml.replaceAll(" ", "\u00a0").replaceAll("\n", "\r")],
  ["a byte order mark and CRLF", (yaml) => `\ufeff${yaml.replaceAll("\n", "\r\n")}`],
])("a file with %s reads as a clean one", async (_, spoil) => {
  const { catalog } = await load(spoil("openapi: 3.0.0\npaths:\n  /a:\n    get:\n      tags:\n        - pets"));
  expect(catalog.tools).toMatchObject([{ id: "GET /a", group: "pets" }]);
});

test("a no-break space inside a text is kept", async () => {
  const { catalog } = await load('openapi: 3.0.0\ninfo:\n \u00a0title:\u00a0"a:\u00a0b -\u00a0c"\npaths: {}');
  expect(catalog.title).toBe("a:\u00a0b -\u00a0c");
});

describe("MCP", () => {
  const tool = { name: "a", inputSchema: { type: "object" } };
  test.each([[{ tools: [tool] }], [{ jsonrpc: "2.0", result: { tools: [tool] } }], [[tool]], [tool]])(
    "reads %j",
    async (list) => {
      expect(inputOf(await load(list), "a").type).toBe("object");
    },
  );

  test("a malformed or repeated tool hides no other", async () => {
    const { catalog } = await load({ tools: [null, tool, { name: "a" }] });
    expect(catalog.tools.map(({ id }) => id)).toEqual(["tool 1", "a", "a (2)"]);
  });

  test("a schema never reads another file", async () => {
    const source = await load({ tools: [{ ...tool, outputSchema: { $ref: "other.json" } }] }, { "other.json": text });
    expect(schemaFindings(source)).toMatchObject([{ rule: "dangling-ref" }]);
  });
});

test("MTP arguments become one object, whichever SDK described them", async () => {
  const args = [
    { name: "title", type: "path", required: true },
    { name: "rest...", type: "string" },
    { name: "flags", type: "string" },
    { name: "--size", type: "integer", default: "10" },
    { name: "--label", type: "array", default: "[x,y]" },
  ];
  const source = await load({ name: "t", commands: [{ name: "a b", args, stdin: { schema: { type: "array" } } }] });
  expect(inputOf(source, "a b").properties).toEqual({
    title: { ...text, format: "path" },
    "rest...": { type: "array", items: text },
    "--size": { type: "integer", default: 10 },
    "--label": { type: "array", items: text, default: ["x", "y"] },
    stdin: { type: "array" },
  });
});

test.each([
  [{ mcpServers: {} }, /MCP client's configuration/],
  [{ name: "x", type: "module", dependencies: {} }, /package.json/],
  [{ asyncapi: "3.0.0" }, /AsyncAPI/],
  [{ paths: {} }, /lacks its "openapi"/],
  [{ openapi: "4.0.0" }, /3.0 to 3.2/],
  [{ id: 1 }, /data with the key "id". Expected a Swagger/],
  ["just words", /plain text/],
])("%j is no description", (content, words) => expect(load(content)).rejects.toThrow(words));

test("whatever stands in a description, reading it ends in a source or a Problem", async () => {
  const words =
    `paths /x get responses 200 content application/json schema parameters requestBody components schemas A headers
    $ref type properties items allOf oneOf required enum nullable discriminator propertyName mapping in name $id $anchor $schema
    $dynamicRef pattern servers security tools inputSchema outputSchema commands args stdin __proto__ toString`.split(
      /\s+/,
    );
  const leaf = fc.constantFrom(
    null,
    true,
    0,
    -1,
    "",
    "object",
    "query",
    "body",
    "#",
    "#/components/schemas/A",
    "#/paths",
    "a.yaml#/%",
    "(",
    "http://",
  );
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      leaf,
      fc.array(tie("tree"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom(...words), tie("tree"), { maxKeys: 5 }),
    ),
  }));
  const descriptions = fc.tuple(tree, tree, tree).chain(([a, b, c]) =>
    fc.constantFrom(
      returning(a, { A: b }, "3.1.0"),
      {
        openapi: "3.0.0",
        paths: { "/x": { get: { parameters: [a], requestBody: b, responses: { 200: c } } }, "/y": b },
        components: c,
        servers: a,
      },
      {
        swagger: "2.0",
        paths: {
          "/x": { post: a, get: { parameters: [{ in: "body", schema: b }], responses: { 200: { schema: c } } } },
        },
        definitions: b,
      },
      { tools: [a, { name: b, inputSchema: b, outputSchema: c }] },
      { commands: [a, { name: "c", args: [b], stdin: c, stdout: { schema: b } }], auth: c },
      { type: "object", $defs: { A: a }, allOf: [b], items: c },
    ),
  );
  await fc.assert(
    fc.asyncProperty(descriptions, tree, async (description, value) => {
      const source = await load(description).catch((error) => expect(error).toBeInstanceOf(Problem));
      if (!source?.catalog) return;
      schemaFindings(source);
      const selectors = [
        ...source.catalog.schemas,
        ...source.catalog.tools.flatMap(({ id }) => ["input", "output"].map((side) => ({ tool: id, side }))),
      ];
      for (const view of selectors.flatMap((selector) => viewOf(source, selector) ?? [])) {
        expect(standalone(view).$schema).toBeDefined();
        expect(typeLabel(view, view.root)).toBeTypeOf("string");
        expect(judgeValue(view, value, { formats: "assert" }).outcome).toMatch(/valid|unchecked/);
      }
    }),
    { seed: 3, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 500) },
  );
});

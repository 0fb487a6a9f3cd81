import { expect, it } from "vitest";
import { checkSource } from "./check.ts";
import { checkExamples } from "./examples.ts";
import { objectWith, sourceFrom, toolWith } from "./testing/sources.ts";
import { whereaboutsOf } from "./whereabouts.ts";

const WRONG = { type: "int" };
const DEEP = objectWith({ fine: {}, rows: { type: "array", items: objectWith({ cell: objectWith({ n: WRONG }) }) } });
const listing = (fields: object) => ({ protocolVersion: "2025-11-25", tools: [toolWith(fields)] });
const json = (media: object) => ({ description: "", content: { "application/json": media } });
const api = (operation: object, components: object = {}) => ({
  openapi: "3.1.0",
  info: { title: "t", version: "1" },
  paths: { "/a": { post: { operationId: "a", responses: { 200: json({}) }, ...operation } } },
  components,
});
const [input, output] = [{ side: "input" }, { side: "output" }];

it.each<[string, object, object, string | undefined]>([
  ["deep in an output", listing({ outputSchema: DEEP }), output, "/rows/cell/n"],
  ["deep in an input", listing({ inputSchema: DEEP }), input, "/rows/cell/n"],
  [
    "under an output field named parameters",
    listing({ outputSchema: objectWith({ parameters: DEEP }) }),
    output,
    "/parameters/rows/cell/n",
  ],
  [
    "in a definition that a recursive schema reaches",
    listing({
      outputSchema: objectWith(
        { self: { $ref: "#" }, box: objectWith({ pet: { anyOf: [{ $ref: "#/$defs/Pet" }, { type: "null" }] } }) },
        { $defs: { Pet: objectWith({ age: WRONG }) } },
      ),
    }),
    output,
    "/box/pet/age",
  ],
  ["in a root that is refused", listing({ inputSchema: { type: "array" } }), input, undefined],
  ["in a named schema", api({}, { schemas: { Pet: { allOf: [DEEP] } } }), { name: "Pet" }, "/rows/cell/n"],
  [
    "in a second response",
    api({ responses: { 200: json({ schema: {} }), 404: json({ schema: DEEP }) } }),
    { ...output, status: "404" },
    "/rows/cell/n",
  ],
  [
    "in a shared response",
    api(
      { responses: { 409: { $ref: "#/components/responses/Clash" } } },
      { responses: { Clash: json({ schema: DEEP }) } },
    ),
    { ...output, tool: "a", status: "409" },
    "/rows/cell/n",
  ],
  ["in a parameter", api({ parameters: [{ name: "n", in: "query", schema: WRONG }] }), input, "/n"],
  ["in a request's body", api({ requestBody: json({ schema: DEEP }) }), input, "/body/rows/cell/n"],
  [
    "in a response's example",
    api({ responses: { 200: json({}), 201: json({ schema: { type: "object" }, example: 1 }) } }),
    { tool: "a" },
    undefined,
  ],
])("a problem %s leads to its row", async (_, document, selector, key) => {
  const source = await sourceFrom(document);
  const { findings } = checkSource(source, checkExamples(source));
  const spots = findings.map((finding) => whereaboutsOf(source, finding));
  expect(spots).toMatchObject([{ selector }]);
  expect(spots[0]?.key || undefined).toBe(key);
});

it("a problem outside the schemas leads to its text", async () => {
  const source = await sourceFrom(listing({ description: null }));
  expect(checkSource(source).findings.map((finding) => whereaboutsOf(source, finding))).toMatchObject([
    { selector: { tool: "probe" }, at: "/tools/0/description" },
  ]);
});

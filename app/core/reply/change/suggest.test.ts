import { applyPatch } from "diff";
import { dump } from "js-yaml";
import { describe, expect, it } from "vitest";
import { Problem } from "../../problem.ts";
import { loadSource, type Source } from "../../sources/load.ts";
import { contractFor } from "../../verdict/contract.ts";
import { judgeReply } from "../../verdict/judge.ts";
import { suggestChange } from "./suggest.ts";

const judging = (reply: string) => (source: Source) =>
  judgeReply(contractFor(source, { name: "Pet" }, { kind: "pasted" }), { kind: "pasted" }, reply, {
    formats: "assert",
  });

const noFiles = () => Promise.reject(new Problem("No such file."));
const suggest = (text: string, reply: string, reader: (address: string) => Promise<string> = noFiles) =>
  suggestChange({ name: "api", text, address: "file:///api" }, reader, judging(reply));
const changedLines = (diff: string) => diff.split("\n").filter((line) => /^[-+](?![-+]{2} )/.test(line));

const VERSIONS: Record<string, (Pet: object) => object> = {
  "Swagger 2.0": (Pet) => ({ swagger: "2.0", paths: {}, definitions: { Pet } }),
  "OpenAPI 3.0": (Pet) => ({ openapi: "3.0.3", paths: {}, components: { schemas: { Pet } } }),
  "OpenAPI 3.1": (Pet) => ({ openapi: "3.1.0", paths: {}, components: { schemas: { Pet } } }),
};
const LAYOUTS: Record<string, (document: object) => string> = {
  JSON: (document) => JSON.stringify(document, undefined, "\t"),
  YAML: (document) => dump(document),
  "YAML with flow style": (document) => dump(document, { flowLevel: 4 }),
  "YAML with CRLF and flush lists": (document) => dump(document, { noArrayIndent: true }).replaceAll("\n", "\r\n"),
};
const field = (a: object, more: object = {}) => ({ type: "object", properties: { a }, ...more });

const CASES: [string, object, string][] = [
  ["null", field({ type: "string" }), '{"a":null}'],
  ["another type", field({ type: "string" }), '{"a":1}'],
  ["a fraction", field({ type: "integer" }), '{"a":1.5}'],
  ["null and another type", { type: "array", items: { type: "string" } }, '[null,1,"x"]'],
  ["missing fields", field({}, { required: ["a", "b", "c"] }), '{"b":1}'],
  ["the only required field", field({}, { required: ["a"] }), "{}"],
  ["extra fields", field({}, { additionalProperties: false }), '{"b":[1],"no":"x","a: b":null}'],
  ["an extra field where none is declared", { type: "object", additionalProperties: false }, '{"b":1}'],
  [
    "a renamed field",
    { properties: { userId: {} }, required: ["userId"], additionalProperties: false },
    '{"user_id":1}',
  ],
  ["a new enum value", field({ type: "string", enum: ["x", "y"] }), '{"a":"no"}'],
  ["a bound", field({ type: "integer", maximum: 5 }), '{"a":9007199254740993}'],
  [
    "several limits of one value",
    field({ type: "string", maxLength: 2, pattern: "^x", format: "date" }),
    '{"a":"abc"}',
  ],
  ["a lone keyword", field({ pattern: "^x" }), '{"a":"y"}'],
  ["the first keyword of a list item", { allOf: [{ pattern: "^x", type: "string" }] }, '"y"'],
  ["overlapping branches", { oneOf: [{ type: "number" }, { type: "integer" }] }, "1"],
  ["a type that no branch has", { anyOf: [{ type: "number" }, { type: "boolean" }] }, '"x"'],
  ["a value that no branch lists", { oneOf: [{ enum: ["x"] }, { enum: ["y"] }] }, '"z"'],
  ["a closed part", { allOf: [field({}, { additionalProperties: false }), { required: ["b"] }] }, '{"b":1}'],
];

describe.each(Object.keys(VERSIONS).flatMap((version) => Object.keys(LAYOUTS).map((layout) => [version, layout])))(
  "%s as %s",
  (version, layout) => {
    it.each(CASES)("gets a diff that applies and makes room for %s", async (_, schema, reply) => {
      const text = LAYOUTS[layout](VERSIONS[version](schema));
      const { diff, verdict } = await suggest(text, reply);
      expect(verdict.outcome).toBe("valid");
      const patched = await loadSource({ name: "api", text: String(applyPatch(text, diff)) });
      expect(judging(reply)(patched).outcome).toBe("valid");
    });
  },
);

const YAML = `openapi: 3.0.3
paths: {}
components:
  schemas:
    Pet:
      required:
        - name
        - age
      # The fields.
      properties:
        name:
          type: string # As on its collar.
`;

it("touches only the lines that it must, in the words of the version", async () => {
  const { diff, steps } = await suggest(YAML, '{"name":null}');
  expect(changedLines(diff)).toEqual(["-        - age", "+          nullable: true"]);
  expect(steps).toEqual(['Make "age" optional in Pet.', "Allow null in Pet.name."]);
  const newer = await suggest(YAML.replace("3.0.3", "3.1.0"), '{"name":null,"age":1}');
  expect(changedLines(newer.diff)[1]).toBe('+          type: [string, "null"] # As on its collar.');
});

it("changes the file that holds the schema", async () => {
  const main = "openapi: 3.1.0\npaths: {}\ncomponents:\n  schemas:\n    Pet:\n      $ref: pet.yaml\n";
  const { diff, verdict } = await suggest(main, "7", async () => "type: integer\nmaximum: 5\n");
  expect([diff.split("\n")[0], ...changedLines(diff), verdict.outcome]).toEqual([
    "--- a/pet.yaml",
    "-maximum: 5",
    "+maximum: 7",
    "valid",
  ]);
});

it("indents compact JSON first", async () => {
  const change = await suggest(JSON.stringify(VERSIONS["OpenAPI 3.1"]({ type: "string" })), "1");
  expect([change.reindented, changedLines(change.diff)[1]?.trim()]).toEqual([
    true,
    '+        "type": ["string", "integer"]',
  ]);
});

it("says so when a change is not enough, or none would help", async () => {
  const tagged = {
    oneOf: ["cat", "dog"].map((kind) => ({ properties: { kind: { const: kind } }, required: ["kind"] })),
  };
  const text = dump(VERSIONS["OpenAPI 3.1"]({ properties: { a: tagged, b: { type: "string" } } }));
  expect((await suggest(text, '{"a":{"kind":"cow"},"b":1}')).verdict).toMatchObject({
    outcome: "invalid",
    findings: [{ dataPointers: ["/a/kind"] }],
  });
  await expect(suggest(text, '{"a":{"kind":"cow"}}')).rejects.toThrow("No small change");
});

it("leaves alone what YAML takes from elsewhere by a merge key", async () => {
  const text =
    "openapi: 3.1.0\npaths: {}\nx-base: &base\n  maximum: 5\ncomponents:\n  schemas:\n    Pet:\n      <<: *base\n      type: integer\n";
  await expect(suggest(text, "7")).rejects.toThrow("No small change");
});

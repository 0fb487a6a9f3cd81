import { expect, test } from "vitest";
import { load, object, ref } from "../sources/testing/load.ts";
import { contractFor } from "../verdict/contract.ts";
import { judgeReply } from "../verdict/judge.ts";
import { accepted, baselineText, parseBaseline, withBaseline } from "./baseline.ts";
import { junitOfReport } from "./junit.ts";
import { markdownReport } from "./markdown.ts";
import { exitCodeOfReport } from "./model.ts";
import { Reporter } from "./reporter.ts";

const text = { type: "string" };
const get = (operationId, schema) => ({
  get: { operationId, responses: { 200: { content: { "application/json": { schema } } } } },
});
const API = {
  openapi: "3.0.3",
  paths: { "/a": get("one", ref("Pet")), "/b": get("many", { type: "array", items: ref("Pet") }) },
  components: {
    schemas: {
      Person: { type: "object", properties: { name: text, api_token: text } },
      Pet: {
        type: "object",
        properties: {
          age: { type: "integer" },
          owner: ref("Person"),
          vet: ref("Person"),
          kind: { enum: ["cat", "dog"] },
          tag: { oneOf: [text, { type: "integer" }] },
        },
      },
    },
  },
};

/** Each reply is `[toolId, value, status, more]`. */
async function reporterOf(description, replies, options = {}) {
  const source = await load(description);
  const reporter = new Reporter(source, options);
  for (const [toolId, value, status = 200, more = {}] of replies) {
    const isMcp = source.catalog.kind === "mcp";
    const head = isMcp
      ? { kind: "mcp", protocol: "2025-11-25" }
      : { kind: "http", status, statusText: "", headers: [["content-type", "application/json"]] };
    const body = JSON.stringify(
      isMcp
        ? {
            jsonrpc: "2.0",
            id: 1,
            result: { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value },
          }
        : value,
    );
    const judgement = judgeReply(contractFor(source, { tool: toolId }, head), head, body, { formats: "assert" });
    reporter.add({ toolId, head, judgement, size: body.length, ...more });
  }
  return reporter;
}
const reportOf = async (...given) => (await reporterOf(...given)).report();
const outcomes = ({ tools }) => tools.map(({ outcome }) => outcome);
const guess = { guess: true };

test("gives one cause for each mend, worst first, with its smallest call", async () => {
  const { findings } = await reportOf(API, [
    ["many", [{ owner: null, vet: null, age: "1" }, { age: "2" }, { age: null }]],
    ["one", { age: "3" }, 200, { argumentsText: '{"id":3}' }],
  ]);
  expect(findings.map(({ label, count, toolIds }) => [label, count, toolIds.join()])).toEqual([
    ["Pet.age", 3, "many,one"],
    ["Pet.age", 1, "many"],
    ["Pet.owner", 1, "many"],
    ["Pet.vet", 1, "many"],
  ]);
  expect(findings[0]).toMatchObject({ call: { toolId: "one", argumentsText: '{"id":3}' }, dataPointers: ["/age"] });
});

test.each([
  ["a refused guess", [["one", {}, 404, guess]], "unreached", ["warning"], 2],
  [
    "a refused guess and a success",
    [
      ["one", {}, 404, guess],
      ["one", {}],
    ],
    "valid",
    ["warning"],
    0,
  ],
  ["an undocumented status of a real call", [["one", {}, 404]], "invalid", ["error"], 1],
  [
    "a 5xx after a success",
    [
      ["many", []],
      ["one", {}],
      ["one", {}, 500, guess],
    ],
    "failed",
    ["error"],
    1,
  ],
])("grades %s", async (_, replies, outcome, severities, code) => {
  const report = await reportOf(API, replies);
  expect([outcomes(report)[0], report.findings.map(({ severity }) => severity), exitCodeOfReport(report)]).toEqual([
    outcome,
    severities,
    code,
  ]);
});

test.each([{ extra: 1 }, { age: 1, extra: 1 }])(
  "an undeclared field in %j is a fault only when strict",
  async (value) => {
    const replies = [["one", value]];
    expect([
      outcomes(await reportOf(API, replies))[0],
      outcomes(await reportOf(API, replies, { strict: true }))[0],
    ]).toEqual(["valid", "invalid"]);
  },
);

test("counts fields, enum values and branches, and names the nearest that were never seen", async () => {
  const reporter = await reporterOf(API, [["many", [{ kind: "cat", tag: 4, age: null }, { age: 7 }]]]);
  const { declared, seen, unseen } = reporter.report().coverage;
  expect([declared, seen]).toEqual([11, 5]);
  expect(unseen.map(({ label }) => label)).toEqual(["Pet.owner", "Pet.vet", 'Pet.kind = "dog"', "Pet.tag, branch 1"]);
  expect(reporter.sightings()["/components/schemas/Pet/properties/age"]).toEqual({ count: 2, sample: "7" });
});

test("keeps no secret in a sample, a message or a reason", async () => {
  const reporter = await reporterOf(API, [
    ["one", { owner: { api_token: "Zq81xT4mWk" }, age: "Zq81xT4mWk" }],
    ["many", { message: "No such key: sent-Lm55pR2n" }, 401, { ...guess, secrets: ["sent-Lm55pR2n"] }],
  ]);
  const kept = JSON.stringify([reporter.report(), reporter.sightings()]);
  expect(kept).toContain("No such key");
  expect(kept).not.toMatch(/Zq81xT4mWk|Lm55pR2n/);
});

const row = object({ price: { type: "number" } });
const tool = (name, outputSchema) => ({ name, inputSchema: { type: "object" }, outputSchema });
const TOOLS = [
  tool("top", row),
  tool("inner", object({ rows: { type: "array", items: row } })),
  tool("other", object({ price: { type: "number" }, tax: text })),
];
const PRICES = [
  ["top", { price: "1" }],
  ["inner", { rows: [{ price: "2" }] }],
  ["other", { price: "3", tax: "" }],
];

test("equal copies of a definition in MCP tools are one place, and others are not", async () => {
  const { findings } = await reportOf({ tools: TOOLS }, PRICES);
  expect(findings.map(({ toolIds }) => toolIds)).toEqual([["inner", "top"], ["other"]]);
});

test("a baseline outlasts new order and new fields, and lets no new fault pass", async () => {
  const baseline = parseBaseline(baselineText(accepted(await reportOf({ tools: TOOLS }, PRICES.slice(0, 2)))));
  const grown = TOOLS.with(0, tool("top", { ...row, properties: { ...row.properties, note: text } })).reverse();
  const codeOf = async (replies) => exitCodeOfReport(withBaseline(await reportOf({ tools: grown }, replies), baseline));
  expect([await codeOf(PRICES.slice(0, 2)), await codeOf(PRICES), await codeOf([["top", { price: null }]])]).toEqual([
    0, 1, 1,
  ]);
});

test("a baseline shrinks only by what was seen to be gone", async () => {
  const baseline = accepted(
    await reportOf(API, [
      ["one", { age: "1" }],
      ["many", [{ vet: null }]],
    ]),
  );
  const mended = await reportOf(API, [["one", { age: 1 }]]);
  expect(withBaseline(mended, baseline).gone).toEqual(["/components/schemas/Pet/properties/age wrong-type string"]);
  expect([...accepted(mended, baseline).keys()]).toEqual(["/components/schemas/Pet/properties/vet wrong-type null"]);
  expect(accepted({ ...mended, stopped: "Cancelled." }, baseline).size).toBe(2);
});

test.each([
  ['{"outshapeBaseline":2,"causes":[]}', /newer/],
  ['{"causes":[]}', /not an Outshape baseline/],
  ['{"outshapeBaseline":1,"causes":[{}]}', /Entry 1/],
])("refuses the baseline %s", (given, message) => expect(() => parseBaseline(given)).toThrow(message));

test("a reply's text stays text in Markdown and JUnit", async () => {
  const report = await reportOf(API, [["one", { age: "<img src=x> [a](http://b.example) @all" }]]);
  expect(markdownReport("# Pets", report)).not.toMatch(/(?<!\\)(<img|\[a|:\/\/b)|@all/);
  const xml = junitOfReport("Pets", report);
  expect(xml).toContain('tests="2" failures="1" errors="0" skipped="1"');
  expect(xml).not.toContain("<img");
});

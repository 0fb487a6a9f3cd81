import { describe, expect, test } from "vitest";
import { object, ref, returning } from "../../sources/testing/load.ts";
import { judge, judgeAgainst, toolWith } from "../testing/judge.ts";

const text = { type: "string" };
const pasted = { kind: "pasted" };
const from = (server, status = 200) => ({
  kind: "http",
  status,
  statusText: "",
  headers: [
    ["content-type", "application/json"],
    ["server", server],
  ],
});
const only = ({ findings }) => {
  expect(findings).toHaveLength(1);
  return findings[0];
};

test.each([
  [{ type: ["null", "array"], items: { type: "integer", minimum: 0, maximum: 255 } }, { rev: 1 }, /RawMessage/],
  [{ type: "array", items: { type: "integer", maximum: 255 } }, "aGk=", /base64/],
  [{ type: "object" }, "2026-03-01T10:00:00Z", /This is a date/],
  [{ ...text, format: "date" }, [2026, 2, 17], /Jackson/],
  [{ items: object({ tags: { type: "array" } }) }, [{}, {}], /leave empty/],
  [{ ...text, pattern: "^[\\d.]+$" }, "3E-8", /"0.00000003"/],
  [{ ...text, format: "date-time" }, "2026-03-04T05:30:00+0100", /colon/],
  [{ ...text, format: "uri" }, `https://example.com/${"a".repeat(200)}|b`, /"\|" at character 221/],
])("%j with %j", async (a, value, hint) => {
  expect(only(await judgeAgainst(object({ a }), { a: value })).hint).toMatch(hint);
});

describe("a null is blamed on its field, in the file's own words", () => {
  const schemas = { User: object({ id: text }) };
  const issue = (user) => ({ properties: { owner: user, assignee: user, title: text } });
  const swagger = {
    swagger: "2.0",
    paths: { "/x": { get: { responses: { 200: { schema: issue({ $ref: "#/definitions/User" }) } } } } },
    definitions: schemas,
  };
  test.each([
    [swagger, /allOf, with "x-nullable": true/, /add "x-nullable": true/],
    [returning(issue(ref("User")), schemas), /allOf, with "nullable": true/, /add "nullable": true/],
    [returning(issue(ref("User")), schemas, "3.1.0"), /anyOf/, /add "null" to its type/],
  ])("%#", async (description, ofReference, ofText) => {
    const { findings } = await judge(description, pasted, { owner: null, assignee: null, title: null });
    expect(findings.map(({ schemaPointer }) => schemaPointer.split("/").at(-1))).toEqual([
      "owner",
      "assignee",
      "title",
    ]);
    expect(findings.map(({ hint }) => hint)).toEqual(
      [ofReference, ofReference, ofText].map((form) => expect.stringMatching(form)),
    );
  });
});

describe("a hint speaks of the server's language, and of no other", () => {
  test.each([
    ["uvicorn", { type: "number" }, null, /Pydantic/, /JavaScript/],
    ["Kestrel", { type: "number" }, null, /nullable/, /NaN/],
    ["uvicorn", { type: "array" }, null, /nullable/, /Go/],
    ["uvicorn", { ...text, format: "duration" }, "PT1.5S", /timedelta/, /Java/],
    ["Jetty(12)", { ...text, format: "date-time" }, "2026-03-04T05:30:00", /LocalDateTime/, /naive/],
    ["uvicorn", text, {}, /^$/, /Promise/],
  ])("%s, %j, %j", async (server, a, value, said, unsaid) => {
    const { hint = "" } = only(await judge(returning(object({ a })), from(server), { a: value }));
    expect(hint).toMatch(said);
    expect(hint).not.toMatch(unsaid);
  });

  test("which an MCP tool's schema shows", async () => {
    const schema = object({ hit_rate: { title: "Hit Rate", type: "number" } });
    expect(only(await judgeAgainst(schema, { hit_rate: null })).hint).toMatch(/Pydantic.*\| None/);
  });
});

test.each([
  [{ id: "", colour: "" }, undefined],
  [{ id: "", api_token: "" }, expect.stringMatching(/"api_token" is named like a secret/)],
  [{ id: "", display_name: "" }, expect.stringMatching(/snake_case against camelCase/)],
  [{ id: "", error: "gone" }, expect.stringMatching(/failure sent as a success. Send it with an error status/)],
  [{ id: "", error: null }, undefined],
])("the hint for the undeclared field of %j", async (value, hint) => {
  expect(
    only(await judge(returning({ properties: { id: text, displayName: text } }), from("nginx"), value)).hint,
  ).toEqual(hint);
});

test("an error body is not called a success", async () => {
  const content = { "application/json": { schema: object({ message: text }) } };
  const description = { openapi: "3.0.3", paths: { "/x": { get: { responses: { 404: { content } } } } } };
  expect(only(await judge(description, from("nginx", 404), { error: "gone" })).hint).toBeUndefined();
});

describe("an MCP result", () => {
  const say = (text) => ({ type: "text", text });
  const withBlock = (block) => ({ content: [say("{}"), block], structuredContent: {} });
  const failing = (words) => ({ content: [say(`Output validation error: ${words}`)], isError: true });
  test.each([
    [
      withBlock({ type: "image", mimeType: "image/png", data: "data:image/png;base64,aGk=" }),
      "wrong-envelope",
      /data URL/,
    ],
    [withBlock({ ...say(""), annotations: null }), "wrong-envelope", /Leave an optional field out/],
    [withBlock({ type: "resource_link", name: "a", uri: "a.txt" }), "wrong-envelope", /scheme/],
    [{ content: [], structuredContent: { a: 1 } }, "no-text-copy", /JSON text/],
    [{ content: [say('{"rows":[{"id":1,"no')] }, "missing-structured-content", /cut short/],
    [{ content: [say("{'a': None}")] }, "missing-structured-content", /json.dumps/],
    [failing("'user_id' is a required property"), "output-refused", /"user_id".*serialization_alias/],
    [
      failing("Additional properties are not allowed ('total' was unexpected)"),
      "output-refused",
      /"total".*computed_field/,
    ],
  ])("%j", async (result, rule, hint) => {
    expect(only(await judge(toolWith({ type: "object" }), pasted, result))).toMatchObject({
      rule,
      hint: expect.stringMatching(hint),
    });
  });
});

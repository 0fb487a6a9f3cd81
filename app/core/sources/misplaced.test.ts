import { expect, test } from "vitest";
import { judge } from "../verdict/testing/judge.ts";
import { load, object, ref, returning } from "./testing/load.ts";

const text = { type: "string" };
const withContent = (content) => ({ openapi: "3.0.3", paths: { "/x": { get: { responses: { 200: { content } } } } } });
const outcomeOf = async (description, value) => (await judge(description, { kind: "pasted" }, value)).outcome;

test.each([
  ["no schema key", withContent({ "application/json": object({ a: text }) }), { a: "a" }, { a: 1 }],
  ["no media type", withContent({ schema: object({ a: text }) }), { a: "a" }, { a: 1 }],
  ["items as a list of one", returning({ type: "array", items: [text] }), ["a", "b"], ["a", 1]],
  ["an unquoted const", returning(object({ a: { ...text, const: 2 } }), {}, "3.1.0"), { a: "2" }, { a: "3" }],
])("%s is read as it was meant", async (_, description, right, wrong) => {
  expect([await outcomeOf(description, right), await outcomeOf(description, wrong)]).toEqual(["valid", "invalid"]);
});

test.each([
  [{ properties: { a: text, required: ["a"] } }, /beside "properties"/],
  [{ type: "object", owner: text }, /under "properties"/],
  [{ type: "array", items: text, enum: ["a"] }, /into "items"/],
])("%j says where the part belongs", async (A, hint) => {
  const library = (await load(returning(ref("A"), { A }))).libraryAt("");
  library.definer("output")("A");
  expect(library.findings().map((finding) => finding.hint)).toEqual([expect.stringMatching(hint)]);
});

test("a write-only field is excused at the end of a long chain of allOf", async () => {
  const links = Array.from({ length: 100 }, (_, n) => [
    `S${n}`,
    { allOf: [ref(`S${n + 1}`)], required: ["pin", "id"] },
  ]);
  const schemas = { ...Object.fromEntries(links), S100: object({ pin: { ...text, writeOnly: true }, id: text }) };
  const description = returning(ref("S0"), schemas);
  expect([await outcomeOf(description, { id: "a" }), await outcomeOf(description, {})]).toEqual(["valid", "invalid"]);
});

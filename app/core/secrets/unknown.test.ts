// A mask is not the real thing: it is no fault, and it is never sent.
import { describe, expect, test } from "vitest";
import type { CallSettings } from "../call/model.ts";
import { prepareCall } from "../call/prepare.ts";
import { load, object, returning } from "../sources/testing/load.ts";
import { judge, pointersOf, rulesOf } from "../verdict/testing/judge.ts";
import { replaceSecrets } from "./bound.ts";
import { MASK } from "./mask.ts";

const HEAD = { kind: "http", status: 200, statusText: "OK", headers: [["content-type", "application/json"]] };
const text = (more) => ({ type: "string", ...more });

describe("judged again", () => {
  const judgeField = (schema, value, masked?: boolean) =>
    judge(
      returning(object({ a: schema, n: { type: "integer" } }), {}, "3.1.0"),
      { ...HEAD, masked },
      { a: value, n: 1 },
    );

  test.each([
    [text({ pattern: "^sk_" }), MASK],
    [text({ minLength: 32 }), MASK],
    [text({ format: "uri" }), `a ${MASK}`],
    [{ enum: ["a"] }, MASK],
    [{ type: "integer" }, MASK],
    [{ anyOf: [{ type: "null" }, text({ format: "uuid" })] }, MASK],
    [{ oneOf: [text({ maxLength: 8 }), text({ minLength: 8 })] }, MASK],
    [{ uniqueItems: true }, [MASK, MASK]],
    [{ patternProperties: { "^t": { type: "integer" } }, additionalProperties: text({}) }, { [MASK]: 1 }],
    [{ propertyNames: { pattern: "^t" } }, { [MASK]: 1 }],
  ])("%j has nothing against %j, unless the server itself sent the stars", async (schema, value) => {
    const again = await judgeField(schema, value, true);
    expect([again.outcome, rulesOf(again)]).toEqual(["valid", ["masked-value"]]);
    expect((await judgeField(schema, value)).outcome).toBe("invalid");
  });

  test("the rest of the reply decides", async () => {
    const schema = object({ token: text({ minLength: 32 }), user: { type: "object" }, n: { type: "integer" } });
    const again = await judge(returning(schema), { ...HEAD, masked: true }, { token: MASK, user: MASK, n: "1" });
    expect(pointersOf(again)).toEqual([["/user"], ["/n"]]);
  });

  test("a masked header keeps its schema", async () => {
    const description = returning({});
    Object.assign(description.paths["/x"].get.responses[200], {
      headers: { "X-Token": { schema: { type: "integer" } } },
    });
    const head = { ...HEAD, headers: [...HEAD.headers, ["X-Token", MASK]], masked: true };
    expect((await judge(description, head, {})).outcome).toBe("valid");
  });
});

describe("sending", () => {
  const args = ["--password", "--api-token", "--name"].map((name) => ({ name, type: "string" }));
  async function prepare(values: object, settings: CallSettings = {}) {
    const source = await load({ specVersion: "2026-02-07", name: "notes", commands: [{ name: "add", args }] });
    const program = { command: "notes", args: [] };
    return prepareCall(source, source.catalog.tools[0], JSON.stringify(values), { program, ...settings });
  }

  test("a mask is refused, and a longer row of stars is not", async () => {
    await expect(prepare({ "--name": `a ${MASK}` })).rejects.toThrow(/stands in the arguments/);
    await expect(prepare({}, { argv: [`--password=${MASK}`] })).rejects.toThrow(/stands in the argv/);
    expect((await prepare({ "--name": "/**********/" })).call).toMatchObject({
      program: { args: ["add", "--name=/**********/"] },
    });
  });

  test("an edited argv is sent with the secrets that its masks stand for", async () => {
    const argv = ["add", "--dry-run", `--api-token=${MASK}`, `--password=${MASK}`];
    const { call, shown } = await prepare({ "--password": "one", "--api-token": "two" }, { argv });
    expect(call).toMatchObject({ program: { args: ["add", "--dry-run", "--api-token=two", "--password=one"] } });
    expect(shown).toMatchObject({ program: { args: argv } });
  });
});

test.each([
  [{ username: "key-of-the-shop" }, { username: MASK }],
  [
    { username: "member-one", password: "a" },
    { username: "member-one", password: MASK },
  ],
  [{ username: "member-one", password: "" }, { username: "member-one" }],
])("the Basic login %j is kept as %j", (basic, expected) => {
  expect(replaceSecrets({ credentials: { basic } }, () => MASK).credentials?.basic).toMatchObject(expected);
});

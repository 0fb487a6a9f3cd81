// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { stringifyJson } from "../json/text.ts";
import { clearSecrets } from "./clear-secrets.ts";
import { formatProject, parseProject } from "./file.ts";
import { junitReport } from "./junit.ts";
import { projectShape } from "./model.ts";
import { absolutePath, relativePath } from "./paths.ts";
import { escapeReferences, expandValue, expandVariables, variablesIn } from "./variables.ts";

const CALL = { name: "a", source: "pets", tool: "t" };
const textOf = (more: object) =>
  JSON.stringify({ version: 1, sources: { pets: { file: "p.yaml" } }, calls: [CALL], ...more });

test("the published schema is the one that files are checked by", async () => {
  const schema = { title: "Outshape project file", ...z.toJSONSchema(projectShape) };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot("../../../public/outshape.schema.json");
});

test("a file keeps its long numbers and its odd keys", () => {
  const text = textOf({ calls: [{ ...CALL, arguments: "ARGS" }] }).replace(
    '"ARGS"',
    '{"id":9007199254740993,"__proto__":1}',
  );
  expect(formatProject(parseProject(text)).replace(/\s/g, "")).toBe(text);
});

test.each<[object, string | RegExp]>([
  [{ version: 2 }, "needs a newer Outshape"],
  [{ calls: [{ ...CALL, args: {} }] }, /\/calls\/0: .*"args"/],
  [{ calls: [{ ...CALL, timeoutMs: "1s" }] }, /\/calls\/0\/timeoutMs: .*number/],
  [{ calls: [{ ...CALL, source: "Pets" }] }, 'There is no source "Pets", but there is "pets"'],
  [{ calls: [CALL, CALL] }, 'Another call is named "a" too'],
  [{ calls: [{ ...CALL, capture: { id: "id" } }] }, /capture\/id: A pointer starts with a slash/],
  [{ calls: [{ ...CALL, expect: { values: { "$.id": 1 } } }] }, /values\/\$\.id: A pointer starts with a slash/],
  [{ sources: { pets: {} } }, "exactly one of"],
  [{ sources: { pets: { file: "a", command: ["b"] } } }, 'needs "mtp": true'],
  [{ mappings: [{ source: "pets", schemas: "gone", tools: {} }] }, "/mappings/0/schemas"],
])("%j is refused", (more, message) => {
  expect(() => parseProject(textOf(more))).toThrow(message);
});

test("each secret in clear is named, and nothing else is", () => {
  const pets = {
    url: "https://pets.test/api.json?api_key=k",
    headers: { Authorization: "Bearer ${env:A}", "X-Api-Key": "k", "X-Tenant": "a" },
    credentials: { basic: { username: "ann", password: "pw" } },
    fields: { pin: "secret", api_token: "plain" },
  };
  const tool = { command: ["t", "--token", "t", "--key=${env:K}"], env: { DB_PASSWORD: "p", LOG: "json" } };
  const args = {
    body: { password: "pw", secret: "${env:S}", pin: 1234, api_token: "a", page_token: "b", n: [1, null] },
  };
  const warnings = clearSecrets(
    parseProject(textOf({ sources: { pets, tool }, calls: [{ ...CALL, arguments: args }] })),
  );
  expect(warnings.map(({ message }) => / at (\S+)\.$/.exec(message)?.[1])).toEqual([
    "/sources/pets/url",
    "/sources/pets/headers/X-Api-Key",
    "/sources/pets/credentials/basic/password",
    "/sources/tool/command/2",
    "/sources/tool/env/DB_PASSWORD",
    "/calls/0/arguments/body/password",
    "/calls/0/arguments/body/pin",
  ]);
});

describe("variables", () => {
  const lookUp = {
    env: (name: string) => ({ A: "$& ${env:B}", B: "", N: "9007199254740993" })[name],
    call: (name: string) => ({ id: 7, tags: ["a"] })[name],
  };

  test("are put in once, as they stand", () => {
    expect(expandVariables({ a: ["<${env:A}>${env:B}", 1] }, lookUp)).toEqual({ a: ["<$& ${env:B}>", 1] });
  });

  test("keep their types in arguments, where they stand alone", () => {
    const args = ["${call:id}", "#${call:id}", "${call:tags}", "${env:N}", "${env:N:number}"];
    expect(stringifyJson(expandValue(args, lookUp))).toBe('[7,"#7",["a"],"9007199254740993",9007199254740993]');
    expect(() => expandValue("${env:A:number}", lookUp)).toThrow("A must be a number");
  });

  test("that are not set are named", () => {
    expect(() => expandVariables("${env:C}", lookUp)).toThrow("variable C is not set");
  });

  test.each(["${env:A}", "$${env:A}", "${A} $A", "${call:id}", "${env:N:number}"])(
    "are not found in the escaped text %s",
    (text) => {
      expect([variablesIn(escapeReferences(text)), expandVariables(escapeReferences(text), lookUp)]).toEqual([
        [],
        text,
      ]);
    },
  );
});

test.each([
  ["/repo", "/repo/api/p.yaml", "api/p.yaml"],
  ["/repo/ci", "/repo/p.yaml", "../p.yaml"],
  ["/repo", "/repo", "."],
  ["/repo", "/", ".."],
  ["/", "/a\\b", "a\\b"],
  ["C:\\repo\\ci", "C:\\repo\\api\\p.yaml", "../api/p.yaml"],
  ["C:\\repo", "D:\\p.yaml", "D:\\p.yaml"],
])("from %s, %s is written %s", (folder, path, written) => {
  expect([relativePath(folder, path), absolutePath(folder, written)]).toEqual([written, path]);
});

test("JUnit counts faults apart from calls that were not made, and keeps text as text", () => {
  const call = { source: "s", tool: "t", elapsedMs: 1500, findings: [] };
  const report = junitReport("p", [
    { ...call, name: "ok", passed: true, exitCode: 0, outcome: "valid" },
    { ...call, name: '<a b="&">\x1b', passed: false, exitCode: 1, outcome: "invalid", failure: "one\ntwo" },
    { ...call, name: "down", passed: false, exitCode: 2, outcome: "failed", failure: "refused" },
  ]);
  expect(report).toContain('<testsuite name="p" tests="3" failures="1" errors="1" time="4.500">');
  expect(report).toContain('<testcase name="&#60;a b=&#34;&#38;&#34;&#62;\ufffd" classname="s.t" time="1.500">');
  expect(report).toContain('<failure type="invalid" message="one&#10;two">');
  expect(report).toContain('<error type="failed" message="refused">');
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { describe, expect, test } from "vitest";
import * as z from "zod/mini";
import { formatProject, parseProject } from "./file.ts";
import { junitReport } from "./junit.ts";
import { projectShape } from "./model.ts";
import { absolutePath, relativePath } from "./paths.ts";
import { escapeReferences, expandVariables, variablesIn } from "./variables.ts";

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
  [
    { calls: [{ ...CALL, credentials: { key: { token: "s3cret" } } }] },
    /key\/token: A secret must be written as \$\{env:NAME\}\.$/,
  ],
  [{ sources: { pets: {} } }, "exactly one of"],
  [{ sources: { pets: { file: "a", command: ["b"] } } }, 'needs "mtp": true'],
  [{ mappings: [{ source: "pets", schemas: "gone", tools: {} }] }, "/mappings/0/schemas"],
])("%j is refused", (more, message) => {
  expect(() => parseProject(textOf(more))).toThrow(message);
});

describe("variables", () => {
  const lookUp = (name: string) => ({ A: "$& ${env:B}", B: "" })[name];

  test("are put in once, as they stand", () => {
    expect(expandVariables({ a: ["<${env:A}>${env:B}", 1] }, lookUp)).toEqual({ a: ["<$& ${env:B}>", 1] });
  });

  test("that are not set are named", () => {
    expect(() => expandVariables("${env:C}", lookUp)).toThrow("variable C is not set");
  });

  test.each(["${env:A}", "$${env:A}", "${A} $A"])("are not found in the escaped text %s", (text) => {
    expect([variablesIn(escapeReferences(text)), expandVariables(escapeReferences(text), lookUp)]).toEqual([[], text]);
  });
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

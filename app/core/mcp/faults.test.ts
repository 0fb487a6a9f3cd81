import { describe, expect, it } from "vitest";
import type { Finding } from "../model.ts";
import { serverExit, stdoutLog, tally } from "./faults.ts";
import { withoutLastWords } from "./last-words.ts";

describe("a server that exits", () => {
  const NODE =
    "file:///app/server.mjs:3\noops((\n     ^\n\nSyntaxError: Unexpected end\n    at compile (node:x:1:1)\n\nNode.js v20";
  const PYTHON =
    'Traceback (most recent call last):\n  File "/app/main.py", line 7, in <module>\n    key = env["API_KEY"]\n';
  it.each([
    [NODE, "Its last error, at server.mjs:3: SyntaxError: Unexpected end.", undefined],
    [`${PYTHON}KeyError: 'API_KEY'`, "at main.py:7: KeyError: 'API_KEY'.", "environment variable"],
    [`${PYTHON}ZeroDivisionError: division by zero`, "ZeroDivisionError: division by zero.", undefined],
    ["Loaded API_URL=set (ok)\nTypeError: x is null", "Its last error: TypeError: x is null.", undefined],
    ["Cannot find module 'color', going on\n\x1b[31mRangeError: too deep\x1b[0m", ": RangeError: too deep.", undefined],
    ["Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod'", "Cannot find package 'zod'.", "is missing"],
    ["  | ExceptionGroup: unhandled errors\n    | ValueError: bad\n    +-----", ": ValueError: bad.", undefined],
    ["panic: nil map\n\ngoroutine 1 [running]:", "Its last error: panic: nil map.", undefined],
    ["Please set GITHUB_TOKEN", "code 1.", "environment variable"],
    ["usage: server [-h] db\nserver: error: the following arguments are required: db", "code 1.", "arguments"],
  ])("after %j", (stderr, ending, hint) => {
    const finding = serverExit({ code: 1 }, stderr);
    expect(withoutLastWords(finding.message).slice(-ending.length)).toBe(ending);
    expect(finding.hint).toEqual(hint && expect.stringContaining(hint));
  });
});

it("lists each different line on stdout, and counts repeats and a flood", () => {
  const findings: Finding[] = [];
  for (const line of ["a", "b", "a"]) tally(findings, stdoutLog(line));
  expect(findings).toMatchObject([{ message: expect.stringContaining('"a"'), count: 2 }, { rule: "stdout-log" }]);
  for (let line = 0; line < 1000; line++) tally(findings, stdoutLog(`line ${line}`));
  expect([findings.length, findings.at(-1)?.count]).toEqual([11, 992]);
});

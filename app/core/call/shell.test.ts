import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { shellCommand, shellWords } from "./shell.ts";
import { splitWords } from "./words.ts";

const character = fc.constantFrom(..."aZ1 '\"`$\\!*?~#&|;<>(){}[]=,%^@-\n\r\t\x1b\x7f\x9b\u202eé’😀");
const words = fc.sample(fc.string({ unit: character }), { seed: 1, numRuns: 500 });

test.skipIf(process.platform === "win32")("bash reads back every word as it was", () => {
  const printed = execFileSync("bash", ["-c", `printf '%s\\0' ${shellWords(words)}`], { encoding: "utf8" });
  expect(printed.split("\0").slice(0, -1)).toEqual(words);
});

test("the argv editor reads back every word as it was", () => {
  expect(splitWords(shellWords(words))).toEqual(words);
});

test.each(["posix", "powershell"] as const)("a %s command holds no control character", (shell) => {
  expect(shellWords(words, shell)).not.toMatch(/[\p{Cc}\u202e]/u);
});

test.each([
  ["--name", "--name"],
  ["it's $HOME", "'it''s $HOME'"],
  ["a’; b", "'a’’; b'"],
  ["@a,b", "'@a,b'"],
  ['$a\n"`', '"`$a$([char]0x000a)`"``"'],
])("PowerShell gets %j as %s", (word, quoted) => {
  expect(shellWords([word], "powershell")).toBe(quoted);
});

test("a command carries its folder and variables", () => {
  const program = { command: "my notes", args: ["add"], cwd: "/a b", env: { MODE: "x y" } };
  expect(shellCommand(program, "posix")).toBe("cd '/a b' && env 'MODE=x y' 'my notes' add");
  expect(shellCommand(program, "powershell")).toBe(
    "Set-Location -LiteralPath '/a b'; Set-Item -LiteralPath 'env:MODE' 'x y'; & 'my notes' add",
  );
});

test.each([
  [
    String.raw`C:\tools\notes.exe .\a "C:\My Files\b"`,
    [String.raw`C:\tools\notes.exe`, String.raw`.\a`, String.raw`C:\My Files\b`],
  ],
  [String.raw`a\ b '' $HOME *`, ["a b", "", "$HOME", "*"]],
])("%s is split", (line, expected) => {
  expect(splitWords(line)).toEqual(expected);
});

test("an open quote is refused", () => {
  expect(() => splitWords("a 'b")).toThrow("not closed");
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { describe, expect, test } from "vitest";
import { startProgram } from "./process.ts";
import { minimalEnvironment } from "./process-environment.ts";
import { isAlive, script } from "./testing/wire.ts";

/** Starts a child that would run for ever, and prints its id. */
const WITH_CHILD =
  "const child = child_process.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], {stdio: 'inherit'}); console.log(child.pid);";

test("the minimal environment is the MCP SDK's", () => {
  expect(minimalEnvironment()).toEqual(getDefaultEnvironment());
});

describe.skipIf(process.platform === "win32")("on POSIX", () => {
  test.each([
    [{ command: "outshape-no-such-program", args: [] }, "no such program is on the PATH"],
    [{ command: "./no-such-file", args: [] }, "there is no such file"],
    [{ command: import.meta.filename, args: [] }, "it is not executable"],
    [{ ...script(""), cwd: "/no/such/folder" }, "working folder"],
    [{ ...script(""), env: { KEY: "s3cret\0" } }, /NUL character\.$/],
    [{ command: "echo a; echo b", args: [] }, "no such program"],
  ])("%j does not start", async (program, message) => {
    await expect(startProgram(program)).rejects.toThrow(message);
  });

  test.each([
    ["is stopped", "", true],
    ["ends by itself", "child.unref()", false],
  ])("a program that %s leaves no child behind", async (_, ending, stops) => {
    const { child, stop, exited } = await startProgram(script(WITH_CHILD + ending));
    const pid = Number(await once(child.stdout, "data"));
    await (stops ? stop() : exited);
    await expect.poll(() => isAlive(pid)).toBe(false);
  });

  test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)("%s to Outshape reaches its programs", async (signal) => {
    const module = JSON.stringify(new URL("process.ts", import.meta.url));
    const code = `const {startProgram} = await import(${module}); (await startProgram(${JSON.stringify(script(WITH_CHILD))})).child.stdout.pipe(process.stdout)`;
    const host = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", code]);
    const pid = Number(await once(host.stdout, "data"));
    expect(isAlive(pid)).toBe(true);
    host.kill(signal);
    expect(await once(host, "exit")).toEqual([null, signal]);
    await expect.poll(() => isAlive(pid)).toBe(false);
  });
});

test("no listener is left once the programs have ended", async () => {
  const count = () => process.listenerCount("exit") + process.listenerCount("SIGINT");
  const before = count();
  const programs = await Promise.all([1, 2, 3].map(() => startProgram(script(""))));
  expect(count()).toBe(before + 2);
  await Promise.all(programs.map(({ exited }) => exited));
  expect(count()).toBe(before);
});

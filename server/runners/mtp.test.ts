import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { Bound, CallSettings } from "../../app/core/call/model.ts";
import { bindingOf } from "../../app/core/secrets/bound.ts";
import { runCall } from "./run.ts";
import { isAlive, PNG, prepare, runContext, script } from "./testing/wire.ts";

const ECHO = script(
  "console.log(JSON.stringify({argv: process.argv.slice(1), stdin: fs.readFileSync(0, 'latin1'), env: process.env, cwd: process.cwd()}))",
);

const describing = (command: object) => ({
  specVersion: "2026-02-07",
  name: "notes",
  version: "1",
  description: "",
  auth: { envVar: "NOTES_TOKEN", providers: [] },
  commands: [{ name: "_root", description: "", ...command }],
});

async function echoOf(command: object, args: object | string, settings: CallSettings = {}, bound: Bound = {}) {
  const { call } = await prepare(describing(command), args, {
    program: ECHO,
    bound: { [bindingOf(ECHO)]: bound },
    ...settings,
  });
  return JSON.parse(Buffer.from((await runCall(call, runContext())).body).toString());
}

const arg = (name: string, type = "string", more: object = {}) => ({ name, type, ...more });
const boolean = (name: string, byDefault?: boolean) => arg(name, "boolean", { default: byDefault });

describe("argv", () => {
  test("is the command's words, then flags, then positionals in their order", async () => {
    const command = { name: "note add", args: [arg("title"), arg("--text"), arg("folder")] };
    expect((await echoOf(command, { folder: "b", title: "a", "--text": "t" })).argv).toEqual([
      "note",
      "add",
      "--text=t",
      "a",
      "b",
    ]);
  });

  test.each<[string, object[], object | string, string[]]>([
    ["defaults are not sent", [arg("--limit", "integer", { default: "10" }), boolean("--color", true)], {}, []],
    ["null is unset", [arg("--text"), arg("title")], { "--text": null, title: null }, []],
    [
      "an empty value is sent",
      [arg("--text"), arg("-t"), arg("title")],
      { "--text": "", "-t": "", title: "" },
      ["--text=", "-t", "", ""],
    ],
    ["a long flag holds its value", [arg("--limit", "integer")], { "--limit": -3 }, ["--limit=-3"]],
    ["a short flag's value follows it", [arg("-n", "integer")], { "-n": 3 }, ["-n", "3"]],
    ["unless it starts with a dash", [arg("-n", "integer")], { "-n": -3 }, ["-n-3"]],
    ["digits are kept", [arg("--id", "integer")], '{"--id": 18446744073709551615}', ["--id=18446744073709551615"]],
    [
      "true is bare and false is absent",
      [boolean("--pin"), boolean("--sync", false)],
      { "--pin": true, "--sync": false },
      ["--pin"],
    ],
    ["Cobra's switch that is on by default", [boolean("--color", true)], { "--color": false }, ["--color=false"]],
    ["Click's negative switch, off", [boolean("--no-color", true)], { "--no-color": false }, []],
    ["Click's negative switch, on", [boolean("--no-color", true)], { "--no-color": true }, ["--no-color"]],
    ["Clap's negative switch", [boolean("--no-color", false)], { "--no-color": true }, ["--no-color"]],
    ["a counter", [arg("--verbose", "integer")], { "--verbose": true }, ["--verbose"]],
    ["a list repeats its flag", [arg("--tag", "array")], { "--tag": ["a,b", "c"] }, ["--tag=a,b", "--tag=c"]],
    [
      "a list of positionals",
      [arg("title"), arg("files", "array")],
      { title: "t", files: ["a", "b"] },
      ["t", "a", "b"],
    ],
    ["Go's variadic, and its stray flags", [arg("flags"), arg("files...")], { "files...": ["a", "b"] }, ["a", "b"]],
    [
      "a positional with a dash",
      [arg("title"), arg("n"), boolean("--pin")],
      { title: "t", n: "-3", "--pin": true },
      ["--pin", "--", "t", "-3"],
    ],
    [
      "no shell reads it",
      [arg("title")],
      { title: "$(echo a) `b` * ; \"c\" 'd'\n" },
      ["$(echo a) `b` * ; \"c\" 'd'\n"],
    ],
  ])("%s", async (_, args, values, argv) => {
    expect((await echoOf({ args }, values)).argv).toEqual(argv);
  });

  test("a gap among the positionals is refused", async () => {
    await expect(echoOf({ args: [arg("a"), arg("b")] }, { b: 1 })).rejects.toThrow('Give "a" too');
  });

  test("an edited argv replaces the built one", async () => {
    expect((await echoOf({ name: "add", args: [arg("a")] }, { a: 1 }, { argv: ["--at", "1", "2"] })).argv).toEqual([
      "--at",
      "1",
      "2",
    ]);
  });
});

test.each<[string, object | undefined, unknown, string]>([
  ["is closed when there is none", undefined, undefined, ""],
  ["takes JSON", { contentType: "application/json", schema: { type: "array" } }, ["a"], '["a"]'],
  ["takes a JSON string", { contentType: "application/json", schema: { type: "string" } }, "a", '"a"'],
  ["takes text", { contentType: "text/plain" }, "a\nb", "a\nb"],
  ["takes lines", { contentType: "application/x-ndjson" }, [{ a: 1 }, 2], '{"a":1}\n2\n'],
  ["takes a file", { contentType: "image/png" }, { $file: "a.png" }, PNG.toString("latin1")],
])("stdin %s", async (_, stdin, value, expected) => {
  expect((await echoOf({ stdin }, { stdin: value })).stdin).toBe(expected);
});

test("a program gets its token, its variables and its folder, and nothing else of ours", async () => {
  vi.stubEnv("OUTSHAPE_TEST_PRIVATE", "ours");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { env } = await echoOf({}, {}, {}, { token: "t0ken", env: [["MODE", "dry"]] });
  expect(env).toMatchObject({ NOTES_TOKEN: "t0ken", MODE: "dry" });
  expect(env).not.toHaveProperty("OUTSHAPE_TEST_PRIVATE");

  const elsewhere = await echoOf({}, {}, { program: { ...ECHO, cwd: tmpdir() } }, { token: "t0ken" });
  expect(elsewhere.cwd).toBe(realpathSync(tmpdir()));
  expect(elsewhere.env).not.toHaveProperty("NOTES_TOKEN");
});

describe("a program that", () => {
  async function run(code: string, { timeoutMs = 20_000, stdin = "" } = {}) {
    const { head, body } = await runCall(
      { kind: "mtp", program: script(code), stdin: { text: stdin }, timeoutMs, secrets: [] },
      runContext(),
    );
    return { head, stdout: Buffer.from(body).toString() };
  }

  test("fails gives its stdout, stderr and exit code, also if it reads no input", async () => {
    const { head, stdout } = await run("console.log('out'); console.error('err'); process.exitCode = 3", {
      stdin: "x".repeat(2 ** 22),
    });
    expect([head, stdout]).toMatchObject([{ kind: "mtp", exitCode: 3, stderr: "err\n" }, "out\n"]);
  });

  test.skipIf(process.platform === "win32")("is killed in mid-call says by what", async () => {
    const { head, stdout } = await run("fs.writeSync(1, '{'); process.kill(process.pid, 'SIGKILL')");
    expect([head, stdout]).toMatchObject([{ kind: "mtp", exitCode: null, signal: "SIGKILL" }, "{"]);
  });

  test("floods stderr still answers, and only the end of the flood is kept", async () => {
    const { head, stdout } = await run("process.stderr.write('noise\\n'.repeat(5e6) + 'end', () => console.log('{}'))");
    const stderr = head.kind === "mtp" ? head.stderr : "";
    expect(stdout).toBe("{}\n");
    expect(stderr).toMatch(/^\[\d+ earlier characters were dropped\]\n(noise\n)+end$/);
    expect(stderr.length).toBeLessThan(70_000);
  });

  test("writes without end is stopped at the size limit", async () => {
    const code =
      "const x = Buffer.alloc(2 ** 20); const go = () => process.stdout.write(x, go); process.stdout.write(process.pid + ' ', go)";
    const { head, stdout } = await run(code);
    expect(head.findings?.[0]?.rule).toBe("reply-too-large");
    expect(isAlive(Number.parseInt(stdout, 10))).toBe(false);
  });

  test("hangs is ended at the time limit, though it ignores the request to", async () => {
    const code =
      "process.on('SIGTERM', () => {}); console.log(process.pid); console.error('waiting'); setInterval(() => {}, 1000)";
    const { head, stdout } = await run(code, { timeoutMs: 3000 });
    expect(head.findings).toMatchObject([{ rule: "timed-out" }, { message: expect.stringContaining("waiting") }]);
    expect(isAlive(Number(stdout))).toBe(false);
  });
});

describe("what a description cannot say", () => {
  const flag = (name: string, more: object = {}) => ({ name, type: "boolean", ...more });

  test.each([
    [[flag("--without-cache", { default: true })], { "--without-cache": false }, []],
    [[flag("--sync"), { name: "count" }], { "--sync": true, count: "1" }, ["--sync", "--", "1"]],
    [[{ name: "options" }, { name: "name", required: true }], { name: "a" }, ["a"]],
    [[{ name: "options", required: false }], { options: "a" }, ["a"]],
  ])("%j with %j", async (args, values, argv) => {
    expect((await echoOf({ args }, values)).argv).toEqual(argv);
  });

  test("a false that is left out gets a word, unless it is the default", async () => {
    const description = describing({ args: [flag("--sync"), flag("--pin", { default: false })] });
    const { warnings } = await prepare(description, { "--sync": false, "--pin": false }, { program: ECHO });
    expect(warnings).toEqual([expect.stringMatching(/^--sync is false, so it is left out/)]);
  });

  test.each([
    [false, "Error: Option '--shout' does not take a value.", "--shout takes no value"],
    [true, "Error: Option '--shout' requires an argument.", "--shout takes a value"],
    [true, "Error: Option '--other' requires an argument.", undefined],
  ])("after %s, %j", async (value, said, cause) => {
    const program = script(`console.error(${JSON.stringify(said)}); process.exit(2)`);
    const description = describing({ args: [flag("--shout", { default: true })] });
    const { head } = await runCall((await prepare(description, { "--shout": value }, { program })).call, runContext());
    expect(head.findings?.[0]?.message.split(",")[0]).toBe(cause);
  });
});

// Runs the built command against programs on Click, Cobra and Python's MCP libraries. What is not installed is skipped.
// OUTSHAPE_PYTHON names a Python with click, mtp-sdk, mcp and fastmcp; OUTSHAPE_OLD_PYTHON one with mcp 1.9.3.
// `go build` must find github.com/spf13/cobra and github.com/modeltoolsprotocol/go-sdk, as in GOPATH with GO111MODULE=off.
import assert from "node:assert/strict";
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { ENTRY } from "../support/launch.ts";

const { OUTSHAPE_PYTHON: python = "python3", OUTSHAPE_OLD_PYTHON: oldPython = "python3" } = process.env;
const fixture = (name: string) => fileURLToPath(new URL(`../fixtures/real/${name}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "outshape-real-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** Skips unless the command succeeds. */
const needing = (what: string, command: string, ...args: string[]) => ({
  skip: spawnSync(command, args).status !== 0 && `needs ${what}`,
});
const inPython = (modules: string) => needing(modules, python, "-c", `import ${modules}`);

type Report = { outcome: string; raw?: string; warnings?: string[]; findings: { message: string; hint?: string }[] };

function call(tool: string, values: object, ...source: string[]): Promise<Report> {
  const args = [ENTRY, "call", "--json", "--tool", tool, "--args", JSON.stringify(values), ...source];
  const env = { ...process.env, XDG_CACHE_HOME: scratch };
  return new Promise((resolve) => execFile(process.execPath, args, { env }, (_, out) => resolve(JSON.parse(out))));
}

const wordsOf = ({ findings, warnings = [] }: Report) =>
  [...findings.flatMap(({ message, hint }) => [message, hint]), ...warnings].join("\n");

function assertParsed(report: Report, expected: object): void {
  assert.ok(report.raw, wordsOf(report));
  const parsed = JSON.parse(report.raw);
  assert.deepEqual(parsed, { ...parsed, ...expected });
}

describe("Click", inPython("click, mtp_sdk"), () => {
  const add = (values: object) =>
    call("add", { title: "a", ...values }, "--mtp", "--", python, fixture("click_program.py"));
  const understood: [object, object][] = [
    [
      { title: "-3", files: ["x y", "--z"] },
      { title: "-3", files: ["x y", "--z"] },
    ],
    [
      { "--limit": -3, "-n": -3, "--tag": ["a,b", ""] },
      { limit: -3, n: -3, tag: ["a,b", ""] },
    ],
    [
      { title: "1", "--pin": true },
      { title: "1", pin: true },
    ],
    [{ "--without-cache": false }, { with_cache: true }],
    [{ "--without-cache": true }, { with_cache: false }],
    [
      { "--sync": "false", "--verbose": true },
      { sync: false, verbose: 1 },
    ],
  ];
  for (const [values, parsed] of understood)
    it(`reads ${JSON.stringify(values)}`, async () => assertParsed(await add(values), parsed));

  const explained: [object, RegExp][] = [
    [{ "--shout": false }, /--shout takes no value.*\n.*half of a pair/],
    [{ "--sync": true }, /--sync takes a value/],
    [{ title: "1", files: ["b"], "--sync": true }, /--sync takes a value/],
    [{ "--sync": false }, /--sync is false, so it is left out/],
    [{ title: "a", "--at": 1, files: [] }, /--at takes several values/],
  ];
  for (const [values, words] of explained)
    it(`is explained for ${JSON.stringify(values)}`, async () => assert.match(wordsOf(await add(values)), words));
});

const cobra = join(scratch, "notes.exe");
describe(
  "Cobra",
  needing("Go, Cobra and MTP's Go SDK", "go", "build", "-o", cobra, fixture("cobra_program.go")),
  () => {
    const understood: [object, object][] = [
      [{ name: "a" }, { args: ["a"], color: true, limit: 10 }],
      [
        { name: "-3", "files...": ["x y"], "--limit": -3 },
        { args: ["-3", "x y"], limit: -3 },
      ],
      [
        { name: "true", "--color": false, "--pin": true },
        { args: ["true"], color: false, pin: true },
      ],
      [{ name: "a", "--tag": ["a,b", "c"] }, { tag: ["a,b", "c"] }],
    ];
    for (const [values, parsed] of understood)
      it(`reads ${JSON.stringify(values)}`, async () =>
        assertParsed(await call("get", values, "--mtp", "--", cobra), parsed));
  },
);

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function startServer(test: TestContext, command: string, library: string, mode: string, port: number) {
  const child = spawn(command, [fixture("python_server.py"), library, mode, String(port)]);
  const exited = once(child, "exit");
  const stop = () => void child.kill("SIGKILL") || exited;
  test.after(stop);
  child.stdout.resume();
  const started = new Promise((resolve) => child.stderr.on("data", (log) => /running on/.test(log) && resolve(true)));
  assert.equal(await Promise.race([started, exited]), true, "The server did not start.");
  return { url: `http://127.0.0.1:${port}/${mode === "sse" ? "sse" : "mcp"}`, stop };
}

const assertAdds = async (...source: string[]) =>
  assert.match((await call("add", { a: 1, b: 2 }, ...source)).raw ?? "", /"3"/);

for (const library of ["mcp", "fastmcp"]) {
  describe(`Python's ${library}`, inPython(library), () => {
    const assertRoots = async (...source: string[]) =>
      assert.ok((await call("roots", {}, "--root", scratch, ...source)).raw?.includes(pathToFileURL(scratch).href));

    it("gets roots over stdio", () => assertRoots("--", python, fixture("python_server.py"), library, "stdio"));
    for (const mode of ["stateful", "sse", "stateless", "json"]) {
      it(`answers as ${mode}`, async (test) => {
        const { url } = await startServer(test, python, library, mode, await freePort());
        await assertAdds(url);
        if (mode === "stateful" || mode === "sse") await assertRoots(url);
      });
    }
  });
}

it("Python's own error comes first", inPython("sys"), async () => {
  writeFileSync(join(scratch, "broken.py"), "import sys\ndef tool(:\n");
  const words = wordsOf(await call("add", {}, "--", python, join(scratch, "broken.py")));
  assert.match(words, /^The server exited with code 1. Its last error, at broken.py:2: SyntaxError/);
});

const isOld = "from importlib.metadata import version; assert version('mcp') == '1.9.3'";
describe("Python's mcp 1.9.3", needing("mcp 1.9.3", oldPython, "-c", isOld), () => {
  it("answers with sessions", async (test) =>
    assertAdds((await startServer(test, oldPython, "mcp", "stateful", await freePort())).url));
  for (const mode of ["stateless", "json"]) {
    it(`as ${mode} is told to be broken by the probe, and is then spared`, async (test) => {
      const port = await freePort();
      const { url, stop } = await startServer(test, oldPython, "mcp", mode, port);
      assert.match(wordsOf(await call("add", {}, url)), /server\/discover broke it/);
      await stop();
      await startServer(test, oldPython, "mcp", mode, port);
      await assertAdds(url);
      await assertAdds(url);
    });
  }
});

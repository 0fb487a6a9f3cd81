import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listen, PNG } from "../runners/testing/wire.ts";
import { ECHO_MTP, folderWith, outshape, PETS } from "./testing/calling.ts";

const answering = (status: number, body: string | Buffer) =>
  listen((response) => response.writeHead(status, { "content-type": "application/json" }).end(body));

function callPet(server: string, more: string[] = [], files = {}) {
  const cwd = folderWith({ "pets.json": PETS, ...files });
  const args = more.some((word) => word.startsWith("--args")) ? [] : ["--args", '{"id": 7}'];
  return Object.assign(
    outshape(["call", "pets.json", "--tool", "PUT /pets/{id}", "--server", server, ...args, ...more], { cwd }),
    { cwd },
  );
}

describe("an HTTP call", () => {
  test.each([
    [200, '{ "name": "Rex" }', "valid", 0],
    [200, '{"name": 1}', "invalid", 1],
    [404, "{}", "valid", 1],
    [500, "{}", "invalid", 1],
  ])("that gets %i %s is %s, and exits with %i", async (status, raw, outcome, exitCode) => {
    const { code, json } = await callPet((await answering(status, raw)).origin, ["--json"]);
    expect([code, json()]).toMatchObject([exitCode, { outcome, raw, status }]);
  });

  test("that gets no reply in time exits with 2", async () => {
    const { code, json } = await callPet((await listen(() => {})).origin, ["--timeout", "0.2", "--json"]);
    expect([code, json()]).toMatchObject([2, { outcome: "failed", raw: "", findings: [{ rule: "timed-out" }] }]);
  });

  test("takes its arguments, files, headers and credentials, and saves the reply's bytes", async () => {
    const { origin, arrivals } = await answering(200, PNG);
    const files = { "args.json": '{"id": 9007199254740993, "body": {"$file": "rex.png"}}', "rex.png": PNG };
    const options = [
      "--args-file",
      "args.json",
      "--media-type",
      "image/png",
      "-H",
      "X-A: 1",
      "--auth",
      "t=",
      "-o",
      "out",
    ];
    const calling = callPet(`${origin}/{v}`, [...options, "--var", "v=v2"], files);
    expect((await calling).stderr).toBe("");
    const headers = { "content-type": "image/png", "x-a": "1", authorization: "Bearer t=" };
    expect(arrivals).toMatchObject([{ method: "PUT", url: "/v2/pets/9007199254740993", headers, body: PNG }]);
    expect(readFileSync(join(calling.cwd, "out"))).toEqual(PNG);
  });

  test("warns of wrong arguments and sends them, and keeps the server's escapes off the terminal", async () => {
    const { origin, arrivals } = await answering(200, "\x1b[2Jgone");
    const { stdout, stderr } = await callPet(origin, ["--args", '{"id": "x"}']);
    expect(arrivals).toHaveLength(1);
    expect(stderr).toMatch(/warning: In the arguments at \/id: .*integer/);
    expect(stdout).toContain("\\u001b[2Jgone");
    expect(stdout).not.toContain("\x1b");
  });

  test("is only printed by --dry-run, without its secret", async () => {
    const { origin, arrivals } = await listen();
    const { stdout } = await callPet(origin, ["--auth", "t0ken", "--dry-run"]);
    expect(stdout).toContain("'Authorization: Bearer ********'");
    expect(arrivals).toEqual([]);
  });

  test.skipIf(process.platform === "win32")("is cancelled at the server by Ctrl+C", async () => {
    let closed: Promise<unknown> | undefined;
    const { origin } = await listen((response) => {
      closed = once(response, "close");
      calling.child.kill("SIGINT");
    });
    const calling = callPet(origin, ["--json"]);
    const { code, json } = await calling;
    expect([code, json().findings[0].rule, await closed]).toEqual([2, "cancelled", []]);
  });

  test("from a fetched description sends secrets only where the user meant them to go", async () => {
    const api = await answering(200, '{"name": "Rex"}');
    const docs = await answering(200, JSON.stringify({ ...PETS, servers: [{ url: api.origin }] }));
    const words = [
      "call",
      `${docs.origin}/pets.json`,
      "--tool",
      "putPet",
      "--args",
      '{"id": 7}',
      "-H",
      "Authorization: s3cret",
    ];
    const refused = await outshape(words);
    expect([refused.code, refused.stderr, api.arrivals]).toEqual([2, expect.stringContaining(api.origin), []]);

    expect((await outshape([...words, "--server", api.origin])).code).toBe(0);
    expect([docs, api].map(({ arrivals }) => arrivals.at(-1)?.headers.authorization)).toEqual([undefined, "s3cret"]);
  });
});

describe("an MTP call", () => {
  test("takes its stdin, token, variables and working folder", async () => {
    const cwd = folderWith({});
    const options = [
      "--args",
      '{"word": "hi", "--times": 2}',
      "--stdin",
      "-",
      "--auth",
      "t",
      "--env",
      "MODE",
      "--cwd",
      cwd,
    ];
    const words = ["call", "--tool", "say", ...options, "-o", "-", "--mtp", "--", ...ECHO_MTP];
    const { code, json } = await outshape(words, { stdin: '["a"]', env: { MODE: "dry" } });
    expect([code, json()]).toEqual([
      0,
      { argv: ["say", "--times=2", "hi"], stdin: '["a"]', token: "t", mode: "dry", cwd },
    ]);
  });

  test("that exits with another code is the tool's error, in its own words", async () => {
    const { code, stdout } = await outshape(["call", "--tool", "fail", "--mtp", "--", ...ECHO_MTP]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/exit code 3.*tool-error.*The shelf is locked/s)]);
  });

  test("from a saved description needs its program", async () => {
    const cwd = folderWith({ "echo.json": { specVersion: "2026-02-07", name: "echo", commands: [{ name: "say" }] } });
    const words = ["call", "echo.json", "--tool", "say", "--argv", "say 'a b'", "-o", "-"];
    expect((await outshape(words, { cwd })).stderr).toContain("Name the program");
    expect((await outshape([...words, "--mtp", "--", ...ECHO_MTP], { cwd })).json().argv).toEqual(["say", "a b"]);
  });
});

test("an MCP call gives the whole message, and marks the fault", async () => {
  const { code, json } = await outshape([
    "call",
    "demo:mcp",
    "--tool",
    "get_forecast",
    "--args",
    '{"city": "Oslo"}',
    "--json",
  ]);
  expect([code, json().outcome, JSON.parse(json().raw).jsonrpc]).toEqual([1, "invalid", "2.0"]);
  expect(json().findings[0].dataPointers).not.toHaveLength(0);
});

test.each([
  [["--args", "{"], "Line 1, column 2"],
  [["--args", "[]"], "must be a JSON object"],
  [["--args-file", "gone.json"], "gone.json"],
  [["--args", '{"id": 1}', "--stdin", "pets.json"], "--stdin is only for MTP"],
  [["--timeout", "soon"], "number of seconds"],
])("%j is refused before anything is sent", async (options, message) => {
  const { origin, arrivals } = await listen();
  const { code, stderr } = await callPet(origin, options);
  expect([code, stderr, arrivals]).toEqual([2, expect.stringContaining(message), []]);
});

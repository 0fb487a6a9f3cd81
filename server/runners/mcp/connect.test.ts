import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { REVISIONS } from "../../../app/core/mcp/messages.ts";
import { isRunning, serverFile } from "../../../e2e/fixtures/mcp/listen.ts";
import { folderWith } from "../../cli/testing/calling.ts";
import { connectMcp } from "./connect.ts";
import {
  connect,
  connectRaw,
  rawArguments,
  rawTarget,
  resultIn,
  saidIn,
  type Transport,
  targetFor,
} from "./testing/servers.ts";

const [STATELESS, ...OLDER] = REVISIONS;
const NAMES = { stdio: "stdio", http: "Streamable HTTP", json: "Streamable HTTP", gzip: "Streamable HTTP", sse: "SSE" };
const pidsIn = (file: string) => readFileSync(file, "utf8").trim().split("\n").map(Number);

describe("each revision over each transport", () => {
  it.each<["sdk1" | "sdk2", Transport, readonly string[]]>([
    ["sdk1", "stdio", OLDER],
    ["sdk1", "http", OLDER],
    ["sdk1", "sse", OLDER],
    ["sdk2", "stdio", REVISIONS],
    ["sdk2", "http", REVISIONS],
  ])("%s over %s, found and pinned", async (server, transport, revisions) => {
    const target = await targetFor(transport, [serverFile(server), transport]);
    for (const protocol of [undefined, ...revisions]) {
      const connection = await connect({ ...target, protocol });
      const snapshot = JSON.parse(await connection.listText());
      expect(snapshot).toMatchObject({ protocolVersion: protocol ?? revisions[0], serverInfo: { name: server } });
      expect(resultIn(await connection.call("add", '{"a":1,"b":2}')).structuredContent).toEqual({ sum: 3 });
      expect([connection.transport, connection.findings()]).toEqual([NAMES[transport], []]);
      await connection.close();
    }
  });

  const transports: Transport[] = ["stdio", "http", "json", "sse"];
  const pairs = REVISIONS.flatMap((protocol) => transports.map((transport) => ({ protocol, transport })));
  it.each(pairs.filter(({ protocol, transport }) => protocol !== STATELESS || transport !== "sse"))(
    "a server of $protocol alone, over $transport",
    async (options) => {
      const connection = await connectRaw(options);
      const sent = saidIn(await connection.call("echo", '{"id":9007199254740993,"tiny":1e-400}'));
      expect(sent).toContain('"arguments":{"id":9007199254740993,"tiny":1e-400}');
      expect(connection).toMatchObject({ protocol: options.protocol, transport: NAMES[options.transport] });
    },
  );
});

describe("starting a stdio server", () => {
  it.concurrent.for([
    { quirk: "none", protocol: "2025-06-18", times: 1 },
    { quirk: "none", protocol: STATELESS, times: 1 },
    { quirk: "ignores-probe", protocol: "2025-06-18", times: 1 },
    { quirk: "misses-probe", protocol: STATELESS, times: 1 },
    { quirk: "dies-of-probe", protocol: "2025-06-18", times: 2 },
    { quirk: "stubborn", protocol: "2025-06-18", times: 1 },
  ])(
    "with the quirk $quirk on $protocol takes $times start, and leaves no process",
    async ({ quirk, protocol, times }) => {
      const pids: number[] = [];
      const connection = await connectMcp(await rawTarget({ quirk, protocol }), {
        onTraffic: (_, bytes) => pids.push(...(/as process (\d+)/.exec(String(bytes))?.slice(1).map(Number) ?? [])),
      });
      await connection.close();
      expect(connection.protocol).toBe(protocol);
      expect(connection.findings()).toHaveLength(times - 1);
      expect(pids.map(isRunning)).toEqual(Array(times).fill(false));
    },
  );

  it("gives it the named variables and the folder, and none of ours", async () => {
    const cwd = folderWith({});
    const program = { command: process.execPath, args: rawArguments({}), cwd, env: { GIVEN: "yes" } };
    const connection = await connect({ kind: "mcp-stdio", program });
    const seen = JSON.parse(saidIn(await connection.call("environment", "{}")));
    expect([seen.cwd, seen.env.GIVEN, seen.env.VITEST]).toEqual([cwd, "yes", undefined]);
  });
});

describe("failing to connect", () => {
  it("names a missing command", async () => {
    const connecting = connectMcp({ kind: "mcp-stdio", program: { command: "no-such-mcp-server", args: [] } });
    await expect(connecting).rejects.toMatchObject({ finding: { rule: "missing-command" } });
  });

  it("gives an exit's code, last lines and cause, and does not start the server again", async () => {
    const starts = join(folderWith({}), "starts");
    const failure = await connectMcp(await rawTarget({ quirk: "needs-key", starts })).catch((error) => error);
    expect(failure.finding).toEqual({
      rule: "server-exit",
      severity: "error",
      message: "The server exited with code 3. Its last error: Error: the environment variable API_KEY is not set.",
      hint: expect.stringContaining("environment variable"),
    });
    expect(pidsIn(starts)).toHaveLength(1);
  });

  it.each<Transport>(["stdio", "http"])("calls a silent server over %s a hang", async (transport) => {
    const connecting = connectMcp(await rawTarget({ quirk: "mute", transport }), { timeoutMs: 200 });
    await expect(connecting).rejects.toMatchObject({ finding: { rule: "hang" } });
  });

  it.each([
    ["2025-11-25", "2025-03-26", /answered with the revision 2025-11-25.\nHint: The revision is pinned/],
    ["2025-11-25", STATELESS, /refused the handshake: Method not found/],
    [STATELESS, "2025-11-25", /refused the handshake: Unsupported protocol version/],
    ["2025-11-25", "2020-01-01", /no MCP revision/],
  ])("a server of %s pinned to %s", async (protocol, pinned, message) => {
    await expect(connectMcp({ ...(await rawTarget({ protocol })), protocol: pinned })).rejects.toThrow(message);
  });

  it("gives the status of a wrong path", async () => {
    const target = await rawTarget({ transport: "http" });
    const url = "url" in target ? target.url.replace("/mcp", "/other") : "";
    await expect(connectMcp({ kind: "mcp-http", url })).rejects.toThrow(
      /\/other answered with HTTP 404\nHint: Check the path/,
    );
  });
});

describe("listing", () => {
  it.each([
    { quirk: "pages", tools: 15, rules: [] },
    { quirk: "loop", tools: 1, rules: ["cursor-loop"] },
    { quirk: "empty-cursor", tools: 1, rules: [] },
    { quirk: "empty-cursor", protocol: STATELESS, tools: 2, rules: [] },
    { quirk: "null-list", tools: 0, rules: ["malformed-list"] },
    { quirk: "null-cursor", tools: 15, rules: ["malformed-list"] },
    { quirk: "infinity", tools: 1, rules: ["malformed-list"] },
    { quirk: "nameless", tools: 15, rules: ["handshake"] },
    { quirk: "banner", tools: 15, rules: ["stdout-log"] },
  ])("with the quirk $quirk gives $tools tools and $rules", async ({ tools, rules, ...options }) => {
    const connection = await connect(await rawTarget(options));
    expect(JSON.parse(await connection.listText()).tools).toHaveLength(tools);
    expect(connection.findings().map(({ rule }) => rule)).toEqual(rules);
  });

  it.each([
    ["2025-11-25", "stdio"],
    [STATELESS, "stdio"],
    [STATELESS, "http"],
  ] as const)("hears of a change in %s over %s", async (protocol, transport) => {
    const [changed, traffic] = [[] as string[], [] as string[]];
    const connection = await connectRaw(
      { protocol, transport },
      { onListChanged: (list) => changed.push(list), onTraffic: (_, bytes) => traffic.push(String(bytes)) },
    );
    if (protocol === STATELESS) await expect.poll(() => traffic.join()).toContain("acknowledged");
    await connection.call("add_tool", "{}");
    await expect.poll(() => changed).toEqual(["tools"]);
    expect(await connection.listText()).toContain('"added"');
  });

  it("lists and reads resources and prompts", async () => {
    const connection = await connectRaw();
    expect(JSON.parse(await connection.list("resources"))).toEqual([{ uri: "note://first", name: "first-note" }]);
    expect(JSON.parse(await connection.list("resourceTemplates"))).toEqual([]);
    const prompt = await connection.read("prompts/get", { name: "greet", arguments: { who: "you" } });
    expect(resultIn(prompt).messages[0].content.text).toBe("Say hello to you");
  });
});

it("does not blame the probe for a server that dies without it too", async () => {
  const noticed: unknown[] = [];
  const connecting = connectMcp(await rawTarget({ quirk: "crashes" }), { onFinding: (each) => noticed.push(each) });
  await expect(connecting).rejects.toThrow(
    /^The server exited with code 1. Its last error, at raw-server.mjs:\d+: TypeError/,
  );
  expect(noticed).toEqual([]);
});

it("names a language server's framing without waiting for a reply", async () => {
  await expect(connectMcp(await rawTarget({ quirk: "lsp" }))).rejects.toMatchObject({
    finding: { rule: "lsp-framing" },
  });
});

it("gives a server time to save its work", async () => {
  const starts = join(folderWith({}), "starts");
  await (await connectMcp(await rawTarget({ quirk: "saves", starts }))).close();
  expect(readFileSync(starts, "utf8")).toMatch(/saved$/);
});

it("lists a call that hangs among the connection's faults, but not one that was cancelled", async () => {
  const connection = await connect(await rawTarget());
  await connection.call("hang", "{}", { signal: AbortSignal.timeout(20) });
  await connection.call("hang", "{}", { timeoutMs: 20 });
  expect(connection.findings()).toMatchObject([{ rule: "hang" }]);
});

it.each(["2025-11-25", "2026-07-28"])("offers roots in %s when there are some", async (protocol) => {
  const sent: string[] = [];
  const folder = join(folderWith({}), "my notes");
  const target = { ...(await rawTarget({ protocol })), roots: [folder, "file:///srv/data"] };
  const connection = await connect(target, { onTraffic: (_, bytes) => sent.push(String(bytes)) });
  expect(JSON.parse(saidIn(await connection.call("ask_roots", "{}"))).result.roots).toEqual([
    { uri: pathToFileURL(folder).href, name: "my notes" },
    { uri: "file:///srv/data", name: "data" },
  ]);
  expect(sent.join()).toContain('"roots":{}');
});

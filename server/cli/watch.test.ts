import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { get, request as httpRequest } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { LIMITS } from "../../app/core/limits.ts";
import { readRecording } from "../../app/core/mcp/recording.ts";
import { isRunning, listen } from "../../e2e/fixtures/mcp/listen.ts";
import { ENTRY } from "../../e2e/support/launch.ts";
import { serve } from "../open/testing/scratch.ts";
import type { HttpTarget } from "../runners/mcp/model.ts";
import { type RawOptions, rawArguments, rawTarget, type Transport } from "../runners/mcp/testing/servers.ts";
import { folderWith, outshape } from "./testing/calling.ts";

const request = (id: number, method: string, params = "{}") =>
  `{"jsonrpc":"2.0", "id":${id},"method":"${method}","params":${params}}\n`;
const call = (id: number, name: string, values = "{}") =>
  request(id, "tools/call", `{"name":"${name}","arguments":${values}}`);
const OPENING = request(0, "initialize") + request(1, "tools/list");
const watchArguments = (file: string, options: RawOptions = {}) => [
  "watch",
  "--record",
  file,
  "--",
  process.execPath,
  ...rawArguments(options),
];
const verdictsIn = (file: string) =>
  readRecording(readFileSync(file, "utf8")).calls.map(({ tool, outcome }) => `${tool} ${outcome}`);

/** A client that waits for the tools before it calls them. */
async function converse(args: string[], calls: string, env = {}) {
  const child = spawn(process.execPath, args, { env: { ...process.env, NO_COLOR: "1", ...env } });
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk) => {
    chunks.push(chunk);
    if (!child.stdin.writableEnded && Buffer.concat(chunks).includes('"id":1,')) child.stdin.end(calls);
  });
  child.stdin.write(OPENING);
  const [stderr, [code]] = await Promise.all([buffer(child.stderr), once(child, "close")]);
  return { stdout: Buffer.concat(chunks), stderr: String(stderr), code };
}

describe("watching a stdio server", () => {
  it("passes on the same bytes, reports the faults, and records for its owner alone", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const broken = JSON.stringify({ text: '{"id":$ID,\t"result":{"n":1.0,"é":NaN}}\r' });
    const calls = [
      call(2, "good_count"),
      call(3, "bad_count"),
      call(4, "echo", '{"n":9007199254740993}'),
      call(5, "logs"),
      call(6, "verbatim", broken),
      call(7, "large", '{"size":3000000}'),
    ].join("");
    const [direct, watched] = [
      await converse(rawArguments({}), calls),
      await converse([ENTRY, ...watchArguments(file)], calls),
    ];

    expect(watched.stdout.equals(direct.stdout)).toBe(true);
    expect(watched.code).toBe(0);
    expect(watched.stderr).toContain("A line on stderr");
    expect(watched.stderr).toMatch(/bad_count: invalid, 1 fault\n.*"three".*\n.*\/count/);
    expect(watched.stderr).toContain("[stdout-log]");
    expect(watched.stderr).not.toContain("good_count");
    expect(verdictsIn(file)).toEqual([
      "good_count valid",
      "bad_count invalid",
      "echo unchecked",
      "logs unchecked",
      "verbatim invalid",
      "large unchecked",
    ]);
    if (process.platform !== "win32") expect(statSync(file).mode & 0o777).toBe(0o600);

    await converse([ENTRY, ...watchArguments(file)], call(2, "good_count"));
    expect(verdictsIn(file)).toHaveLength(7);
    expect((await outshape(["infer", file, "--tool", "good_count"])).json().properties.count).toEqual({
      type: "integer",
    });
  });

  it("hands on its environment, and masks it and secret arguments in the recording", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const login = call(2, "login", '{"phrase":"open sesame now","pin":"4321","other":"kept"}');
    const { stdout } = await converse([ENTRY, ...watchArguments(file)], login, { SERVICE_KEY: "key-of-the-service" });
    expect(String(stdout)).toContain("open sesame now and key-of-the-service");
    const [recorded] = readRecording(readFileSync(file, "utf8")).calls;
    expect(recorded?.argumentsText).toBe('{"phrase":"********","pin":"********","other":"kept"}');
    expect(readFileSync(file, "utf8")).not.toMatch(/sesame|key-of-the/);
  });

  it("judges and masks each of 1,500 quick calls that bring a new secret", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const calls = Array.from({ length: 1500 }, (_, n) => call(n + 2, "good_count", `{"token":"sesame-${n}-Zq81"}`));
    await converse([ENTRY, ...watchArguments(file)], calls.join(""));
    expect(verdictsIn(file)).toEqual(calls.map(() => "good_count valid"));
    expect(readFileSync(file, "utf8")).not.toContain("sesame");
  });

  it("records a log that is glued to a reply, so that judging it again gives the same verdict", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const text = 'working...{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"count":3}}}';
    await converse([ENTRY, ...watchArguments(file)], call(2, "verbatim", JSON.stringify({ text })));
    expect(verdictsIn(file)).toEqual(["verbatim invalid"]);
    const again = await outshape(["validate", file, "--replies", file]);
    expect([again.code, again.stdout]).toEqual([1, expect.stringContaining('"working..."')]);
  });

  it("quotes no part of a long secret in a fault", async () => {
    const [file, key] = [join(folderWith({}), "calls.jsonl"), `sesame-${"0123456789".repeat(20)}`];
    const text = `${key}\n{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"count":"${key}"}}}`;
    const { stderr } = await converse(
      [ENTRY, ...watchArguments(file)],
      call(2, "bad_count", JSON.stringify({ text })),
      { SERVICE_KEY: key },
    );
    expect(stderr).toMatch(/stdout-log[\s\S]*"\*{8}"; expected an integer/);
    expect(stderr + readFileSync(file, "utf8")).not.toContain("sesame");
  });

  it("keeps a reply JSON when a secret stands in a number, and takes ~ for the home folder", async () => {
    const home = folderWith({});
    const text = '{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"count":123456789012}}}';
    const env = { ACCOUNT: "123456789012", HOME: home, USERPROFILE: home };
    await converse([ENTRY, ...watchArguments("~/calls.jsonl")], call(2, "bad_count", JSON.stringify({ text })), env);
    const [recorded] = readRecording(readFileSync(join(home, "calls.jsonl"), "utf8")).calls;
    expect(recorded?.outcome).toBe("valid");
    expect(JSON.parse(recorded?.replyText ?? "").result.structuredContent).toEqual({ count: "********" });
  });

  it("spells out the terminal escapes that its reports quote", async () => {
    const name = "\u001b]0;title\u0007\u009b2J";
    const text = `${name}\n{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"count":${JSON.stringify(name)}}}}`;
    const calls = call(2, "bad_count", JSON.stringify({ text })) + request(3, "tools/call", JSON.stringify({ name }));
    const { stderr } = await converse([ENTRY, ...watchArguments(join(folderWith({}), "calls.jsonl"))], calls);
    expect(stderr.match(/\\u001b]0;title/g)).toHaveLength(3);
    expect(stderr).not.toMatch(/[^\P{Cc}\n]/u);
  });

  it("goes on checking under a flood on stderr that is larger than its backlog", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const child = spawn(process.execPath, [ENTRY, ...watchArguments(file)]);
    onTestFinished(() => void child.kill());
    let [passed, warned] = [0, false];
    child.stderr.on("data", (chunk: Buffer) => {
      passed += chunk.length;
      warned ||= chunk.includes("[stderr-flood]");
    });
    child.stdin.write(OPENING + call(2, "flood", '{"stream":"stderr"}'));
    await expect.poll(() => warned && passed > 3 * LIMITS.bytes, { timeout: 60_000 }).toBe(true);
    child.stdin.write(call(3, "bad_count"));
    await expect.poll(() => verdictsIn(file), { timeout: 20_000 }).toEqual(["flood unchecked", "bad_count invalid"]);
  });

  it("records a call that got no reply as failed", async () => {
    const file = join(folderWith({}), "calls.jsonl");
    const cancel = '{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}\n';
    const { stderr } = await converse([ENTRY, ...watchArguments(file)], call(2, "hang") + cancel + call(3, "crash"));
    expect(stderr).toContain("crash: failed. No reply came. The server exited with code 7.");
    expect(verdictsIn(file)).toEqual(["hang failed", "crash failed"]);
  });

  it("answers while a check runs away, and takes its server along when it is ended", async () => {
    const outputSchema = { type: "object", properties: { text: { type: "string", pattern: "^(a+)+$" } } };
    const folder = folderWith({ "tools.json": [{ name: "verbatim", inputSchema: { type: "object" }, outputSchema }] });
    const [file, starts] = [join(folder, "calls.jsonl"), join(folder, "starts")];
    const child = spawn(process.execPath, [
      ENTRY,
      ...watchArguments(file, { tools: join(folder, "tools.json"), starts, quirk: "stubborn" }),
    ]);
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const text = `{"jsonrpc":"2.0","id":$ID,"result":{"content":[],"structuredContent":{"text":"${"a".repeat(60)}!"}}}`;
    for (const message of [request(1, "tools/list"), call(2, "verbatim", JSON.stringify({ text }))]) {
      child.stdin.write(message);
      await lines.next();
    }
    await expect.poll(() => verdictsIn(file), { timeout: 20_000 }).toEqual(["verbatim undefined"]);
    child.stdin.write(call(3, "good_count"));
    expect((await lines.next()).value).toContain('"count":3');
    expect(verdictsIn(file)).toEqual(["verbatim undefined"]);
    const stderr = buffer(child.stderr);
    child.kill("SIGTERM");
    await once(child, "exit");
    for (const told of [String(await stderr), readFileSync(file, "utf8")]) {
      expect(told).toMatch(/ended before it had caught up: .*1 reply got no verdict/);
    }
    expect(isRunning(Number(readFileSync(starts, "utf8")))).toBe(false);
  });

  it("ends with its server's code, and goes on without a recording that would spoil another file", async () => {
    const file = join(folderWith({ "notes.txt": "Mine" }), "notes.txt");
    const { code, stderr } = await converse([ENTRY, ...watchArguments(file)], call(2, "crash"));
    expect([code, readFileSync(file, "utf8")]).toEqual([7, "Mine"]);
    expect(stderr).toMatch(/holds something other than a recording[\s\S]*Out of cheese/);
  });
});

describe("watching a URL", () => {
  async function watchUrl(options: RawOptions) {
    const file = join(folderWith({}), "calls.jsonl");
    const { url: direct } = (await rawTarget(options)) as HttpTarget;
    const { url, child } = await listen([ENTRY, "watch", direct, "--record", file]);
    onTestFinished(() => void child.kill());
    return { file, url, direct };
  }

  it.each<Transport>(["http", "json", "gzip", "sse"])(
    "serves an SDK client over %s, and masks its token",
    async (transport) => {
      const { file, url } = await watchUrl({ transport, auth: "open" });
      const client = new Client({ name: "test", version: "1" });
      const options = { requestInit: { headers: { Authorization: "Bearer pasted-token" } } };
      await client.connect(
        transport === "sse"
          ? new SSEClientTransport(new URL(url), options)
          : new StreamableHTTPClientTransport(new URL(url), options),
      );
      onTestFinished(() => client.close());
      await client.listTools();
      expect(await client.callTool({ name: "echo" })).toMatchObject({
        headers: { authorization: "Bearer pasted-token" },
      });
      await expect(client.callTool({ name: "bad_count" })).rejects.toThrow(/does not match/);
      await expect.poll(() => verdictsIn(file), { timeout: 20_000 }).toEqual(["echo unchecked", "bad_count invalid"]);
      expect(readFileSync(file, "utf8")).not.toContain("pasted-token");
    },
  );

  it("keeps an SDK client behind it when the server redirects to a trailing slash", async () => {
    const { url: direct } = (await rawTarget({ transport: "json" })) as HttpTarget;
    const { origin } = await serve((incoming, response) => {
      if (incoming.url === "/mcp") return void response.writeHead(307, { location: `${origin}/mcp/` }).end();
      const { method, headers } = incoming;
      const relay = (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      incoming.pipe(httpRequest(direct, { method, headers }, relay).on("error", () => response.destroy()));
    });
    const file = join(folderWith({}), "calls.jsonl");
    const { url, child } = await listen([ENTRY, "watch", `${origin}/mcp`, "--record", file]);
    onTestFinished(() => void child.kill());
    const client = new Client({ name: "test", version: "1" });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    onTestFinished(() => client.close());
    await client.listTools();
    await client.callTool({ name: "good_count" });
    await expect.poll(() => verdictsIn(file), { timeout: 20_000 }).toEqual(["good_count valid"]);
  });

  it("records a call in which the server dies as failed", async () => {
    const { url, file } = await watchUrl({ transport: "http" });
    await expect(
      fetch(url, { method: "POST", body: call(2, "killed") }).then((response) => response.text()),
    ).rejects.toThrow();
    await expect.poll(() => verdictsIn(file), { timeout: 20_000 }).toEqual(["killed failed"]);
  });

  it("says how to get past a sign-in, and adds the token that it is given", async () => {
    const { url: direct } = (await rawTarget({ transport: "json", auth: "open" })) as HttpTarget;
    const bare = await listen([ENTRY, "watch", direct]);
    const given = await listen([ENTRY, "watch", direct, "-H", "Authorization: Bearer pasted-token"]);
    const statuses = [bare, given].map(async ({ url, child }) => {
      onTestFinished(() => void child.kill());
      return (await fetch(url, { method: "POST", body: call(2, "good_count") })).status;
    });
    expect(await Promise.all(statuses)).toEqual([401, 200]);
    expect(String(await once(bare.child.stderr as Readable, "data"))).toContain("give watch a token");
  });

  it("gives the same bytes, and answers no web site", async () => {
    const { url, direct } = await watchUrl({ transport: "http" });
    const bodyFrom = async (address: string) =>
      (await fetch(address, { method: "POST", body: call(2, "bad_count") })).text();
    expect(await bodyFrom(url)).toBe(await bodyFrom(direct));
    for (const headers of [{ origin: "http://site.test" }, { host: "site.test" }]) {
      const [response] = await once(get(url, { headers }), "response");
      expect(response.resume().statusCode).toBe(403);
    }
  });
});

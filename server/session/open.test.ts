import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findTool } from "../../app/core/sources/select.ts";
import type { SourceRequest } from "../../app/core/wire/origin.ts";
import { folderWith, PETS } from "../cli/testing/calling.ts";
import { rawArguments, rulesOf, saidIn } from "../runners/mcp/testing/servers.ts";
import type { SessionOptions, SessionProgress } from "./model.ts";
import { open } from "./open.ts";
import { SavedRun } from "./saved-calls.ts";
import { planOf } from "./saved-plan.ts";
import { SavedSources } from "./saved-sources.ts";

const formats = "assert";
/** The raw server, with its usual tools or else with these. */
function server(...names: string[]): SourceRequest {
  const tools = names.map((name) => ({ name, inputSchema: { type: "object" } }));
  const options = names.length > 0 ? { tools: join(folderWith({ "tools.json": tools }), "tools.json") } : {};
  return { kind: "mcp-stdio", program: { command: process.execPath, args: rawArguments(options) } };
}

async function opened(request: SourceRequest, options: Partial<SessionOptions> = {}) {
  const steps: SessionProgress[] = [];
  const session = await open(request, { env: {}, onProgress: (step) => steps.push(step), ...options });
  onTestFinished(session.close);
  async function call(name: string, signal?: AbortSignal) {
    const tool = findTool(session.source, name);
    return session.call(tool, (await session.prepare(tool, "{}")).call, { formats, signal });
  }
  const restarts = () => steps.filter(({ step }) => step === "restarting").length;
  const serverHasCall = () => vi.waitUntil(() => steps.some((step) => "reported" in step), 10_000);
  return { session, call, steps, restarts, serverHasCall };
}

test("it calls, judges and tells its progress, and prints nothing", async () => {
  const printers = [
    vi.spyOn(process.stdout, "write"),
    vi.spyOn(process.stderr, "write"),
    vi.spyOn(process, "emitWarning"),
  ];
  onTestFinished(() => void vi.restoreAllMocks());
  const { steps, call: callSlow } = await opened(server("progress"));
  await callSlow("progress");
  expect(steps).toMatchObject([
    { step: "opening" },
    { step: "calling", toolId: "progress" },
    { step: "calling", toolId: "progress", reported: { progress: 1, total: 2, message: "Half" } },
  ]);
  const { call } = await opened(server(), { signal: new AbortController().signal });
  const isGood = Array.from({ length: 40 }, (_, index) => index % 2 === 0);
  const replies = await Promise.all(isGood.map((good) => call(good ? "good_count" : "bad_count")));
  expect(replies.map(({ judgement }) => judgement.outcome)).toEqual(isGood.map((good) => (good ? "valid" : "invalid")));
  for (const printer of printers) expect(printer).not.toHaveBeenCalled();
});

test.skipIf(process.platform === "win32")("a program inherits from the given environment alone", async () => {
  const { call } = await opened(server("environment"), { env: { HOME: "/given", SERVICE_KEY: "private" } });
  const { HOME, PATH, SERVICE_KEY } = JSON.parse(saidIn(await call("environment"))).env;
  expect([HOME, PATH, SERVICE_KEY]).toEqual(["/given", undefined, undefined]);
});

test("a server that died is started once for all the calls that follow", async () => {
  const { call, restarts } = await opened(server());
  for (const deaths of [1, 2]) {
    expect(rulesOf(await call("crash"))).toContain("server-exit");
    const replies = await Promise.all([1, 2, 3].map(() => call("good_count")));
    expect(replies.map(({ judgement }) => judgement.outcome)).toEqual(["valid", "valid", "valid"]);
    expect(restarts()).toBe(deaths);
  }
});

test("disconnecting ends a call that hangs, and the next call has a new server", async () => {
  const { session, call, restarts, serverHasCall } = await opened(server());
  const hanging = call("hang");
  await serverHasCall();
  await session.disconnect();
  expect(rulesOf(await hanging)).toEqual(["closed"]);
  expect([(await call("good_count")).judgement.outcome, restarts()]).toEqual(["valid", 1]);
});

test.each([
  ["the call's signal", "valid"],
  ["the session's signal", "failed"],
  ["closing", "failed"],
])("%s cancels a call, and the next is %s", async (cause, next) => {
  const [ofCall, ofSession] = [new AbortController(), new AbortController()];
  const { session, call, restarts, serverHasCall } = await opened(server(), { signal: ofSession.signal });
  const hanging = call("hang", ofCall.signal);
  await serverHasCall();
  if (cause === "closing") await session.close();
  else (cause === "the call's signal" ? ofCall : ofSession).abort();
  expect(rulesOf(await hanging)).toEqual(["cancelled"]);
  expect([(await call("good_count")).judgement.outcome, restarts()]).toEqual([next, 0]);
});

test("the signal gives up on a server that never answers, and ends it", async () => {
  const stop = new AbortController();
  let pid = 0;
  const program = {
    command: process.execPath,
    args: ["-e", "console.error(process.pid); setInterval(() => {}, 1000)"],
  };
  const onTraffic: SessionOptions["onTraffic"] = (channel, bytes) => {
    if (channel !== "stderr") return;
    pid = Number.parseInt(Buffer.from(bytes).toString(), 10);
    stop.abort();
  };
  await expect(open({ kind: "mcp-stdio", program }, { env: {}, signal: stop.signal, onTraffic })).rejects.toThrow(
    /cancel|abort/i,
  );
  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

test("text comes from the caller, and a reply from elsewhere is judged", async () => {
  const request: SourceRequest = { kind: "text", name: "pets" };
  await expect(open(request, { env: {} })).rejects.toThrow("The text of pets was not given.");
  const { session } = await opened(request, { readText: async () => Buffer.from(JSON.stringify(PETS)) });
  const outcomeOf = async (text: string) =>
    (await session.judge({ tool: "putPet" }, { kind: "pasted" }, text, { formats })).outcome;
  expect([await outcomeOf('{"name":"Rex"}'), await outcomeOf("{}")]).toEqual(["valid", "invalid"]);
});

test("saved calls take their variables from the given environment, and stop at the signal", async () => {
  const calls = ["good_count", "bad_count", "echo"].map((tool) => ({ name: tool, source: "raw", tool }));
  const command = [`\${env:RUNTIME}`, ...rawArguments({})];
  const stop = new AbortController();
  const options = { env: { RUNTIME: process.execPath }, signal: stop.signal };
  const sources = new SavedSources({ version: 1, sources: { raw: { command } }, calls }, folderWith({}), options);
  onTestFinished(() => sources.closeAll());
  expect((await planOf(sources, calls)).variables).toEqual([{ name: "RUNTIME", isSet: true }]);
  const { results } = await new SavedRun(sources, { formats, onResult: ({ passed }) => passed || stop.abort() }).run(
    calls,
  );
  expect(results.map(({ outcome }) => outcome)).toEqual(["valid", "invalid"]);
});

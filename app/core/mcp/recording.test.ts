import { expect, it } from "vitest";
import { headerLine, isRecording } from "../evidence/recording-lines.ts";
import { readRecording } from "./recording.ts";

const line = (channel: string, message: object, scope: string) =>
  JSON.stringify({ time: 0, scope, channel, text: JSON.stringify({ jsonrpc: "2.0", ...message }) });
const ask = (id: number, method: string, params = {}, scope = "a") => line("sent", { id, method, params }, scope);
const reply = (id: number, result: object, scope = "a") => line("received", { id, result }, scope);
const read = (...lines: string[]) => readRecording([headerLine(0, "server"), ...lines].join("\n"));
const resultsOf = (...lines: string[]) =>
  read(...lines).calls.map(({ tool, replyText }) => [tool, JSON.parse(replyText).result]);
const STATELESS = { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } };

it("gives the tools and each call with its verdict, and skips a line that is cut short", () => {
  const { snapshot, calls } = read(
    ...[ask(0, "initialize"), reply(0, { protocolVersion: "2025-06-18", serverInfo: { name: "s" } })],
    ...[ask(1, "tools/list"), reply(1, { tools: [{ name: "a", title: "old" }] })],
    ...[ask(2, "tools/call", { name: "a", arguments: { n: 1 } }), reply(2, {})],
    JSON.stringify({ scope: "a", id: "2", outcome: "invalid", summary: "why" }),
    ...[ask(3, "tools/list"), reply(3, { tools: [{ name: "a", title: "new" }] })],
    ...[ask(4, "tools/call", { name: "unlisted" }), reply(4, {})],
    '{"time":1,"scope":"a","chan',
  );
  expect(JSON.parse(snapshot)).toMatchObject({
    protocolVersion: "2025-06-18",
    serverInfo: { name: "s" },
    tools: [{ title: "new" }, { name: "unlisted" }],
  });
  expect(calls).toMatchObject([
    {
      tool: "a",
      argumentsText: '{"n":1}',
      head: { protocol: "2025-06-18" },
      outcome: "invalid",
      summary: "why",
      outdated: true,
    },
    { tool: "unlisted", argumentsText: "{}" },
  ]);
});

it("leaves out a tool that is not JSON, and keeps the others", () => {
  const list = reply(1, { tools: [{ name: "a", limit: 12_345 }, { name: "b" }] }).replace("12345", "Infinity");
  expect(JSON.parse(read(ask(1, "tools/list"), list).snapshot).tools).toEqual([{ name: "b" }]);
});

it("keeps apart two clients that use the same id, and a server's own request", () => {
  expect(
    resultsOf(
      ask(1, "tools/call", { name: "first" }),
      ask(1, "tools/call", { name: "second" }, "b"),
      line("received", { id: 1, method: "elicitation/create" }, "a"),
      line("sent", { id: 1, result: { action: "decline" } }, "a"),
      reply(1, { n: 2 }, "b"),
      reply(1, { n: 1 }),
    ),
  ).toEqual([
    ["second", { n: 2 }],
    ["first", { n: 1 }],
  ]);
});

it("takes a task's result, and not a request for input, as the call's reply", () => {
  expect(
    resultsOf(
      ...[ask(1, "tools/call", { name: "old", task: {} }), reply(1, { task: { taskId: "t" } })],
      ...[ask(2, "tasks/get", { taskId: "t" }), reply(2, { status: "completed" })],
      ...[ask(3, "tasks/result", { taskId: "t" }), reply(3, { n: 1 })],
      ...[ask(4, "tools/call", { name: "new", ...STATELESS }), reply(4, { resultType: "input_required" })],
      ...[ask(5, "tools/call", { name: "new", ...STATELESS }), reply(5, { resultType: "task", taskId: "u" })],
      ...[ask(6, "tasks/get", { taskId: "u" }), reply(6, { status: "working" })],
      ...[ask(7, "tasks/get", { taskId: "u" }), reply(7, { status: "completed", result: { n: 2 } })],
    ),
  ).toEqual([
    ["old", { n: 1 }],
    ["new", { n: 2 }],
  ]);
});

it("knows a recording by its first line, and refuses another version", () => {
  expect([headerLine(0, ""), '{"tools":[]}'].map(isRecording)).toEqual([true, false]);
  expect(() => readRecording('{"outshape":"recording","version":3}')).toThrow(/newer Outshape/);
});

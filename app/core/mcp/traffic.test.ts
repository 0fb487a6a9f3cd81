import { expect, it } from "vitest";
import { toolChanges } from "./changes.ts";
import { textOf } from "./skim.ts";
import { TrafficLog } from "./traffic.ts";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const ALL = { search: "", show: "all" } as const;
const REQUEST = bytesOf('{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"count","arguments":{"a":1}}}');

it("names a reply after its request, and searches whole texts", () => {
  const log = new TrafficLog();
  log.add("sent", REQUEST, 100, "a");
  log.add("received", bytesOf(`{"jsonrpc":"2.0","id":1,"error":{"message":"${"x".repeat(500)}Needle"}}`), 141, "a");
  expect(log.view(ALL).rows).toMatchObject([
    { label: "tools/call count", kind: "request", preview: '{"a":1}' },
    { label: "tools/call count", kind: "error", elapsedMs: 41 },
  ]);
  expect(log.view({ ...ALL, search: "needle" }).rows).toMatchObject([{ number: 2 }]);
  expect(log.bytesOf(1)).toEqual(REQUEST);
});

it("joins a line of stderr that comes in pieces", () => {
  const log = new TrafficLog();
  const bytes = bytesOf("one\ncafé\n\nthree");
  for (const piece of [bytes.subarray(0, 8), bytes.subarray(8)]) log.addStderr(piece, 0);
  expect(log.view(ALL).rows.map(({ number }) => textOf(log.bytesOf(number)))).toEqual(["one", "café", "three"]);
});

it("stays bounded, and loses no message to a flood of logs", () => {
  const log = new TrafficLog();
  log.add("sent", REQUEST, 0, "");
  log.addStderr(bytesOf("noise\n".repeat(10_000)), 0);
  const { rows, dropped } = log.view(ALL);
  expect([rows.length, rows[0]?.channel, dropped]).toEqual([2001, "sent", 8000]);

  log.add("received", new Uint8Array(40 * 2 ** 20), 0, "");
  expect(log.view({ search: "", show: "messages" }).rows[1]).toMatchObject({ size: 40 * 2 ** 20, cut: true });
});

it("tells which tools changed, whatever their order", () => {
  const before = '{"tools":[{"name":"same","title":"A"},{"name":"edited","max":9007199254740992},{"name":"gone"}]}';
  const after = '{"tools":[{"name":"new"},{"name":"edited","max":9007199254740993},{"title":"A","name":"same"}]}';
  expect(toolChanges(before, after)).toEqual({ changed: ["edited"], added: ["new"], removed: ["gone"] });
});

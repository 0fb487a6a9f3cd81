// Seeded fuzzing of all that reads a server's messages, with messages that are nearly right.
import { JSONRPCMessageSchema } from "@modelcontextprotocol/sdk/types.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { contentsOf, offersOf } from "../../../app/core/mcp/offers.ts";
import { headerLine, readRecording } from "../../../app/core/mcp/recording.ts";
import { TrafficLog } from "../../../app/core/mcp/traffic.ts";
import { Problem } from "../../../app/core/problem.ts";
import { readStdoutLine } from "./stdout.ts";
import { Wire } from "./wire.ts";

const SEEDED = { seed: 7, numRuns: 1000 };
const METHODS = ["initialize", "server/discover", "tools/list", "tools/call", "tasks/get", "tasks/result"];
const NOTIFICATIONS = ["notifications/cancelled", "notifications/message"];
const KEYS =
  "name arguments tools task taskId resultType result error code message data requestId level uri text blob contents messages content protocolVersion supportedVersions serverInfo __proto__";
const WORDS = ["a", "task", "input_required", "2026-07-28", 1, 2, null, true];

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom<unknown>(...WORDS),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom(...KEYS.split(" ")), tie("value"), { maxKeys: 8 }),
  ),
}));
const id = fc.constantFrom(1, 1, 1, 2, "1", null, 1.5, {});
const jsonrpc = fc.constant("2.0");
const request = fc.record({ jsonrpc, id, method: fc.constantFrom(...METHODS, ...NOTIFICATIONS), params: value });
const reply = fc.record({ jsonrpc, id, result: value, error: value }, { requiredKeys: ["id"] });
/** One in four is cut short. */
const line = fc
  .tuple(fc.oneof(request, reply, fc.array(reply, { maxLength: 2 })), fc.nat(3), fc.nat(80))
  .map(([message, whole, cut]) => JSON.stringify(message).slice(0, whole ? undefined : cut));

it("hands the SDK only messages that it accepts, whatever came", () => {
  let handed = 0;
  const receiving = fc.property(fc.constantFrom(...METHODS), fc.array(line, { maxLength: 4 }), (method, lines) => {
    const wire = new Wire({}, []);
    wire.send({ jsonrpc: "2.0", id: 1, method });
    for (const text of lines) {
      for (const message of wire.receive(readStdoutLine(Buffer.from(text), wire.hide).envelopes)) {
        handed += 1;
        JSONRPCMessageSchema.parse(message);
      }
    }
    wire.forget("1");
  });
  fc.assert(receiving, SEEDED);
  expect(handed).toBeGreaterThan(500);
});

it("makes a tool list and a log of any recording", () => {
  let calls = 0;
  const entry = fc.record({ channel: fc.constantFrom("sent", "received"), text: line });
  const reading = fc.property(fc.array(entry, { minLength: 10, maxLength: 20 }), (entries) => {
    const lines = entries.map((each) => JSON.stringify({ time: 0, scope: "", ...each }));
    const log = new TrafficLog();
    const recording = readRecording([headerLine(0, ""), ...lines].join("\n"), ({ channel }, bytes) =>
      log.add(channel, bytes, 0, ""),
    );
    calls += recording.calls.length;
    expect(JSON.parse(recording.snapshot).tools).toBeInstanceOf(Array);
    expect(log.view({ search: "", show: "all" }).rows).toHaveLength(entries.length);
  });
  fc.assert(reading, SEEDED);
  expect(calls).toBeGreaterThan(20);
});

it("reads any resource, prompt or list of them, or says why not", () => {
  const reading = fc.property(line, fc.array(value), (text, items) => {
    const list = JSON.stringify(items);
    for (const { name } of offersOf({ resource: list, template: list, prompt: list }))
      expect(name).toBeTypeOf("string");
    try {
      contentsOf(text);
    } catch (error) {
      expect(error).toBeInstanceOf(Problem);
    }
  });
  fc.assert(reading, SEEDED);
});

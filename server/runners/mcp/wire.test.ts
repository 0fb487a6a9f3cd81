import { expect, test } from "vitest";
import { Conversation } from "../../../app/core/mcp/conversation.ts";
import { envelopeOf } from "../../../app/core/mcp/envelope.ts";
import { Wire } from "./wire.ts";

const envelope = (message) => envelopeOf(Buffer.from(JSON.stringify({ jsonrpc: "2.0", id: 1, ...message })));
const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "a" } };

test.each([
  [{ result: { content: [] } }, true],
  [{ method: "tools/call", result: { content: [] } }, true],
  [{ method: "tools/call", error: { code: 1, message: "no" } }, true],
  [{ method: "ping" }, false],
])("whether %j ends a call is the same for a client and a watcher", (sent, ends) => {
  const wire = new Wire({}, []);
  wire.send(request);
  wire.receive([envelope(sent)]);
  expect(wire.methodOf("1") === undefined).toBe(ends);

  const conversation = new Conversation();
  conversation.hear({ scope: "", from: "client", time: 0, message: envelope(request) });
  expect(conversation.hear({ scope: "", from: "server", time: 1, message: envelope(sent) }) !== undefined).toBe(ends);
});

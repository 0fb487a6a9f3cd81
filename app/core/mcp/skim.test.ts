import fc from "fast-check";
import { expect, it } from "vitest";
import { Conversation } from "./conversation.ts";
import { envelopeFault, readEnvelopes } from "./envelope.ts";
import { itemsOf, membersOf, textOf } from "./skim.ts";
import { TrafficLog } from "./traffic.ts";

const bytesOf = (text: string) => new TextEncoder().encode(text);
const SEEDED = { seed: 7, numRuns: 500 };
const value = fc.jsonValue({ stringUnit: "binary", maxDepth: 4 });
const indent = fc.constantFrom(undefined, 1, "\t");

it("finds the exact text of each member and item", () => {
  const members = fc.property(fc.dictionary(fc.string({ unit: "binary" }), value), indent, (object, space) => {
    const found = [...membersOf(bytesOf(JSON.stringify(object, null, space)))];
    expect(JSON.stringify(found.map(([key, bytes]) => [key, JSON.parse(textOf(bytes))]))).toBe(
      JSON.stringify(Object.entries(object)),
    );
  });
  const items = fc.property(fc.array(value), (array) => {
    expect(itemsOf(bytesOf(JSON.stringify(array)))?.map(textOf)).toEqual(array.map((item) => JSON.stringify(item)));
  });
  fc.assert(members, SEEDED);
  fc.assert(items, SEEDED);
});

it.each([
  ['{"jsonrpc":"2.0","id":1,"result":{"id":2}}', ["1"]],
  ['{"result":{"text":"\\\\","id":2},"id":"\\u0061","jsonrpc":"2.0"}', ['"a"']],
  ['[{"jsonrpc":"2.0","id":1,"result":{}}, {"jsonrpc":"2.0","method":"x"}]', ["1", undefined]],
  ['{"jsonrpc":"2.0","id":3,"result":{"cut":"sho', ["3"]],
  ['{"level":30,"id":4,"method":"GET"}', []],
  ["[info] starting", []],
  ["{ id: 1, result: 2 }", []],
])("reads the ids in %s", (text, ids) => {
  expect(readEnvelopes(bytesOf(text)).map(({ id }) => id)).toEqual(ids);
});

it("throws on no text that a server can send", () => {
  const words =
    '{ } [ ] , : " \\ 1 null "jsonrpc": "2.0" "id": "method": "params": "result": "error": "tools": "name": "tools/call" "tools/list"';
  const noise = fc.array(fc.constantFrom(...words.split(" "), '{"jsonrpc":"2.0","id":1,'), { maxLength: 20 });
  const [conversation, log] = [new Conversation(), new TrafficLog()];
  let messages = 0;
  const reading = fc.property(noise, fc.constantFrom("client", "server"), (parts, from) => {
    const bytes = bytesOf(`{"jsonrpc":"2.0","id":1,${parts.join("")}`);
    log.add("received", bytes, 0, "");
    for (const message of readEnvelopes(bytes)) {
      messages += 1;
      envelopeFault(message, "tools/call");
      conversation.hear({ scope: "", time: 0, from, message });
    }
  });
  fc.assert(reading, { ...SEEDED, numRuns: 3000 });
  expect([messages, log.view({ search: "", show: "all" }).rows.length]).toEqual([3000, 3000]);
});

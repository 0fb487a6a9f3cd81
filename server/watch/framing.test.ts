import fc from "fast-check";
import { expect, it } from "vitest";
import { framerFor } from "./framing.ts";
import type { StreamHead } from "./model.ts";

const SEEDED = { seed: 7, numRuns: 300 };
const messages = fc.array(fc.jsonValue({ stringUnit: "binary", maxDepth: 2 }).map((value) => JSON.stringify(value)));

function framerInto(found: string[], framing: StreamHead["framing"]) {
  return framerFor(framing, { onMessage: (bytes) => found.push(String(bytes)), onEndpoint() {}, onOverflow() {} });
}

it.each<[StreamHead["framing"], string, string]>([
  ["lines", "", "\n"],
  ["lines", "", "\r\n\n"],
  ["events", "data: ", "\n\n"],
  ["events", ": ping\r\nevent: message\r\ndata:", "\r\n\r\n"],
])("finds the same messages in %s (%j, %j) wherever the stream is cut", (framing, before, after) => {
  const cutting = fc.property(messages, fc.array(fc.nat(40)), (texts, sizes) => {
    const found: string[] = [];
    const framer = framerInto(found, framing);
    let rest = Buffer.from(texts.map((text) => before + text + after).join(""));
    for (const size of [...sizes, rest.length]) {
      framer.write(rest.subarray(0, size));
      rest = rest.subarray(size);
    }
    framer.end();
    expect(found).toEqual(texts);
  });
  fc.assert(cutting, SEEDED);
});

it("drops both halves of a line with a gap in it", () => {
  const found: string[] = [];
  const framer = framerInto(found, "lines");
  framer.write(Buffer.from("first\nkey: open "));
  framer.skip?.();
  framer.write(Buffer.from("sesame\nlast\n"));
  expect(found).toEqual(["first", "last"]);
});

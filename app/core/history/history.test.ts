import { describe, expect, it } from "vitest";
import type { ReplyHead } from "../verdict/model.ts";
import { compareRuns } from "./compare.ts";
import { type Entry, HISTORY_LIMITS, overflowOf, searchEntries } from "./entry.ts";

const http: ReplyHead = { kind: "http", status: 200, statusText: "OK", headers: [] };
const side = (body: string, head = http) => ({ argumentsText: "{}", head, body: new TextEncoder().encode(body) });

describe("compareRuns", () => {
  it.each([
    ['{"a":1,"b":2}', '{ "b": 2.0, "a": 1 }', []],
    ["[9007199254740993]", "[9007199254740992]", [{ at: "/0", before: "9007199254740993", after: "9007199254740992" }]],
    ['{"a":null}', "{}", [{ at: "/a", before: "null" }]],
    ["[1,2,3]", "[1,0,2,3]", [{ at: "/1", after: "0" }]],
    ["a\nb\nc\n", "a\nB\nc\n", [{ at: "line 2", before: '"b\\n"', after: '"B\\n"' }]],
    ["\0a", "\0b", [{ at: "bytes", before: "2 bytes", after: "2 other bytes" }]],
  ])("%j against %j", (a, b, expected) => expect(compareRuns(side(a), side(b)).reply?.list).toEqual(expected));

  it("leaves out the JSON-RPC id, but no other id", () => {
    const mcp: ReplyHead = { kind: "mcp", protocol: "2025-11-25" };
    expect(compareRuns(side('{"id":1}', mcp), side('{"id":2}', mcp)).reply?.count).toBe(0);
    expect(compareRuns(side('{"id":1}'), side('{"id":2}')).reply?.count).toBe(1);
  });

  it("shows long texts where they part", () => {
    const [a, b] = ["x", "y"].map((end) => side(JSON.stringify("-".repeat(5000) + end)));
    expect(compareRuns(a, b).reply?.list[0]?.after).toMatch(/^…-{40}y"$/);
  });

  it("counts every difference and lists the first", () => {
    const [a, b] = [0, 1].map((value) => side(JSON.stringify(Array(5000).fill(value))));
    const { count, list } = compareRuns(a, b).reply ?? {};
    expect([count, list?.length]).toEqual([5000, 200]);
  });

  it("does not call a reply that was not kept the same", () => {
    expect(compareRuns(side("1"), { argumentsText: "{}" }).reply).toBeUndefined();
  });
});

const entry = (id: string, end: Partial<Entry["end"]> = {}): Entry => ({
  id,
  sourceId: "shop",
  sourceName: "Shop",
  toolId: `get_${id}`,
  startedAt: 0,
  arguments: `{"name": "${id}"}`,
  end: { outcome: "valid", bytes: 1, excerpt: "", masked: false, bodyStart: 2, ...end },
});

it.each([
  ["valid", ["apple"]],
  ["SHOP pear", ["pear"]],
  ["404 sold", ["pear"]],
  ["apple invalid", []],
])("searching for %j finds %j", (query, ids) => {
  const entries = [entry("apple"), entry("pear", { outcome: "invalid", status: "404", excerpt: "Sold out" })];
  expect(searchEntries(entries, query).map(({ id }) => id)).toEqual(ids);
});

it("lets the oldest runs and the oldest bytes go", () => {
  const entries = Array.from({ length: HISTORY_LIMITS.runs + 1 }, (_, index) =>
    entry(String(index), { bytes: 501_000 }),
  );
  const { runs, bodies } = overflowOf(entries);
  expect([runs, bodies].map((list) => list.map(({ id }) => id))).toEqual([["1000"], ["998", "999"]]);
});

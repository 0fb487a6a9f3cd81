import { expect, test } from "vitest";
import { startingPair } from "./startingPair.ts";

type Facts = { title?: string; version?: string; kind?: string; tools?: string[] };

const opened = (all: Record<string, Facts>) =>
  Object.entries(all).map(([id, { title = "Pets", version, kind = "file", tools = ["a"] }], openedAt) => ({
    source: { id, origin: { kind }, openedAt },
    document: { content: { name: id }, outline: { kind: "mcp", title, version, tools: tools.map((id) => ({ id })) } },
  })) as unknown as Parameters<typeof startingPair>[1];

test.each<[string, Record<string, Facts>, expected: string]>([
  ["the first opened", { a: {}, here: {} }, "a here"],
  ["a snapshot opened later", { here: { kind: "mcp-stdio", version: "1" }, b: { version: "1" } }, "b here"],
  ["the lower version", { here: { version: "1.10.0" }, b: { version: "1.9.0" } }, "b here"],
  ["a pre-release", { here: { version: "2.0.0" }, b: { version: "2.0.0-rc1" } }, "b here"],
  ["a file named old", { here: {}, "api-old.json": {} }, "api-old.json here"],
  ["the same title", { other: { title: "Shop" }, here: {}, b: {} }, "here b"],
  ["the same tools", { other: { title: "Shop", tools: ["z"] }, here: {}, b: { title: "b" } }, "here b"],
])("the old version is %s", (_, all, expected) => {
  const pair = startingPair({ sourceId: "here" }, opened(all), new Set());
  expect(pair.map(({ sourceId }) => sourceId).join(" ")).toBe(expected);
});

test("a source that has changed is compared with itself before an unrelated one", () =>
  expect(
    startingPair({ sourceId: "here" }, opened({ here: {}, b: { title: "Shop", tools: [] } }), new Set(["here"])),
  ).toEqual([{ sourceId: "here", earlier: true }, { sourceId: "here" }]));

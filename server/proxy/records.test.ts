import { readdirSync, statSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratch } from "../open/testing/scratch.ts";
import { Records } from "./records.ts";

const bytes = (text: string) => Buffer.from(text);

test("any key names a record, and none leaves its folder", async () => {
  const at = scratch();
  const records = new Records(at("data"));
  const keys = ["", "../../out", "a/b\\c", "two\nlines", "CON", "Pet", "pet", "é".repeat(2000)];
  for (const key of keys) await records.write("drafts", key, bytes(`of\n${key}`));
  expect(new Map(await records.list("drafts"))).toEqual(new Map(keys.map((key) => [key, `of\n${key}`])));
  expect([readdirSync(at()), readdirSync(at("data/v1/drafts")).length]).toEqual([["data"], keys.length]);
  await expect(records.write("../up", "key", bytes(""))).rejects.toThrow(/lower-case word/);
});

test("records are replaced, removed and cleared", async () => {
  const records = new Records(scratch()());
  await records.write("runs", "a", bytes("old"));
  await records.write("runs", "a", Buffer.from([0, 10, 255]));
  await records.write("runs", "b", bytes("b"));
  await records.write("drafts", "a", bytes("draft"));
  expect([...((await records.read("runs", "a")) ?? [])]).toEqual([0, 10, 255]);
  await records.remove("runs", "a");
  expect([await records.read("runs", "a"), await records.list("runs")]).toEqual([undefined, [["b", "b"]]]);
  await records.clear("runs");
  expect([await records.list("runs"), await records.list("drafts")]).toEqual([[], [["a", "draft"]]]);
  await records.clear();
  expect(await records.list("drafts")).toEqual([]);
});

test.skipIf(process.platform === "win32")("only the owner can read them", async () => {
  const at = scratch();
  await new Records(at("data")).write("runs", "a", bytes("a"));
  const modes = ["", ...readdirSync(at("data"), { recursive: true })].map(
    (path) => statSync(at("data", String(path))).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o700, 0o700, 0o600]);
});

test("a damaged record hides no other, and a blocked folder is named", async () => {
  const at = scratch({ blocked: "a file" });
  const records = new Records(at());
  await records.write("runs", "a", bytes("a"));
  writeFileSync(at("v1/runs", "0".repeat(64)), "\0\0");
  expect(await records.list("runs")).toEqual([["a", "a"]]);
  await expect(new Records(at("blocked")).write("runs", "a", bytes("a"))).rejects.toThrow(/blocked.* cannot be used/);
});

import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIBRARY_PATH } from "../../app/core/export/testing/library.ts";
import { folderWith, outshape } from "./testing/calling.ts";

function project(files = {}) {
  const cwd = folderWith({ "both.json": { a: "v1Book", b: "v1Shelf" }, "one.json": { a: "v1Shelf" }, ...files });
  const at = (name: string) => join(cwd, "out", name);
  mkdirSync(at(""));
  return {
    at,
    names: () => readdirSync(at("")).sort(),
    extract: (map: string, ...more: string[]) =>
      outshape(["extract", LIBRARY_PATH, "--out", "out", "--map", map, ...more], { cwd }),
  };
}

test("--check fails until the folder is in step, and only extract's own files are removed", async () => {
  const { at, names, extract } = project();
  writeFileSync(at("notes.json"), "{}");
  expect([(await extract("both.json", "--check")).code, names()]).toEqual([1, ["notes.json"]]);
  await extract("both.json", "--embed", "go");
  expect(names()).toEqual([".outshape-extract", "a.json", "b.json", "notes.json", "schemas.go"]);

  writeFileSync(at("a.json"), readFileSync(at("a.json"), "utf8").replaceAll("\n", "\r\n"));
  expect((await extract("both.json", "--embed", "go", "--check")).code).toBe(0);
  const stale = await extract("one.json", "--check");
  expect([stale.code, stale.stdout]).toEqual([1, expect.stringMatching(/a.json is out of date.*b.json is no longer/s)]);

  writeFileSync(at("schemas.go"), "package mine");
  expect((await extract("one.json")).stdout).toContain(
    "schemas.go is no longer extracted. It was edited, so it stays.",
  );
  expect(names()).toEqual([".outshape-extract", "a.json", "notes.json", "schemas.go"]);
  expect((await extract("one.json", "--check")).code).toBe(0);
});

test.each(["b.json", "B.json"])("a file %s of the user's stops it before anything is written", async (name) => {
  const { at, names, extract } = project();
  writeFileSync(at(name), "mine");
  const { code, stderr } = await extract("both.json");
  expect([code, stderr, names(), readFileSync(at(name), "utf8")]).toEqual([
    2,
    expect.stringContaining("did not write"),
    [name],
    "mine",
  ]);
});

test.skipIf(process.platform === "win32")("its list gives it no say over links or files elsewhere", async () => {
  const { at, extract } = project({ "mine.txt": "mine" });
  writeFileSync(at(".outshape-extract"), JSON.stringify({ version: 1, files: { "../mine.txt": "", "b.json": "" } }));
  symlinkSync(at("../mine.txt"), at("b.json"));
  expect([(await extract("both.json")).code, (await extract("one.json")).code]).toEqual([2, 0]);
  expect(readFileSync(at("../mine.txt"), "utf8")).toBe("mine");
});

test("the mappings of a project file are a map", async () => {
  const sources = { server: { command: ["server"] }, api: { file: LIBRARY_PATH } };
  const mappings = [{ source: "server", schemas: "api", tools: { shelf: ["v1Shelf"] } }];
  const { at, extract } = project({ "outshape.json": { version: 1, sources, calls: [], mappings } });
  await extract("outshape.json");
  expect(existsSync(at("shelf.json"))).toBe(true);
});

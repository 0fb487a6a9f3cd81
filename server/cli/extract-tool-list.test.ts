import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIBRARY_PATH } from "../../app/core/export/testing/library.ts";
import { folderWith, outshape } from "./testing/calling.ts";

test("the tool list is written with its size, passes check, and is found stale", async () => {
  const cwd = folderWith({ "map.json": { get_book: "getBook" } });
  const extract = (...more: string[]) =>
    outshape(["extract", LIBRARY_PATH, "--tool-list", "out/tools.json", ...more], { cwd });
  expect((await extract()).stdout).toContain(`${statSync(join(cwd, "out/tools.json")).size} bytes`);
  expect((await outshape(["check", "out/tools.json"], { cwd })).code).toBe(0);
  expect((await extract("--check")).code).toBe(0);
  expect((await extract("--check", "--map", "map.json")).code).toBe(1);
  expect((await extract("--map", "map.json", "--json")).json().toolList.tools).toBe(1);
});

test("a file that is no tool list is not replaced", async () => {
  const api = readFileSync(LIBRARY_PATH, "utf8");
  const cwd = folderWith({ "api.json": api });
  const { code, stderr } = await outshape(["extract", "api.json", "--tool-list", "api.json"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("was not replaced")]);
  expect(readFileSync(join(cwd, "api.json"), "utf8")).toBe(api);
});

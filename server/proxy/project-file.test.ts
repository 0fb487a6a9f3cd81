import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../cli/testing/calling.ts";
import { readProject, writeProject } from "./project-file.ts";

const textOf = (demo: string) => JSON.stringify({ version: 1, sources: { a: { demo } }, calls: [] });

test("of two saves over one revision, the second is told to try again", async () => {
  const folder = folderWith({});
  const { path, revision } = await readProject(folder);
  const [first, second] = await Promise.all(["api", "mcp"].map((demo) => writeProject(path, textOf(demo), revision)));
  expect([first?.text, second]).toEqual([textOf("api"), undefined]);
  expect((await writeProject(path, textOf("mcp"), first?.revision ?? ""))?.text).toBe(textOf("mcp"));
  expect(readdirSync(folder)).toEqual(["outshape.json"]);
});

test.each(["package.json", "notes.txt"])("%s is neither handed over nor written over", async (name) => {
  const path = join(folderWith({ [name]: '{"name": "mine"}' }), name);
  await expect(readProject(path)).rejects.toThrow("project file");
  await expect(writeProject(path, textOf("api"), "")).rejects.toThrow("project file");
  expect(readFileSync(path, "utf8")).toBe('{"name": "mine"}');
});

test("a save that fails says so", async () => {
  await expect(writeProject(join(folderWith({}), "gone", "outshape.json"), textOf("api"), "")).rejects.toThrow(
    "was not saved",
  );
});

import { mkdirSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folderWith } from "./cli/testing/calling.ts";
import { changeProjectFile, readProject, writeProject } from "./project-file.ts";

const textOf = (demo: string) => JSON.stringify({ version: 1, sources: { a: { demo } }, calls: [] });

test("of saves over one revision, which share nothing but the disk, all but one are told to try again", async () => {
  const folder = folderWith({});
  const { path, revision } = await readProject(folder);
  const saves = await Promise.all(["api", "mcp", "mtp"].map((demo) => writeProject(path, textOf(demo), revision)));
  const saved = saves.filter(Boolean);
  expect(saved.map(({ text }) => text)).toEqual([readFileSync(path, "utf8")]);
  expect((await writeProject(path, textOf("mcp"), saved[0].revision))?.text).toBe(textOf("mcp"));
  expect(readdirSync(folder)).toEqual(["outshape.json"]);
});

test("changes that are made at once are all kept", async () => {
  const folder = folderWith({});
  const demos = ["api", "mcp", "mtp"];
  await Promise.all(
    demos.map((demo) => changeProjectFile(folder, ({ sources }) => Object.assign(sources, { [demo]: { demo } }))),
  );
  expect(Object.keys(JSON.parse((await readProject(folder)).text).sources).sort()).toEqual(demos);
});

test("the lock and the draft of a killed process are cleared away, and the user's own files are not", async () => {
  const draft = (pid) => `.outshape-${pid}-${crypto.randomUUID()}.tmp`;
  const [left, underWay] = [draft(2 ** 30), draft(process.pid)];
  const folder = folderWith({ [left]: "", [underWay]: "", "mine.tmp": "" });
  mkdirSync(join(folder, "outshape.json.lock"));
  for (const name of ["outshape.json.lock", "mine.tmp"]) utimesSync(join(folder, name), 1, 1);
  await writeProject(folder, textOf("api"), "");
  await vi.waitFor(() => expect(readdirSync(folder).sort()).toEqual([underWay, "mine.tmp", "outshape.json"]));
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

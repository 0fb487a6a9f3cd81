import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { descriptionsIn, lookAt } from "./typed-path.ts";

const top = mkdtempSync(join(tmpdir(), "outshape typed "));
const at = (name) => join(top, name);
afterAll(() => rmSync(top, { recursive: true }));

for (const [name, text] of Object.entries({
  "one/package.json": "{}",
  "one/node_modules/api.yaml": "openapi: 3.1.0",
  "one/docs/it's here.yaml": "openapi: 3.1.0",
  "one/docs/old/api.yaml": "openapi: 3.0.0",
  "two/a.json": '{"swagger": "2.0"}',
  "two/b.yaml": "openapi: 3.1.0",
  "lists/tools.json": '{"tools": []}',
  "none/described": "openapi: 3.1.0",
  "none/server.py": "",
})) {
  mkdirSync(dirname(at(name)), { recursive: true });
  writeFileSync(at(name), text, { mode: name.endsWith(".json") ? 0o755 : 0o644 });
}

test.each([
  [at("one/docs/it's here.yaml"), "file", at("one/docs/it's here.yaml")],
  [` "${at("two/a.json")}" `, "file", at("two/a.json")],
  [`“${at("two/a.json")}”`, "file", at("two/a.json")],
  [at("two/b.yaml").replaceAll(" ", "\\ "), "file", at("two/b.yaml")],
  [`${pathToFileURL(at("two/b.yaml"))}#/paths`, "file", at("two/b.yaml")],
  [at("none/described"), "file", at("none/described")],
  [at("two/later.yaml"), "file", at("two/later.yaml")],
  [`${at("two")}/`, "folder", at("two")],
  ["~", "folder", homedir()],
  [at("none/server.py"), "program", at("none/server.py")],
  [process.execPath, "program", process.execPath],
])("%s is a %s", (text, kind, path) => expect(lookAt(text)).toEqual({ kind, path }));

test.each(["node server.js config.json", `node ${at("two/a.json")}`, "./server --spec docs/api.yaml", "a 'b", "a\0b"])(
  "%j is nothing on the disk",
  (text) => expect(lookAt(text).kind).toBe("nothing"),
);

test.each([
  ["one", ["one/docs/it's here.yaml"]],
  ["two", ["two/a.json", "two/b.yaml"]],
  ["lists", ["lists/tools.json"]],
])("the folder %s offers %j", async (folder, files) => expect(await descriptionsIn(at(folder))).toEqual(files.map(at)));

test("a folder with nothing to open says so", () =>
  expect(descriptionsIn(at("none"))).rejects.toThrow("no JSON or YAML"));

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { openRequest } from "../open/open.ts";
import { describing, scratch } from "../open/testing/scratch.ts";
import { editFiles } from "./edit-files.ts";
import { takeSnapshot } from "./snapshot.ts";

test("the page can edit only the files that its source has read, and only as they were read", async () => {
  const at = scratch({
    "spec/api.json": describing({ allOf: [{ $ref: "pet.json" }, { $ref: "../refused.json" }] }),
    "spec/pet.json": "{}",
    "spec/other.json": "{}",
    "refused.json": "{}",
  });
  const origin = { kind: "file", path: at("spec/api.json"), root: at("spec") };
  const snapshot = await takeSnapshot(await openRequest(origin));
  const edit = (name, revision = snapshot.content.revision) => {
    const edits = [{ address: pathToFileURL(at(name)).href, splices: [{ start: 1, end: 1, text: " " }] }];
    return editFiles({ snapshot, status: { origin } }, { revision, edits, write: true });
  };
  for (const name of ["spec/other.json", "refused.json"])
    await expect(edit(name)).rejects.toThrow("no file of this source");
  await expect(edit("spec/pet.json", "older")).rejects.toThrow("has changed");
  await edit("spec/pet.json");
  expect(readFileSync(at("spec/pet.json"), "utf8")).toBe("{ }");

  writeFileSync(at("spec/pet.json"), '{"title":"Mine"}');
  await expect(edit("spec/pet.json")).rejects.toThrow("no longer holds");
  expect(readFileSync(at("spec/pet.json"), "utf8")).toBe('{"title":"Mine"}');
});

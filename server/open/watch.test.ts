import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { SourceEntry } from "../proxy/source-entry.ts";

const main = ($ref) => JSON.stringify({ openapi: "3.1.0", components: { schemas: { Pet: { $ref } } } });

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "outshape-watch-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name) => join(folder, name);
  function write(name, text) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  }
  function follow(name) {
    const entry = new SourceEntry("id", { kind: "file", path: at(name) }, undefined, () => {});
    onTestFinished(() => entry.close());
    const held = () => [entry.status.problem, entry.snapshot?.text, entry.snapshot?.files].join(" ");
    const holds = (part) => vi.waitFor(() => expect(held()).toContain(part), { timeout: 10_000 });
    return { entry, holds };
  }
  return { at, write, follow };
}

test("a file in a folder that is made later, moved away and put back is followed", async () => {
  const { at, write, follow } = scratch();
  write("api.json", main("models/pets/pet.yaml"));
  const { holds } = follow("api.json");
  await holds("no such file");
  write("models/pets/pet.yaml", "title: made");
  await holds("title: made");
  renameSync(at("models"), at("aside"));
  await holds("no such file");
  renameSync(at("aside"), at("models"));
  await holds("title: made");
  write("models/pets/pet.yaml", "title: saved");
  await holds("title: saved");
});

test("a main file that is missing at first opens once it is made", async () => {
  const { write, follow } = scratch();
  const { entry, holds } = follow("build/api.json");
  await holds("no such file");
  write("build/api.json", main("#/built"));
  await holds("#/built");
  expect(entry.status).toMatchObject({ state: "open", problem: undefined });
  expect((await entry.ready).name).toBe("api.json");
});

test.skipIf(process.platform === "win32")("a file behind a link is followed", async () => {
  const { at, write, follow } = scratch();
  write("api.json", main("pet.yaml"));
  write("elsewhere/animal.yaml", "title: first");
  symlinkSync(at("elsewhere/animal.yaml"), at("pet.yaml"));
  const { holds } = follow("api.json");
  await holds("title: first");
  write("elsewhere/animal.yaml", "title: second");
  await holds("title: second");
});

test("a file is read while it keeps growing", async () => {
  const { at, write, follow } = scratch();
  write("calls.jsonl", "0\n");
  const { holds } = follow("calls.jsonl");
  await holds("0\n");
  let lines = 0;
  const writing = setInterval(() => appendFileSync(at("calls.jsonl"), `${++lines}\n`), 10);
  await holds("\n70\n").finally(() => clearInterval(writing));
});

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith, outshape, PETS } from "./testing/calling.ts";

const COMMAND = fileURLToPath(new URL("../../dist/server/outshape.js", import.meta.url));

test.runIf(existsSync("/dev/full")).each([
  ["a device that is full", '"$0" "$1" list big.json > /dev/full'],
  ["a file that takes only the start", 'trap "" XFSZ; ulimit -f 1; "$0" "$1" list big.json --json > out'],
])("output to %s is reported, with exit code 2", (_, script) => {
  const cwd = folderWith({ "big.json": { ...PETS, info: { title: "Pets ".repeat(1000), version: "1" } } });
  const { status, stderr } = spawnSync("sh", ["-c", script, process.execPath, COMMAND], { cwd, encoding: "utf8" });
  expect([status, stderr]).toEqual([2, "outshape: The output is not complete: there is no room left where it goes.\n"]);
});

test.each([
  [["list", "none.json", "--json"], /none\.json/],
  [["test", "--json"], /outshape\.json/],
  [["check", "pets.json", "--json", "--oops"], /unknown option/],
])("%j prints one object that says why it failed", async (args, why) => {
  const { code, json } = await outshape(args, { cwd: folderWith({ "pets.json": PETS }) });
  const findings = [expect.objectContaining({ severity: "error", message: expect.stringMatching(why) })];
  expect([code, json()]).toMatchObject([2, { outcome: "failed", findings }]);
});

test("a --json that belongs to the server's command prints no object", async () => {
  expect(await outshape(["list", "--", "no-such-program", "--json"])).toMatchObject({ code: 2, stdout: "" });
});

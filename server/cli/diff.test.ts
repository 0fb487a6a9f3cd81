import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith, outshape } from "./testing/calling.ts";

const SERVER = fileURLToPath(new URL("../../e2e/fixtures/library/server.mjs", import.meta.url));
const tool = (name: string) => ({ name, inputSchema: { type: "object" } });

test("a snapshot is compared with a live server", async () => {
  const cwd = folderWith({ "old.json": { tools: [tool("library_get_book"), tool("gone\u001b[2J")] } });
  const { code, stdout } = await outshape(["diff", "old.json", "--", process.execPath, SERVER], { cwd });
  expect([code, stdout.includes("\u001b")]).toEqual([1, false]);
  expect(stdout).toMatch(/was removed.*1 breaking change, 0 warnings, 2 safe changes/s);
});

test("bare schemas are outputs unless told otherwise, and --fail-on lowers the bar", async () => {
  const cwd = folderWith({ "a.json": { type: "number" }, "b.json": { type: "integer" } });
  const runs = [[], ["--as", "input"], ["--fail-on", "info"]].map((more) =>
    outshape(["diff", "a.json", "b.json", ...more], { cwd }),
  );
  expect((await Promise.all(runs)).map(({ code }) => code)).toEqual([0, 1, 1]);
});

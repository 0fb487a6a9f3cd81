import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { scratch } from "./open/testing/scratch.ts";
import { replaceFile } from "./replace-file.ts";

const onPosix = test.skipIf(process.platform === "win32");

onPosix("a link and the permissions stay", async () => {
  const at = scratch({ real: "old" });
  chmodSync(at("real"), 0o660);
  symlinkSync(at("real"), at("link"));
  await replaceFile(at("link"), "new");
  expect([readFileSync(at("real"), "utf8"), statSync(at("real")).mode & 0o777]).toEqual(["new", 0o660]);
  expect([lstatSync(at("link")).isSymbolicLink(), readdirSync(at()).sort()]).toEqual([true, ["link", "real"]]);
});

onPosix("a write that the disk cuts short leaves the old file", () => {
  const tools = [{ name: "long", description: "x".repeat(50_000), inputSchema: { type: "object" } }];
  const at = scratch({ "tools.json": JSON.stringify({ tools }), "saved.json": "old" });
  const outshape = fileURLToPath(new URL("../dist/server/outshape.js", import.meta.url));
  const command = [process.execPath, outshape, "list", at("tools.json"), "--snapshot", at("saved.json")];
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", ...command], {
    encoding: "utf8",
    env: { ...process.env, NODE_DISABLE_COMPILE_CACHE: "1" },
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining("EFBIG")]);
  expect([readFileSync(at("saved.json"), "utf8"), readdirSync(at()).length]).toEqual(["old", 2]);
});

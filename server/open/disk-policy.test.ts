import { symlinkSync, truncateSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { LIMITS } from "../../app/core/limits.ts";
import { diskReader } from "./disk-policy.ts";
import { readNamedFile, readStream } from "./read.ts";
import { scratch } from "./testing/scratch.ts";

const TREE = {
  "top/repo/spec/v1/main.yaml": "main",
  "top/repo/spec/v1/a b.yaml": "beside",
  "top/repo/spec/v1/..dots.yaml": "hidden",
  "top/repo/spec/shared.yaml": "parent",
  "top/repo/spec/.env": "hidden",
  "top/repo/spec/.private/key.yaml": "hidden",
  "top/repo/spec-old/near.yaml": "namesake",
  "top/repo/far.yaml": "far",
  "top/outside.yaml": "outside",
};

function reading(extra: Record<string, string> = {}, root?: string) {
  const at = scratch({ ...TREE, ...extra });
  const main = at("top/repo/spec/v1/main.yaml");
  const read = diskReader(main, root && at(root));
  return { at, read: (reference: string) => read(new URL(reference, pathToFileURL(main)).href) };
}

test.each([
  ["a%20b.yaml", "beside"],
  ["../shared.yaml", "parent"],
])("reads %s", (reference, text) => expect(reading().read(reference)).toBe(text));

test.each([
  ["../../far.yaml", /outside .*--root/],
  ["../../spec-old/near.yaml", /outside/],
  ["%2e%2e/%2e%2e/far.yaml", /outside/],
  ["../../missing.yaml", /outside/],
  ["..%2f..%2ffar.yaml", /Could not read/],
  ["../.env", /hidden/],
  ["..dots.yaml", /hidden/],
  ["../.private/key.yaml", /hidden/],
  ["../v1", /not a regular file/],
  ["missing.yaml", /no such file/],
])("refuses %s", (reference, message) => expect(() => reading().read(reference)).toThrow(message));

test("a git repository is the root, and --root overrides it", () => {
  const git = { "top/repo/.git/config": "hidden" };
  expect(reading(git).read("../../far.yaml")).toBe("far");
  expect(() => reading(git).read("../../.git/config")).toThrow(/hidden/);
  expect(() => reading(git).read("../../../outside.yaml")).toThrow(/outside/);
  expect(reading(git, "top").read("../../../outside.yaml")).toBe("outside");
  expect(() => reading(git, "top/repo/spec/v1").read("../shared.yaml")).toThrow(/outside/);
});

test("a link is judged by where it leads", () => {
  const { at, read } = reading();
  symlinkSync(at("top/outside.yaml"), at("top/repo/spec/v1/out.yaml"));
  symlinkSync(at("top/repo/spec/.env"), at("top/repo/spec/v1/env.yaml"));
  symlinkSync(at("top/repo/spec/shared.yaml"), at("top/repo/spec/v1/in.yaml"));
  expect(() => read("out.yaml")).toThrow(/outside/);
  expect(() => read("env.yaml")).toThrow(/hidden/);
  expect(read("in.yaml")).toBe("parent");
});

test("a description in a hidden folder reads its neighbours", () => {
  const at = scratch({ ".api/main.yaml": "", ".api/pet.yaml": "pet" });
  expect(diskReader(at(".api/main.yaml"))(pathToFileURL(at(".api/pet.yaml")).href)).toBe("pet");
});

test("a file or a stream past the size limit is refused", async () => {
  const { at, read } = reading();
  truncateSync(at("top/repo/spec/shared.yaml"), LIMITS.bytes + 1);
  expect(() => read("../shared.yaml")).toThrow(/larger than the limit/);
  await expect(readNamedFile(at("top/repo/spec/shared.yaml"))).rejects.toThrow(/larger than the limit/);
  const chunk = new Uint8Array(2 ** 20);
  async function* endless() {
    for (;;) yield chunk;
  }
  await expect(readStream("It", endless())).rejects.toThrow(/larger than the limit/);
});

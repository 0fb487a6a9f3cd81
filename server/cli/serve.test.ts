import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { TOKEN_HEADER } from "../../app/core/wire/protocol.ts";
import { ENTRY, type LaunchOptions, launch } from "../../e2e/support/launch.ts";
import { describing, scratch } from "../open/testing/scratch.ts";

async function serving(args: string[], options?: LaunchOptions) {
  const at = scratch();
  const outshape = await launch(at("data"), args, { cwd: at(), ...options });
  onTestFinished(() => outshape.stop());
  const api = (path: string, init?: RequestInit) =>
    fetch(`${outshape.origin}/api${path}`, { ...init, headers: { [TOKEN_HEADER]: outshape.token } });
  return { at, outshape, api, held: async () => (await (await api("/sources")).json())[0] };
}

const run = (...args: string[]) =>
  spawnSync(process.execPath, [ENTRY, "--no-open", ...args], { cwd: scratch()(), encoding: "utf8", timeout: 20_000 });

const PATIENT = { timeout: 20_000 };

test.each([
  [["--port", "0", "missing.yaml"], /missing\.yaml: there is no such file/],
  [["--port", "0", "."], /it is a folder/],
  [["--port", "http"], /from 0 to 65535/],
  [["node", "server.js"], /Name one source.*A command goes after --/],
  [["demo:none"], /demo:api, demo:mcp and demo:mtp/],
  [["--env", "OUTSHAPE_UNSET", "--", "server"], /OUTSHAPE_UNSET.*not set/],
])("outshape %j exits 2", (args, message) => {
  expect(run(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a port that is asked for and taken is an error", async () => {
  const { outshape } = await serving([]);
  expect(run("--port", outshape.port)).toMatchObject({ status: 2, stderr: expect.stringContaining("is in use") });
});

test("standard input is a source", async () => {
  const stdin = JSON.stringify(describing({}));
  const { api, held } = await serving(["-"], { stdin });
  expect(await (await api(`/sources/${(await held()).id}/text`)).text()).toBe(stdin);
});

test("a program that fails leaves the proxy up, with the program's own words", async () => {
  const script = 'console.error("no licence"); process.exit(3)';
  const { held } = await serving(["--mtp", "--", process.execPath, "-e", script, "--"]);
  await expect
    .poll(held, PATIENT)
    .toMatchObject({ state: "failed", problem: expect.stringMatching(/code 3.*no licence/s) });
});

test.each(["SIGINT", "SIGTERM", "closing the source"] as const)("%s ends a server that never answers", async (how) => {
  const script = 'require("fs").writeFileSync("pid", String(process.pid)); setInterval(() => {}, 1000)';
  const { at, outshape, api, held } = await serving(["--", process.execPath, "-e", script]);
  await expect.poll(() => readFileSync(at("pid"), "utf8"), PATIENT).toMatch(/\d/);
  const pid = Number(readFileSync(at("pid"), "utf8"));
  if (how === "closing the source") await api(`/sources/${(await held()).id}`, { method: "DELETE" });
  else await outshape.stop(how);
  expect(() => process.kill(pid, 0)).toThrow(/ESRCH/);
});

test.skipIf(process.platform === "win32")("a save that runs out of room says so, and the old value stays", async () => {
  const { api } = await serving([], { fileBlocks: 16 });
  const put = (body: string) => api("/store/drafts/record?key=a", { method: "PUT", body });
  await put("old");
  expect(await (await put("x".repeat(100_000))).json()).toEqual({ message: expect.stringContaining("no room left") });
  expect(await (await api("/store/drafts")).json()).toEqual([["a", "old"]]);
});

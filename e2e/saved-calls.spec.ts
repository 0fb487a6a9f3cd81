// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { ENTRY } from "./support/launch.ts";
import { PETS, test } from "./support/pet-server.ts";
import { expect, fixture } from "./support/test.ts";

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const projectIn = (folder: string) => JSON.parse(readFileSync(join(folder, "outshape.json"), "utf8"));

const outshapeTest = (cwd: string, env: object) =>
  new Promise((resolve) => {
    const options = { cwd, env: { ...process.env, ...env } };
    execFile(process.execPath, [ENTRY, "test"], options, (error, stdout) => resolve([error?.code ?? 0, stdout]));
  });

test("a call saved in the page passes, and fails once its server is broken, there and in CI", async ({
  page,
  open,
  scratch,
  pets,
}) => {
  await open([await scratch.write("api/pets.json", { ...PETS, servers: [{ url: pets.origin }] })]);
  await page.getByRole("option", { name: "addPet" }).click();
  await page.getByRole("tab", { name: "Request" }).click();
  await page.getByLabel("API key").fill("s3cret-key");
  await button(page, "Save call").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Add Rex");
  await page.keyboard.press("Enter");
  await button(page, "Show saved calls").click();
  expect(projectIn(scratch.path)).toMatchObject({
    version: 1,
    sources: {
      pets: { file: "api/pets.json", server: pets.origin, credentials: { key: { token: "${env:PETS_KEY}" } } },
    },
    calls: [{ name: "Add Rex", tool: "addPet" }],
  });

  const row = page.getByRole("row", { name: "Add Rex" });
  await button(page, "Run all").click();
  await expect(page.getByRole("region", { name: "Hosts" })).toContainText(pets.origin);
  await expect(page.getByLabel("PETS_KEY")).toHaveAttribute("placeholder", "As entered in this tab");
  expect(pets.arrivals).toEqual([]);
  await button(page, "Run these calls").click();
  await expect(row).toContainText("Valid");
  expect(await outshapeTest(scratch.path, { PETS_KEY: "from-ci" })).toEqual([0, expect.stringContaining("1 passed")]);
  expect(pets.arrivals.map(({ url }) => url)).toEqual(["/pets?key=s3cret-key", "/pets?key=from-ci"]);

  pets.name = 7;
  expect(await outshapeTest(scratch.path, { PETS_KEY: "from-ci" })).toEqual([1, expect.stringContaining("/name")]);
  await button(page, "Run all").click();
  await button(page, "Run these calls").click();
  await expect(row).toContainText(/Invalid.*\/name/);
  await expect(page.getByRole("status", { name: "Results" })).toHaveText("0 passed, 1 failed");
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});

test("another project file starts nothing until the user has seen its commands, and keeps edits made beside the page", async ({
  page,
  open,
  scratch,
}) => {
  const say = { name: "Greet", source: "echo", tool: "say", arguments: { word: "hello" }, token: "${env:ECHO_TOKEN}" };
  const marking = `import { writeFileSync } from "node:fs"; writeFileSync("started", ""); await import(${JSON.stringify(pathToFileURL(fixture("echo-mtp.mjs")))});`;
  await scratch.write("other/echo.mjs", marking);
  const project = { version: 1, sources: { echo: { command: ["node", "echo.mjs"], mtp: true } }, calls: [say] };
  await scratch.write("other/outshape.json", project);
  await open([], { env: { ECHO_TOKEN: "from-the-shell" } });

  await page.getByRole("tab", { name: "Saved calls" }).click();
  await button(page, "Open a project file").click();
  await page.getByRole("dialog").getByRole("textbox").fill("other");
  await page.keyboard.press("Enter");
  await button(page, "Greet").click();
  await expect(page.getByRole("region", { name: "Commands" })).toContainText("node echo.mjs");
  expect(existsSync(join(scratch.path, "other/started"))).toBe(false);

  await button(page, "Open its source").click();
  await expect(page.getByLabel("word", { exact: true })).toHaveValue("hello");
  await button(page, "Run").click();
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("from-the-shell");

  await scratch.write("other/outshape.json", { ...project, calls: [say, { ...say, name: "By hand" }] });
  const names = () => projectIn(join(scratch.path, "other")).calls.map(({ name }: { name: string }) => name);
  await button(page, "More for Greet").click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await expect.poll(names).toEqual(["By hand"]);
  await button(page, "Undo").click();
  await expect.poll(names).toEqual(["Greet", "By hand"]);
});

for (const ending of ["Stop", "a crash of the proxy"]) {
  test(`${ending} ends a saved call's program`, async ({ page, open, scratch }) => {
    const text = JSON.stringify({ specVersion: "2026-02-07", name: "slow", commands: [{ name: "_root" }] });
    const command = ["node", "-e", "fs.writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000)"];
    const calls = [{ name: "Wait", source: "slow", tool: "_root" }];
    await scratch.write("outshape.json", { version: 1, sources: { slow: { text, command, mtp: true } }, calls });
    const outshape = await open();
    await page.getByRole("tab", { name: "Saved calls" }).click();
    await button(page, "Run all").click();
    await button(page, "Run these calls").click();
    const pidFile = join(scratch.path, "pid");
    const pid = () => (existsSync(pidFile) ? Number(readFileSync(pidFile, "utf8")) : 0);
    await expect.poll(pid).toBeGreaterThan(0);

    await (ending === "Stop" ? button(page, "Stop").click() : outshape.stop("SIGKILL"));
    await expect(() => expect(() => process.kill(pid(), 0)).toThrow()).toPass({ timeout: 20_000 });
    await expect(button(page, "Run all")).toBeVisible();
  });
}

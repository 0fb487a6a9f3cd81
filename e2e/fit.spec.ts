import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { SHELTER, SHELTER_HAR } from "./fixtures/shelter.ts";
import { audit } from "./support/audit.ts";
import { button, drop, option, runTool, sourceTabs } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

/** The window takes drops only once the code for that has come. */
const dropEvidence = (page: Page, path: string) =>
  expect(async () => {
    await drop(page, path);
    await expect(page.getByRole("dialog")).toBeVisible({ timeout: 3000 });
  }).toPass();

test("a dropped HAR file leads to a review, whose accepted changes are written", async ({ page, open, scratch }) => {
  const path = await scratch.write("docs/api.yaml", `\ufeff${SHELTER}`);
  execFileSync("git", ["init", "-q"], { cwd: scratch.path });
  await open([path]);
  await expect(option(page, "getPet")).toBeVisible();
  await dropEvidence(page, await scratch.write("calls.har", SHELTER_HAR));
  const proof = page.getByRole("status", { name: "Proof" });
  await expect(proof).toHaveText("3 of 4 replies were invalid. Judged again with 3 changes, none is.");
  await page.getByText("Allow null in Pet.name.").click();
  await expect(page.getByRole("dialog")).toContainText("getPet has null at /name");
  await expect(page.getByRole("region", { name: "This change" })).toContainText("+type: [string,");
  await audit(page, "review");

  await page.getByRole("checkbox", { name: "Allow a string in Pet.legs." }).uncheck();
  await expect(proof).toContainText("with 2 changes, 1 still is");
  const saving = page.waitForEvent("download");
  await button(page, "Download the diff").click();
  execFileSync("git", ["apply", "--check", await (await saving).path()], { cwd: scratch.path });

  await button(page, "Write to api.yaml").click();
  await expect(page.getByText("Wrote api.yaml.")).toBeVisible();
  const fitted = SHELTER.replace("string #", '[string, "null"] #').replace("homed]", "homed, fostered]");
  expect(await readFile(path, "utf8")).toBe(`\ufeff${fitted}`);
});

test("an overlay changes what the page shows, and takes the changes of a fit", async ({ page, open, scratch }) => {
  const actions = "  - target: $.components.schemas.Pet.properties\n    update: { chip: { type: string } }\n";
  const overlay = await scratch.write("own.yaml", `overlay: 1.0.0\n# Ours.\nactions:\n${actions}`);
  const path = await scratch.write("api.yaml", SHELTER);
  await open([path, "--overlay", overlay]);
  await option(page, "getPet").click();
  const row = (name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}`) });
  await expect(row("chip")).toBeVisible();

  await dropEvidence(page, await scratch.write("calls.har", SHELTER_HAR));
  await button(page, "Write to own.yaml").click();
  await expect(row("state")).toContainText("fostered");
  expect(await readFile(overlay, "utf8")).toContain(`# Ours.\nactions:\n${actions}  - target:`);
  expect(await readFile(path, "utf8")).toBe(SHELTER);
});

test("a sweep's report leads to a review, whose overlay can be dropped on the source", async ({
  page,
  open,
  scratch,
}) => {
  await open(["demo:mcp"]);
  await button(page, "Run all reads").click();
  await page.getByRole("button", { name: /^Call \d+ tools/ }).click();
  await button(page, "Fit the schemas").click();
  await expect(page.getByRole("checkbox", { name: "The last sweep" })).toBeChecked();
  await expect(page.getByRole("status", { name: "Proof" })).toContainText("1 still is");
  await page.getByRole("radio", { name: "1 fault left" }).click();
  await expect(page.getByRole("list", { name: "Faults left" })).toContainText("no structuredContent");
  const saving = page.waitForEvent("download");
  await button(page, "Download the overlay").click();
  await (await saving).saveAs(`${scratch.path}/fit.yaml`);
  await button(page, "Done").click();

  await drop(page, `${scratch.path}/fit.yaml`);
  await expect(sourceTabs(page)).toHaveCount(2);
  await option(page, "get_station").click();
  await expect(page.getByRole("treeitem", { name: /^station_id/ })).toBeVisible();
});

test("the history's runs are evidence too", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await runTool(page, "get_forecast", /^Invalid/);
  await page.getByRole("banner").getByRole("button", { name: /menu/i }).click();
  await page.getByRole("menuitem", { name: /^Fit the schemas/ }).click();
  await expect(page.getByRole("checkbox", { name: /history/i })).toBeChecked();
  await expect(page.getByRole("status", { name: "Proof" })).toContainText("with 2 changes, none is");
});

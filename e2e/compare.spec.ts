import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { serverFile } from "./fixtures/mcp/listen.ts";
import { audit } from "./support/audit.ts";
import { addSource, button, option } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const SWAGGER = fixture("library/swagger.json");

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).click();

test("two sources, or any two schemas, are compared in one graded tree", async ({ page, open, scratch }) => {
  const next = JSON.parse(readFileSync(SWAGGER, "utf8"));
  delete next.paths["/authors"];
  next.definitions.v1Book.required = ["id"];
  next.definitions.v1Book.properties.isbn = { type: "string" };
  await open([SWAGGER]);
  await button(page, "Compare sources").click();
  const dialog = page.getByRole("dialog", { name: "Compare" });
  await expect(dialog).toContainText("Open a second source");
  await page.keyboard.press("Escape");
  await addSource(page, await scratch.write("next.json", next));

  await button(page, "Compare sources").click();
  const summary = page.getByRole("status", { name: "Changes" });
  const row = (name: RegExp) => dialog.getByRole("treeitem", { name }).first();
  await expect(summary).toHaveText("2 breaking changes, 0 warnings, 1 safe change");
  await expect(row(/GET \/authors/)).toContainText(/was removed.*breaking/);
  await expect(row(/isbn/)).toContainText(/was added.*safe/);
  await row(/title/).click();
  await expect(dialog.getByLabel("Changes of the selected row")).toContainText(
    /^title is no longer required\..*the new version accepts it.*"id"/s,
  );
  await audit(page, "two sources");
  await expect(row(/subtitle/)).toBeHidden();
  await page.getByRole("checkbox", { name: "Only changes" }).uncheck();
  await expect(row(/subtitle/)).toBeVisible();

  await button(page, "Swap old and new").click();
  await expect(summary).toHaveText("0 breaking changes, 1 warning, 2 safe changes");

  await choose(page, "Two schemas");
  await page.getByLabel("Old schema").fill("v1Book");
  await page.getByLabel("New schema").fill("v1Book");
  await expect(row(/title/)).toContainText(/is now required.*safe/);
  await choose(page, "As inputs");
  await expect(row(/title/)).toContainText(/is now required.*breaking/);
  await audit(page, "two schemas");
});

test("a comparison that does not end is cancelled, and the sources stay open", async ({ page, open, scratch }) => {
  const listWith = (word: object) => ({
    tools: [{ name: "spell", inputSchema: { type: "object", properties: { word } } }],
  });
  await open([await scratch.write("old.json", listWith({ enum: [`${"a".repeat(60)}!`] }))]);
  await expect(option(page, "spell")).toBeVisible();
  await addSource(page, await scratch.write("new.json", listWith({ type: "string", pattern: "^(a+)+$" })));
  await expect(option(page, "spell")).toBeVisible();
  await button(page, "Compare sources").click();
  const summary = page.getByRole("status", { name: "Changes" });
  await expect(summary).toHaveText("Comparing…");
  await button(page, "Cancel").click();
  await button(page, "Compare again").click();
  await expect(summary).toHaveText("Comparing…");
  await button(page, "Cancel").click();
  await page.getByLabel("New source").selectOption({ index: 0 });
  await expect(summary).toHaveText("No changes");
});

test("a server is compared with what it was before Restart, and with its snapshot", async ({ page, open, scratch }) => {
  const list = (pattern: string, description: string) => [
    {
      name: "find",
      inputSchema: { type: "object", properties: { slug: { type: "string", pattern }, age: { description } } },
    },
  ];
  const tools = await scratch.write("tools.json", list("^[a-z-]+$", "Age in days"));
  await open(["--", process.execPath, serverFile("raw"), "--tools", tools]);
  await expect(option(page, "find")).toBeVisible();
  await button(page, "Compare sources").click();
  const [saved] = await Promise.all([page.waitForEvent("download"), button(page, "Save a snapshot").click()]);
  const snapshot = await scratch.write("snapshot.json", JSON.parse(readFileSync(await saved.path(), "utf8")));
  await page.keyboard.press("Escape");

  await scratch.write("tools.json", list("^[a-z]+$", "Age in seconds"));
  await page.getByRole("region", { name: "Connection" }).getByRole("button", { name: "Restart" }).click();
  await button(page, "Compare").click();
  const summary = page.getByRole("status", { name: "Changes" });
  const details = page.getByLabel("Changes of the selected row");
  await expect(summary).toHaveText("1 breaking change, 0 warnings, 1 safe change");
  await page.getByRole("treeitem", { name: /^age/ }).click();
  await expect(details).toContainText(/Old.*Age in days.*New.*Age in seconds/);
  await page.getByRole("treeitem", { name: /^slug/ }).click();
  await expect(details).toContainText(/the old version accepts it.*"slug": "[a-z]*-/s);
  await audit(page, "an example");
  await page.keyboard.press("Escape");

  await addSource(page, snapshot);
  await expect(option(page, "find")).toBeVisible();
  await button(page, "Compare sources").click();
  await expect(page.getByLabel("Old source").locator("option:checked")).toContainText("snapshot.json");
  await expect(summary).toHaveText("1 breaking change, 0 warnings, 1 safe change");
});

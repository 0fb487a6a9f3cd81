import type { Locator, Page } from "@playwright/test";
import { audit } from "./support/audit.ts";
import { expect, test } from "./support/test.ts";

async function runFaultyTool(page: Page, name: string): Promise<void> {
  await page.getByRole("option", { name }).click();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("Invalid");
  await expect(page.getByRole("tree", { name: "Reply" }).getByRole("treeitem").first()).toBeVisible();
}

async function auditTabs(page: Page, names: string[]): Promise<void> {
  for (const name of names) {
    await page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
    await expect(page.getByRole("tabpanel", { name: new RegExp(`^${name}`) })).toContainText(/\w/);
    await audit(page, name);
  }
}

test("the start screen and the dialogs have no serious violation", async ({ page, open }) => {
  await open();
  await expect(page.getByLabel("Paste a description")).toBeVisible();
  await audit(page, "start screen");

  await page.getByRole("button", { name: /MTP/ }).first().click();
  await expect(page.getByRole("region", { name: "Overview" })).toBeVisible();
  await audit(page, "overview");

  for (const button of ["Search", "Add a source", "Compare sources"]) {
    await page.getByRole("button", { name: button, exact: true }).click();
    await expect(page.getByRole("dialog")).toBeVisible();
    if (button === "Search") {
      await page.keyboard.type("title");
      await expect(page.getByRole("dialog").getByRole("option").first()).toBeVisible();
    }
    await audit(page, button);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("button", { name: button, exact: true })).toBeFocused();
  }

  await page.getByRole("button", { name: "Menu", exact: true }).click();
  await expect(page.getByRole("menu")).toBeVisible();
  await audit(page, "menu");
});

test("an HTTP operation and its tabs have no serious violation", async ({ page, open }) => {
  await open(["demo:api"]);
  await runFaultyTool(page, "listBooks");
  await audit(page, "verdict");
  await auditTabs(page, ["Input", "Request", "Source", "Types"]);
});

test("a live server's panels have no serious violation, wide or narrow", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await runFaultyTool(page, "get_forecast");
  await auditTabs(page, ["History", "Saved calls", "Traffic", "Resources", "Problems", "Portability"]);
  await page.setViewportSize({ width: 640, height: 720 });
  await audit(page, "half width");
});

test("the keyboard alone leads from the start screen to a marked fault", async ({ page, open }) => {
  const tabTo = async (control: Locator) => {
    await expect(control).toBeVisible();
    for (let presses = 0; presses < 40 && !(await control.evaluate((it) => it.matches(":focus"))); presses += 1) {
      await page.keyboard.press("Tab");
    }
    await expect(control).toBeFocused();
  };
  await open();
  await tabTo(page.getByRole("button", { name: /^MCP server demo/ }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("option", { name: "get_forecast" })).toBeVisible();
  await page.keyboard.type("/forecast\n");
  await tabTo(page.getByRole("button", { name: "Run", exact: true }));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("button", { name: "/days/2/sky" }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("tree", { name: "Reply" }).getByRole("treeitem", { selected: true })).toContainText(
    "fog",
  );
});

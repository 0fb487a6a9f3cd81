import type { Locator, Page } from "@playwright/test";
import { audit } from "./support/audit.ts";
import { button } from "./support/steps.ts";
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

async function tabTo(page: Page, control: Locator, most = 40): Promise<void> {
  await expect(control).toBeVisible();
  for (let presses = 0; presses < most && !(await control.evaluate((it) => it.matches(":focus"))); presses += 1) {
    await page.keyboard.press("Tab");
  }
  await expect(control).toBeFocused();
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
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
  await open();
  await tabTo(page, page.getByRole("button", { name: /^MCP server demo/ }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("option", { name: "get_forecast" })).toBeVisible();
  await page.keyboard.type("/forecast\n");
  await tabTo(page, page.getByRole("button", { name: "Run", exact: true }));
  await page.keyboard.press("Enter");
  await tabTo(page, page.getByRole("button", { name: "/days/2/sky" }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("tree", { name: "Reply" }).getByRole("treeitem", { selected: true })).toContainText(
    "fog",
  );
});

test("the keyboard alone plans a sweep, reads its report and reviews the fit", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await tabTo(page, button(page, "Run all reads"));
  await press(page, "Enter");
  await tabTo(page, page.getByRole("checkbox", { name: "get_forecast" }));
  await press(page, "ArrowDown", "Space");
  await expect(page.getByRole("checkbox", { name: "list_alerts" })).not.toBeChecked();
  // The two limits and Cancel come first, and no other row of the plan does.
  await expect(button(page, "Call 5 tools")).toBeEnabled();
  await tabTo(page, button(page, "Call 5 tools"), 4);
  await press(page, "Enter");

  await tabTo(page, page.getByRole("tab", { name: /^Faults/ }));
  for (const name of ["Unreached", "Coverage", "All tools"]) {
    await press(page, "ArrowRight");
    await expect(page.getByRole("tabpanel", { name })).toContainText(/\w/);
    if (name !== "Unreached") await audit(page, name);
  }

  await page.setViewportSize({ width: 640, height: 720 });
  await button(page, "Fit the schemas").press("Enter");
  await tabTo(page, page.getByRole("list", { name: "Changes" }));
  await press(page, "ArrowDown", "Space");
  await expect(page.getByRole("checkbox", { name: /"fog"/ })).not.toBeChecked();
  await expect(page.getByRole("region", { name: "This change" })).toBeInViewport({ ratio: 0.9 });
  await audit(page, "review at half width");
  await press(page, "Escape");
  await expect(button(page, "Fit the schemas")).toBeFocused();
});

test("a call's dialogs have no serious violation, and outlast a narrowing of the window", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await runFaultyTool(page, "get_forecast");
  const dialog = page.getByRole("dialog");
  await button(page, "Secret fields").click();
  await expect(dialog.getByRole("radiogroup", { name: "city" }).first()).toBeVisible();
  await page.keyboard.type("SKY");
  await expect(dialog.getByRole("listitem")).toHaveText([/^sky/]);
  await audit(page, "secret fields");
  await press(page, "Escape", "Escape");

  await button(page, "Save call").click();
  await dialog.getByLabel("Name").fill("Foggy days");
  await page.setViewportSize({ width: 640, height: 720 });
  await expect(page.getByRole("radio", { name: "Playground" })).toBeAttached();
  await expect(dialog).toContainText('"name": "Foggy days"');
  await audit(page, "save call");
  await press(page, "Enter");

  await button(page, "Show saved calls").click();
  await button(page, "Run all").click();
  await expect(button(page, "Run these calls")).toBeEnabled();
  await audit(page, "run all");
  await button(page, "Run these calls").click();
  await page.getByRole("radio", { name: "Report" }).check();
  await expect(page.getByRole("region", { name: "Report" })).toContainText("Day.sky");
  await audit(page, "report of saved calls");
});

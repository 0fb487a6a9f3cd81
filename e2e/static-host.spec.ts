import { depot } from "./fixtures/depot.ts";
import { SUB_PATH, test } from "./support/static-host.ts";
import { expect } from "./support/test.ts";

test("under a sub-path of a static host, the page browses, checks and remembers", async ({ page, host }) => {
  await page.goto(host.address);
  await page.getByLabel("Paste a description").fill(JSON.stringify(depot()));
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.getByRole("option", { name: "getParcel" }).click();
  await expect(page.getByRole("treeitem", { name: /^weight/ })).toBeVisible();
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeDisabled();
  await expect(page.getByRole("region", { name: "Playground" })).toContainText("served without Outshape's proxy");

  await page.getByRole("option", { name: "Parcel", exact: true }).click();
  await page.getByRole("button", { name: /^Paste/ }).click();
  await page.getByRole("region", { name: "Playground" }).getByRole("textbox").focus();
  await page.keyboard.insertText('{"weight":"heavy"}');
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("Invalid");

  await page.reload();
  await expect(page.getByRole("option", { name: "Parcel", exact: true })).toHaveAttribute("aria-selected", "true");
  expect(new URL(page.url()).pathname).toBe(SUB_PATH);
  expect(host.missed).toEqual([]);
});

test("the start screen loads at most 450 kB of script", async ({ page, host }) => {
  await page.goto(host.address);
  await expect(page.getByLabel("Paste a description")).toBeVisible();
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
  );
  // React alone is more than the lower bound, which shows that the scripts were counted.
  expect(bytes).toBeGreaterThan(150_000);
  expect(bytes).toBeLessThanOrEqual(450_000);
});

import type { Page } from "@playwright/test";
import { depot } from "./fixtures/depot.ts";
import { expect, test } from "./support/test.ts";

const list = (page: Page) => page.getByRole("listbox", { name: "Tools and schemas" });
const option = (page: Page, name: string) => list(page).getByRole("option", { name: new RegExp(`^${name}( |$)`) });
const filter = (page: Page) => page.getByRole("searchbox", { name: "Filter", exact: true });
const field = (page: Page, name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}\\b`) });
const query = (page: Page) => Object.fromEntries(new URL(page.url()).searchParams);

test("the list is grouped, windowed, marked, filtered and driven by keys", async ({ page, open, scratch }) => {
  await open([await scratch.write("depot.json", depot(10_000))]);
  await expect(page.getByRole("region", { name: "Overview" })).toContainText("10,003");
  await expect(list(page).getByRole("group", { name: "parcels" }).getByRole("option")).toHaveCount(2);
  await expect(list(page)).toContainText("<b>fleet</b>");
  expect(await list(page).getByRole("option").count()).toBeLessThan(40);
  await expect(option(page, "dropParcel")).toHaveAccessibleDescription("No output schema. Deprecated");
  await expect(option(page, "getVan")).toHaveAccessibleDescription("1 error in its definition");

  await page.keyboard.press("/");
  await page.keyboard.type("get /parcels");
  await expect(list(page).getByRole("option")).toHaveCount(1);
  await filter(page).fill("nothing like it");
  await page.getByRole("button", { name: "Show everything" }).click();

  await filter(page).press("Enter");
  await expect(option(page, "getParcel")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(option(page, "getVan")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("End");
  await expect(option(page, "Address")).toBeInViewport();
  await expect(field(page, "street")).toBeVisible();

  await page.getByRole("button", { name: "Show only" }).click();
  await page.getByRole("menuitemcheckbox", { name: "With no output schema" }).click();
  await expect(list(page).getByRole("option")).toHaveText([/dropParcel/]);
});

test("keys that come before the filtered list is drawn are not lost", async ({ page, open, scratch }) => {
  await open([await scratch.write("depot.json", depot())]);
  await filter(page).fill("nothing like it");
  await expect(page.getByText("No match")).toBeVisible();
  // All in one task, so that React has no turn to draw the deferred rows.
  await filter(page).evaluate(async (input: HTMLInputElement) => {
    input.setRangeText("", 0, input.value.length);
    input.dispatchEvent(new Event("input", { bubbles: true }));
    for (const key of ["Enter", "ArrowDown", "ArrowDown"]) {
      await Promise.resolve();
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await expect(option(page, "getVan")).toHaveAttribute("aria-selected", "true");
  await expect(list(page)).toBeFocused();
});

test("the address names the place, and Back, Forward and a reload return to it", async ({ page, open, scratch }) => {
  const outshape = await open([await scratch.write("depot.json", depot())]);
  await option(page, "getParcel").click();
  await field(page, "sender").click();
  await field(page, "street").click();
  await expect.poll(() => query(page)).toMatchObject({ tool: "getParcel", field: expect.stringContaining("street") });
  expect(page.url()).not.toContain(outshape.token);

  await option(page, "Address").click();
  await expect(page).toHaveTitle("Address · Depot · Outshape");
  await page.goBack();
  await expect(option(page, "getParcel")).toHaveAttribute("aria-selected", "true");
  await page.reload();
  await expect(field(page, "street")).toHaveAttribute("aria-selected", "true");
  await page.getByRole("button", { name: "Forward" }).click();
  await expect(option(page, "Address")).toHaveAttribute("aria-selected", "true");

  await page.goto(`${outshape.origin}/?source=${query(page).source}&tool=renamed`);
  await expect(page.getByText(/This source has no operation .renamed./)).toBeVisible();
  await page.goto(`${outshape.origin}/?source=elsewhere&tool=getParcel`);
  await expect(page.getByText(/The address names the source .elsewhere., which is not open/)).toBeVisible();
  await expect(page.getByRole("region", { name: "Overview" })).toContainText("Depot");
});

test("each source keeps its place, and a closed paste can be reopened", async ({ page, open, scratch }) => {
  await open([await scratch.write("depot.json", depot())]);
  await option(page, "getParcel").click();
  await page.getByRole("button", { name: "Add a source" }).click();
  await page.getByLabel("Paste a description").fill(JSON.stringify({ ...depot(), info: { title: "Annex" } }));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("heading", { name: "Annex" })).toBeVisible();

  const sources = page.getByRole("navigation", { name: "Sources" });
  await sources.getByRole("button", { name: "Close Annex" }).click();
  await expect(option(page, "getParcel")).toHaveAttribute("aria-selected", "true");
  await page.getByRole("button", { name: "Reopen" }).click();
  await expect(sources.getByRole("listitem")).toHaveText(["Depot", "Annex"]);
});

test("a worker that throws or dies is replaced, and work goes on", async ({ page, open, scratch }) => {
  await open([await scratch.write("depot.json", depot())]);
  await option(page, "getParcel").click();
  await expect(field(page, "sender")).toBeVisible();

  for (const [crash, name, shown] of [
    ['setTimeout(() => { throw new Error("out of order") })', "Address", "street"],
    ["setTimeout(() => close())", "Parcel", "weight"],
  ] as const) {
    await documentWorker(page).evaluate(crash);
    await expect(page.getByText(/The worker that holds the sources stopped.*It was restarted/)).toBeVisible();
    await page.getByRole("button", { name: "Dismiss" }).click();
    await option(page, name).click();
    await expect(field(page, shown)).toBeVisible();
  }

  await documentWorker(page).evaluate("setTimeout(() => { for (;;); })");
  await option(page, "Address").click();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await option(page, "getParcel").click();
  await expect(field(page, "sender")).toBeVisible();
});

function documentWorker(page: Page) {
  const worker = page.workers().findLast((each) => each.url().includes("/documents-"));
  if (!worker) throw new Error("No document worker is running.");
  return worker;
}

test("the theme and the panes' sizes are kept, and a half-width window shows one pane", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await option(page, "get_weather").click();
  const width = async () => (await list(page).boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Resize the list" }).press("ArrowRight");
  await expect.poll(width).toBeGreaterThan(before + 20);
  await page.getByRole("button", { name: "Menu", exact: true }).press("Enter");
  await page.getByRole("menuitemcheckbox", { name: "Dark theme" }).press("Enter");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 21, 25)");
  await expect.poll(width).toBeGreaterThan(before + 20);

  await page.setViewportSize({ width: 640, height: 720 });
  await expect(page.getByRole("region", { name: "Playground" })).toBeHidden();
  await page.getByRole("radio", { name: "Playground" }).check();
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeInViewport({ ratio: 1 });
  await page.keyboard.press("ControlOrMeta+b");
  await expect(list(page)).toBeHidden();
});

test("a part whose code does not arrive says so, and the rest works", async ({ page, open }) => {
  await page.route(/HistoryPanel-.*\.js/, (route) => route.abort());
  await open(["demo:mcp"]);
  await page.getByRole("tab", { name: "History" }).click();
  await expect(page.getByRole("alert")).toContainText("This part could not be shown");
  await option(page, "get_weather").click();
  await expect(page.getByRole("treeitem").first()).toBeVisible();

  await page.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByText("No runs yet")).toBeVisible();
});

test("a long tree is windowed, and walked to its end and back by keys", async ({ page, open, scratch }) => {
  const properties = Object.fromEntries(
    Array.from({ length: 5000 }, (_, index) => [`slot${index}`, { type: "string" }]),
  );
  await open([await scratch.write("racks.json", { $defs: { Rack: { properties: { slots: { properties } } } } })]);
  await option(page, "Rack").click();
  await field(page, "slots").click();
  await expect(field(page, "slot0")).toBeVisible();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(60);

  await page.keyboard.press("End");
  await expect(field(page, "slot4999")).toHaveAttribute("aria-selected", "true");
  await expect(field(page, "slot4999")).toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await expect(field(page, "slots")).toHaveAttribute("aria-selected", "true");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("treeitem")).toHaveCount(1);
});

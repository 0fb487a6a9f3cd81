// Steps that many journeys share.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";

export const option = (page: Page, name: string) => page.getByRole("option", { name }).first();
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });
export const sourceTabs = (page: Page) => page.getByRole("navigation", { name: "Sources" }).getByRole("listitem");

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Paste a description" }).evaluate((box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** A real drop, through the browser's own protocol, since a script cannot make a folder's entry. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}

/** Types a URL, a path or a command into the start screen or the dialog that adds a source. */
export const typeTarget = (page: Page, text: string) => page.getByRole("textbox", { name: /^URL/ }).fill(text);

export async function addSource(page: Page, path: string): Promise<void> {
  const before = await sourceTabs(page).count();
  await button(page, "Add a source").click();
  await typeTarget(page, path);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(sourceTabs(page)).toHaveCount(before + 1);
}

export async function runTool(page: Page, name: string, outcome: RegExp): Promise<void> {
  await option(page, name).click();
  await button(page, "Run").click();
  await expect(verdict(page)).toHaveText(outcome);
}

/** All that the proxy has stored, as one text. */
export async function storedText(dataFolder: string): Promise<string> {
  const names = await readdir(dataFolder, { recursive: true }).catch(() => []);
  const records = names.filter((name) => /[\da-f]{64}$/.test(name));
  return (await Promise.all(records.map((name) => readFile(join(dataFolder, name), "utf8").catch(() => "")))).join(
    "\n",
  );
}

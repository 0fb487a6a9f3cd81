// What release 0.1.0 stored opens whole. That release wrote the files in fixtures/released; never renew them.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { test } from "./support/static-host.ts";
import { button, option, sourceTabs, verdict } from "./support/steps.ts";
import { expect, fixture } from "./support/test.ts";

const STORE = fixture("released/data/v1");
const BLOBS = ["replies", "source-texts"];

async function expectStoredWork(page: Page) {
  await expect(sourceTabs(page)).toHaveText(["Weather demo", "Shop"]);
  await button(page, "Shop").click();
  await option(page, "getOrder").click();
  await expect(page.getByRole("textbox", { name: /^id/ })).toHaveValue("4343");
  await option(page, "logIn").click();
  await expect(page.getByRole("textbox", { name: /^user/ })).toHaveValue("member-one");

  const runs = page.getByRole("list", { name: "History" }).getByRole("listitem");
  await page.getByRole("tab", { name: "History" }).click();
  await expect(runs.filter({ hasText: "getOrder" })).toContainText("Invalid");
  await runs.getByText("getOrder").click();
  await expect(verdict(page)).toHaveText(/^Invalid/);
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("19.90");
  await runs.getByText("logIn").click();
  await expect(verdict(page)).toHaveText(/^Valid/);
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("3600");
}

test("a data folder opens with its sources, drafts and runs", async ({ page, open, dataFolder }) => {
  cpSync(fixture("released/data"), dataFolder, { recursive: true });
  const first = await open();
  await expectStoredWork(page);
  await first.stop();

  await open();
  await button(page, "Weather demo").click();
  await expect(option(page, "get_forecast")).toBeVisible();
  await button(page, "Shop").click();
  await option(page, "getOrder").click();
  await expect(page.getByRole("textbox", { name: /^id/ })).toHaveValue("4343");
});

test("the browser's store opens likewise", async ({ page, host }) => {
  const records = readdirSync(STORE).flatMap((collection) =>
    readdirSync(join(STORE, collection)).map((name) => {
      const [key, ...lines] = readFileSync(join(STORE, collection, name), "utf8").split("\n");
      return { key: [collection, JSON.parse(key)], text: lines.join("\n"), isBlob: BLOBS.includes(collection) };
    }),
  );
  await page.goto(`${host.address}outshape.schema.json`);
  await page.evaluate(async (records) => {
    const opening = indexedDB.open("outshape", 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore("records");
      for (const { key, text, isBlob } of records) store.put(isBlob ? new Blob([text]) : text, key);
    };
    await new Promise((opened) => opening.addEventListener("success", opened));
    opening.result.close();
  }, records);
  await page.goto(host.address);
  await expectStoredWork(page);
});

test("a recording opens with its calls and their verdicts", async ({ page, open }) => {
  await open([fixture("released/calls.jsonl")]);
  const calls = page.getByRole("list", { name: "Recorded calls" }).getByRole("listitem");
  await expect(calls).toHaveText([/Valid.*get_weather/, /Invalid.*get_forecast.*\/days\/1\/high/]);
  await calls.last().click();
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("Lisbon");
});

// The main journeys in a stock Firefox, or in WebKitGTK. Playwright drives only builds of its own of those.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { expect } from "@playwright/test";
import { By, Key } from "selenium-webdriver";
import { SHELTER, SHELTER_HAR } from "../fixtures/shelter.ts";
import { launch, type Outshape } from "../support/launch.ts";
import { storedText } from "../support/steps.ts";
import { startBrowser } from "./webdriver/start.ts";
import { stepsIn } from "./webdriver/steps.ts";

const driver = await startBrowser();
await driver.manage().window().setRect({ width: 1280, height: 800 });
const { see, click, type, control, paste, expectCopied } = stepsIn(driver);
const scratch = await mkdtemp(join(tmpdir(), "outshape-webdriver-"));
let outshape: Outshape;

const VERDICT = "[aria-label=Verdict]";
const REPLY_ROW = "[role=tree][aria-label=Reply] [role=treeitem]";
const PROOF = "[aria-label=Proof]";

/** Returns the folder of the stored work. */
async function open(...args: string[]): Promise<string> {
  const dataFolder = await mkdtemp(join(scratch, "data-"));
  outshape = await launch(dataFolder, args, { cwd: scratch });
  await driver.get(outshape.address);
  await driver.executeScript(`
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
      addEventListener(type, (event) => (window.faults ??= []).push(String(event.message ?? event.reason ?? event.blockedURI)));
    }`);
  return dataFolder;
}

const faults = () => driver.executeScript("return window.faults ?? []");

afterEach(async () => {
  const uncaught = await faults();
  await outshape.stop();
  assert.deepEqual(uncaught, []);
});

after(async () => {
  await driver.quit();
  await rm(scratch, { recursive: true, force: true });
});

test("a pasted description is browsed, searched and copied from", async () => {
  await open();
  await click("textarea", /^Paste a description/);
  await paste(await readFile(new URL("../fixtures/library.yaml", import.meta.url), "utf8"));
  await click("[role=option]", /listBooks/);
  await click("[role=treeitem]", /^books/);
  await control("k");
  await see("[role=combobox]", /^Search all sources/);
  await type("mislaid");
  await see("[role=option]", /state = mislaid/);
  await type(Key.ENTER);
  await see("[role=treeitem][aria-selected=true]", /^state/);

  await click("[aria-label=Field] button", /^Copy/);
  await click("[role=menuitem]", /^JSON Pointer/);
  await expectCopied(/^\/state$/);
  // This text comes from a worker, after the click has ended.
  await click("[aria-label=Field] button", /^Copy/);
  await click("[role=menuitem]", /^Standalone schema/);
  await expectCopied(/"mislaid"/);
});

for (const [demo, tool, value] of [
  [/^Swagger API demo/, /listBooks/, /"8\.50".*expected/],
  [/^MCP server demo/, /get_forecast/, /"23".*expected/],
  [/^MTP program demo/, /^list/, /null.*expected/],
]) {
  test(`the ${demo.source.slice(1)} shows a fault, which the history has after a reload`, async () => {
    const dataFolder = await open();
    await click("button", demo);
    await click("[role=option]", tool);
    await click("[aria-label=Playground] button", /^Run/);
    await see(VERDICT, /^Invalid/);
    await see(REPLY_ROW, value);

    await expect.poll(() => storedText(dataFolder), { timeout: 30_000 }).toContain('"invalid"');
    assert.deepEqual(await faults(), []);
    await driver.navigate().refresh();
    await click("[role=tab]", /^History/);
    await click("[role=list][aria-label=History] [role=listitem]");
    await see(REPLY_ROW, value);
    assert.equal((await driver.findElements(By.css("[role=list][aria-label=History] [role=listitem]"))).length, 1);
  });
}

test("a reply that is pasted into the editor is judged, and again as it is typed in", async () => {
  await writeFile(join(scratch, "api.yaml"), SHELTER);
  await open("api.yaml");
  await click("[role=option]", /getPet/);
  await click("button", /^Paste a reply/);
  await click(".monaco-editor .view-lines");
  await control("a");
  await paste('{"name": "Rex", "legs": 9007199254740993.5}');
  await see(REPLY_ROW, /9007199254740993\.5.*expected integer/);
  await type(Key.ARROW_LEFT, Key.BACK_SPACE, Key.BACK_SPACE);
  await see(VERDICT, /^Valid/);
});

test("a sweep gives a report, a review of the fit, and a call to run again", async () => {
  await open("demo:mcp");
  await click("button", /^Run all reads/);
  await click("dialog button", /^Call \d+ tools/);
  await see("[aria-label='Sweep result']", /^\d+ faults in \d+ tools/);
  await click("button", /^Export/);
  await click("[role=menuitem]", /^Copy as Markdown/);
  await expectCopied(/^# Weather demo.*Day\.sky/s);

  await click("button", /^Fit the schemas/);
  await see(PROOF, /Judged again with \d+ changes/);
  await click("dialog button", /^Copy as Zod/);
  await expectCopied(/z\.enum\(\[.*"fog"/s);

  await click("dialog button", /^Close/);
  await click("button", /^Open this call/);
  await click("[aria-label=Playground] button", /^Run/);
  await see(VERDICT, /^Invalid/);
});

test("a HAR file is fitted to, and the changes are written", async () => {
  await writeFile(join(scratch, "api.yaml"), SHELTER);
  await writeFile(join(scratch, "calls.har"), JSON.stringify(SHELTER_HAR));
  await open("api.yaml");
  await click("button", /^Add a source/);
  await see("dialog button", /^Choose files/);
  await driver.findElement(By.css("dialog [type=file]:not([webkitdirectory])")).sendKeys(join(scratch, "calls.har"));
  await see(PROOF, /Judged again with 3 changes, none is/);
  await click("dialog button", /^Write to api\.yaml/);
  await expect.poll(() => readFile(join(scratch, "api.yaml"), "utf8"), { timeout: 30_000 }).toContain("fostered");
});

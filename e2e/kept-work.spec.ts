// Work that comes back as it was: runs, saved calls and closed sources.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a project file names variables this way
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { serverFile } from "./fixtures/mcp/listen.ts";
import { PETS, test } from "./support/pet-server.ts";
import { button, option, paste, runTool, sourceTabs, verdict } from "./support/steps.ts";
import { expect } from "./support/test.ts";

const runs = (page: Page) => page.getByRole("list", { name: "History" }).getByRole("listitem");
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true });

test("a run comes back with its verdict and its request, after a close and after a restart", async ({
  page,
  open,
  pets,
}) => {
  const first = await open();
  const description = JSON.stringify({ ...PETS, servers: [{ url: pets.origin }] });
  await paste(page, description.replace('"name":{"type":"string"}', '"name":{"type":"string","maxLength":4}'));
  await option(page, "addPet").click();
  await tab(page, "Request").click();
  await page.getByLabel("API key").fill("s3cret-key");
  // The fault is in a value that is masked in the store.
  pets.name = "s3cret-key";
  await runTool(page, "addPet", /^Invalid/);
  await tab(page, "History").click();
  await expect(runs(page)).toHaveText([/Invalid/]);

  await button(page, "Close Pets").click();
  await button(page, "Reopen").click();
  await expect(option(page, "addPet")).toBeVisible();
  await button(page, "Resend").click();
  await expect(runs(page)).toHaveText([/Invalid/, /Invalid/]);

  await first.stop();
  await open();
  if ((await tab(page, "History").getAttribute("aria-selected")) !== "true") await tab(page, "History").click();
  await expect(option(page, "addPet")).toBeVisible();
  await runs(page).last().getByText("addPet").click();
  await expect(verdict(page)).toHaveText(/^Invalid: 1 fault/);
  await button(page, "Judge again").click();
  await expect(verdict(page)).toHaveText(/^Valid/);

  await runs(page).last().getByRole("button", { name: "Resend" }).click();
  await expect(page.getByText(/^Not sent.*the credentials for key/)).toBeVisible();
  await tab(page, "Request").click();
  await page.getByLabel("API key").fill("s3cret-key");
  await runs(page).last().getByRole("button", { name: "Resend" }).click();
  await expect.poll(() => pets.arrivals).toEqual(Array(3).fill(pets.arrivals[0]));
});

test("Save call shows what it changes, and Run all reports by cause", async ({ page, open, scratch, pets }) => {
  pets.name = 7;
  const call = {
    source: "pets",
    tool: "addPet",
    arguments: { body: { password: "${env:PASSWORD}" } },
    expectStatus: 200,
  };
  const source = { file: "pets.json", server: pets.origin, credentials: { key: { token: "${env:KEY}" } } };
  const project = {
    version: 1,
    sources: { pets: source },
    calls: [
      { name: "One", ...call },
      { name: "Two", ...call },
    ],
  };
  await scratch.write("outshape.json", project);
  await open([await scratch.write("pets.json", PETS)], { env: { KEY: "s3cret-key", PASSWORD: "s3cret-word" } });
  await tab(page, "Saved calls").click();
  await button(page, "Run all").click();
  await button(page, "Run these calls").click();
  await page.getByRole("radio", { name: "Report" }).click();
  await expect(page.getByRole("list", { name: "Causes" }).getByRole("listitem").first()).toContainText(
    /name.*2 times in addPet/,
  );

  await button(page, "Open “One”").click();
  await button(page, "Open its source").click();
  await tab(page, "Request").click();
  await button(page, "Add header").click();
  await page.getByLabel("Name of header 1").fill("X-Tenant");
  await page.getByLabel("Value of header 1", { exact: true }).fill("a");
  await button(page, "Save call").click();
  await expect(page.getByRole("dialog").getByLabel("Name")).toHaveValue("One");
  await expect(page.getByRole("region", { name: "What is written" })).toContainText(/\+ +"X-Tenant": "a"/);
  await button(page, "Replace").click();
  await expect(page.getByText("Replaced “One”")).toBeVisible();
  const calls = project.calls.with(0, { ...project.calls[0], headers: { "X-Tenant": "a" } });
  expect(JSON.parse(readFileSync(join(scratch.path, "outshape.json"), "utf8"))).toEqual({ ...project, calls });
});

test("two imported servers that differ only in a variable get a tab each", async ({ page, open, scratch }) => {
  const server = (DB) => ({ command: process.execPath, args: [serverFile("raw")], env: { DB } });
  await scratch.write(".mcp.json", { mcpServers: { live: server("a"), staging: server("b") } });
  await open([], {
    env: { HOME: scratch.path, USERPROFILE: scratch.path, XDG_CONFIG_HOME: scratch.path, APPDATA: scratch.path },
  });
  for (const name of ["live", "staging"]) {
    if (name === "staging") await button(page, "Add a source").click();
    await page.getByRole("button", { name: /import/i }).click();
    await button(page, `Start ${name}`).click();
    await expect(option(page, "good_count")).toBeVisible();
  }
  await expect(sourceTabs(page)).toHaveText(["live", "staging"]);
});

import { cpSync } from "node:fs";
import { serverFile } from "./fixtures/mcp/listen.ts";
import { PETS, test } from "./support/pet-server.ts";
import { button, option, runTool, storedText, verdict } from "./support/steps.ts";
import { expect, fixture } from "./support/test.ts";

test("a field is marked as secret or plain, and that outlasts a restart", async ({
  page,
  open,
  scratch,
  pets,
  dataFolder,
}) => {
  const dialog = page.getByRole("dialog", { name: "Secret fields" });
  const choice = (name: string, mark: string) =>
    dialog.getByRole("radiogroup", { name, exact: true }).getByRole("radio", { name: mark });
  const password = page.getByLabel("password", { exact: true });
  pets.name = "Rex-of-the-yard";
  const first = await open([await scratch.write("pets.json", { ...PETS, servers: [{ url: pets.origin }] })]);
  await option(page, "addPet").click();
  await password.fill("only-a-drill");
  await page.getByRole("tab", { name: "Request" }).click();
  await button(page, "Add header").click();
  await page.keyboard.type("X-Tenant");
  await page.getByLabel("Value of header 1").fill("acme-of-the-north");
  await button(page, "Run").click();
  await expect(verdict(page)).toHaveText(/^Valid/);
  await expect.poll(() => storedText(dataFolder)).toContain("Rex-of-the-yard");
  expect(await storedText(dataFolder)).not.toContain("only-a-drill");

  await button(page, "Secret fields").click();
  await expect(dialog.getByRole("listitem").filter({ hasText: "password" })).toContainText("masked");
  await choice("name", "Secret").check();
  await choice("X-Tenant", "Secret").check();
  await choice("password", "Plain").check();
  await expect.poll(() => storedText(dataFolder)).not.toMatch(/Rex-of-the-yard|acme-of-the-north/);
  await expect.poll(() => storedText(dataFolder)).toContain("only-a-drill");
  await button(page, "Close").click();
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("Rex-of-the-yard");

  await first.stop();
  await open();
  await option(page, "addPet").click();
  await expect(password).toHaveValue("only-a-drill");
  await button(page, "Run").click();
  await expect(verdict(page)).toHaveText(/^Valid/);
  await expect.poll(async () => (await storedText(dataFolder)).match(/"outcome"/g)?.length).toBeGreaterThan(1);
  expect(await storedText(dataFolder)).not.toContain("Rex-of-the-yard");
});

test("what release 0.1.0 stored in clear is masked, and the rest stays", async ({ page, open, dataFolder }) => {
  const inClear = async () => (await storedText(dataFolder)).match(/typed-Zq81|issued-Lm55/g)?.length ?? 0;
  cpSync(fixture("released/data"), dataFolder, { recursive: true });
  expect(await inClear()).toBe(4);
  await open();
  await expect.poll(inClear).toBe(0);
  await page.getByRole("tab", { name: "History" }).click();
  await page.getByRole("list", { name: "History" }).getByText("logIn").click();
  await expect(verdict(page)).toHaveText(/^Valid/);
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText(/member-one.*\*{8}.*3600/);
});

test("an imported password input is neither shown nor stored", async ({ page, open, scratch, dataFolder }) => {
  const inputs = [{ id: "word", description: "The word", password: true }];
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a config names its inputs this way
  const raw = { command: process.execPath, args: [serverFile("raw"), "--starts", "${input:word}"], cwd: scratch.path };
  await scratch.write(".vscode/mcp.json", { inputs, servers: { raw } });
  const { path } = scratch;
  await open([], { env: { HOME: path, USERPROFILE: path, XDG_CONFIG_HOME: path, APPDATA: path } });
  await page.getByRole("button", { name: /import/i }).click();
  await page.getByLabel("The word").fill("sesame");
  await button(page, "Start raw").click();
  await expect(option(page, "good_count")).toBeVisible();
  await expect(page.getByRole("main")).toContainText(/--starts '?\*{8}/);
  await expect(page.locator("body")).not.toContainText("sesame");
  await runTool(page, "good_count", /^Valid/);
  await button(page, "Save call").click();
  await expect(page.getByRole("region", { name: "What is written" })).toContainText(/"--starts",\W+env:/);
  await expect.poll(() => storedText(dataFolder)).toContain('"outcome"');
  expect(await storedText(dataFolder)).not.toContain("sesame");
});

test("Change schema adds no URL that holds a key to a list of values", async ({ page, open, scratch, pets }) => {
  const listed = '"name":{"enum":["Tom"]},"echo":{"properties":{"url":{"enum":["/pets"]}}}';
  const description = JSON.stringify({ ...PETS, servers: [{ url: pets.origin }] });
  await open([await scratch.write("pets.json", description.replace('"name":{"type":"string"}', listed))]);
  await option(page, "addPet").click();
  await page.getByRole("tab", { name: "Request" }).click();
  await page.getByLabel("API key").fill("s3cret-key");
  await runTool(page, "addPet", /^Invalid: 2 faults/);
  await button(page, "Change schema").click();
  await expect(page.getByRole("dialog")).toContainText('Allow "Rex"');
  await page.getByRole("dialog").getByText("1 fault left").click();
  await expect(page.getByRole("dialog")).toContainText("/pets?key=********");
  await expect(page.getByRole("dialog")).not.toContainText("s3cret");
});

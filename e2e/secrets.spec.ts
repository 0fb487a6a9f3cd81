import { cpSync } from "node:fs";
import { PETS, test } from "./support/pet-server.ts";
import { button, option, storedText, verdict } from "./support/steps.ts";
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

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { shellWords } from "../app/core/call/shell.ts";
import { PETS, test } from "./support/pet-server.ts";
import { expect, fixture } from "./support/test.ts";

const verdictOf = (page: Page) => page.getByRole("status", { name: "Verdict" });
const runButton = (page: Page) => page.getByRole("button", { name: "Run", exact: true });
const showTab = (page: Page, name: string) =>
  page.getByRole("region", { name: "Playground" }).getByRole("tab", { name }).click();

function storedText(folder: string): string {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join("\n");
}

test("an HTTP call takes its server, credentials and headers, and keeps no secret", async ({
  page,
  context,
  open,
  scratch,
  pets,
  dataFolder,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const { address } = await open([await scratch.write("pets.json", PETS)]);
  await page.getByRole("option", { name: "addPet" }).click();
  await expect(runButton(page)).toBeDisabled();
  await page.getByLabel("password", { exact: true }).fill("hunter2");

  await showTab(page, "Request");
  await page.getByLabel("Server URL").fill(pets.origin);
  await page.getByLabel("API key").fill("s3cret key/1");
  await page.getByRole("button", { name: "Add header" }).click();
  await page.keyboard.type("X-Tenant");
  await page.getByLabel("Value of header 1").fill("acme");
  await expect(page.getByRole("region", { name: "As curl" })).toContainText("X-Tenant: acme");
  await runButton(page).click();
  await expect(verdictOf(page)).toContainText("Valid");
  expect(pets.arrivals).toMatchObject([
    { url: "/pets?key=s3cret%20key%2F1", headers: { "x-tenant": "acme" }, body: '{"password":"hunter2"}' },
  ]);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);

  await page.getByRole("button", { name: "Copy as curl" }).click();
  const curl = await page.evaluate(() => navigator.clipboard.readText());
  expect(curl).toContain("/pets?key=********");
  expect(curl).toContain('{"password":"********"}');

  await test.step("the echo is stored masked", async () => {
    await expect.poll(() => storedText(dataFolder)).toContain('"url":"/pets?key=********"');
    expect(storedText(dataFolder)).not.toContain("s3cret");
  });

  await test.step("another origin starts empty", async () => {
    await page.getByLabel("Server URL").fill(pets.origin.replace("127.0.0.1", "localhost"));
    await expect(page.getByLabel("API key")).toHaveValue("");
    await page.getByLabel("Server URL").fill(pets.origin);
    await expect(page.getByLabel("API key")).toHaveValue("s3cret key/1");
  });

  await test.step("a second tab gets no secret, and its change reaches the first", async () => {
    const second = await context.newPage();
    await second.goto(address);
    await second.getByRole("option", { name: "addPet" }).click();
    await showTab(second, "Request");
    await expect(second.getByLabel("API key")).toHaveValue("");
    await second.getByLabel("Value of header 1").fill("apex");
    await expect(page.getByLabel("Value of header 1")).toHaveValue("apex");
    await expect(page.getByLabel("API key")).toHaveValue("s3cret key/1");
    await second.close();
  });

  await test.step("a reload keeps all but the secret", async () => {
    await expect.poll(() => storedText(dataFolder)).toContain(`"server":"${pets.origin}"`);
    await page.reload();
    await showTab(page, "Request");
    await expect(page.getByLabel("Value of header 1")).toHaveValue("apex");
    await expect(page.getByLabel("API key")).toHaveValue("");
    expect(pets.arrivals).toHaveLength(1);
  });
});

test("the headers that fetched a description go with calls to its origin, and to no other", async ({
  page,
  open,
  pets,
}) => {
  await open([`${pets.origin}/pets.json`, "--header", "X-Tenant: acme"]);
  await page.getByRole("option", { name: "addPet" }).click();
  await showTab(page, "Request");
  const curl = page.getByRole("region", { name: "As curl" });
  await expect(curl).toContainText("X-Tenant: acme");
  await page.getByLabel("Server URL").fill("https://pets.test");
  await expect(curl).toContainText("https://pets.test/pets");
  await expect(curl).not.toContainText("X-Tenant");
});

test("a chosen file is sent as a part", async ({ page, open, scratch, pets }) => {
  await open([await scratch.write("pets.json", { ...PETS, servers: [{ url: pets.origin }] })]);
  await page.getByRole("option", { name: "addPet" }).click();
  await showTab(page, "Request");
  await page.getByLabel("Body type").selectOption("multipart/form-data");
  await showTab(page, "Form");
  const playground = page.getByRole("region", { name: "Playground" });
  await expect(playground).toContainText("photo");
  await playground
    .getByRole("group", { name: "body" })
    .locator("input[type=file]")
    .setInputFiles(await scratch.write("rex.txt", "woof"));
  await expect(playground).toContainText("rex.txt");
  await runButton(page).click();
  await expect(verdictOf(page)).toContainText("Valid");
  expect(pets.arrivals[0]?.body).toMatch(/name="photo"; filename="rex.txt"\r\nContent-Type: text\/plain.*\r\n\r\nwoof/);
});

test("a saved MTP description runs once its program is named, with an edited argv and a token", async ({
  page,
  open,
  scratch,
  dataFolder,
}) => {
  const program = [process.execPath, fixture("echo-mtp.mjs")] as const;
  await open([
    await scratch.write("echo.json", execFileSync(program[0], [program[1], "--mtp-describe"], { encoding: "utf8" })),
  ]);
  await page.getByRole("option", { name: "say" }).click();
  await expect(runButton(page)).toBeDisabled();
  await page.getByLabel("word", { exact: true }).fill("-hi there");

  await showTab(page, "Request");
  await page.getByRole("textbox", { name: "Program" }).fill(shellWords([...program]));
  const argv = page.getByRole("textbox", { name: "Argv" });
  await expect(argv).toHaveValue("say -- '-hi there'");
  await argv.fill("say --at 1 'two words'");
  await page.getByLabel("Token", { exact: true }).and(page.locator("input")).fill("t0ken-t0ken");
  await page.getByRole("button", { name: "Add variable" }).click();
  await page.keyboard.type("MODE");
  await page.getByLabel("Value of variable 1").fill("rehearsal");
  await page.getByRole("button", { name: "Mark MODE as no secret" }).click();
  await runButton(page).click();
  await expect(verdictOf(page)).toContainText("Valid");
  await expect
    .poll(() => storedText(dataFolder))
    .toContain('{"argv":["say","--at","1","two words"],"stdin":"","token":"********","mode":"rehearsal"');
  expect(storedText(dataFolder)).not.toContain("t0ken");

  await page.getByRole("button", { name: "Follow the arguments" }).click();
  await expect(argv).toHaveValue("say -- '-hi there'");
});

// Whatever is typed or pasted opens, and moving about has no dead end.
import { appendFile, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { listen, shutDown } from "../server/proxy/listen.ts";
import { button, option, paste, sourceTabs, typeTarget } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const api = (title: string, operationId: string) => ({
  openapi: "3.1.0",
  info: { title, version: "1" },
  paths: { "/pets": { get: { operationId, responses: {} } } },
});

test("paths, folders and demos open as typed or pasted, in tabs that differ", async ({ page, open, scratch }) => {
  const old = await scratch.write("my specs/v1/api.json", api("Pets", "oldPets"));
  await scratch.write("my specs/v2/api.json", api("Pets", "newPets"));
  await scratch.write("my specs/v1/deep/notes", api("Notes", "listNotes"));
  const add = () => button(page, "Add a source").click();
  await open();
  await paste(page, pathToFileURL(old).href);
  await option(page, "oldPets").click();

  await add();
  await typeTarget(page, "my specs");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /v2.api\.json/ }).click();
  await expect(page.getByRole("region", { name: "Overview" })).toContainText(/my specs.v2.api\.json/);
  await option(page, "newPets").click();
  await expect(sourceTabs(page)).toHaveText(["Pets (v1)", "Pets (v2)"]);

  await button(page, "Close Pets (v2)").click();
  await expect(option(page, "oldPets")).toHaveAttribute("aria-selected", "true");
  await button(page, "Back").click();
  await expect(page.getByRole("region", { name: "Overview" })).toContainText(/v1.api\.json/);

  await add();
  await paste(page, "npx -y \\\n  a-server");
  await expect(page.getByRole("textbox", { name: /^URL/ })).toHaveValue("npx -y a-server");
  await expect(button(page, "Start")).toBeEnabled();
  await typeTarget(page, "my specs/v1/deep/notes");
  await page.keyboard.press("Enter");
  await expect(option(page, "listNotes")).toBeVisible();

  await add();
  await paste(page, "demo:api");
  await expect(option(page, "listBooks")).toBeVisible();
  await expect(sourceTabs(page)).toHaveCount(3);

  await page.setViewportSize({ width: 560, height: 720 });
  await button(page, "All sources").click();
  await page.getByRole("menuitemcheckbox", { name: "Notes" }).click();
  await expect(option(page, "listNotes")).toBeVisible();
});

test("a bookmark works beside an open tab, and a link from another site does not", async ({ page, context, open }) => {
  const { token } = await open([fixture("sources/library.yaml")]);
  await option(page, "listLoans").click();
  await expect(page).toHaveURL(/listLoans/);
  const bookmark = page.url();
  expect(bookmark).not.toContain(token);

  const second = await context.newPage();
  await second.goto(bookmark);
  await expect(option(second, "listLoans")).toHaveAttribute("aria-selected", "true");
  await expect(second.getByRole("alert")).toHaveCount(0);

  const site = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(`<a href="${bookmark}">Outshape</a>`),
  );
  const linked = await context.newPage();
  await linked.goto(await listen(site, 0));
  await linked.getByRole("link").click();
  await expect(linked.getByRole("alert").first()).toContainText("no valid token");
  await shutDown(site);

  await Promise.all([page.close(), second.close()]);
  const alone = await context.newPage();
  await alone.goto(bookmark);
  await expect(alone.getByRole("alert").first()).toContainText("no valid token");
});

test("a recording shows its calls while it keeps growing", async ({ page, open, scratch }) => {
  const [header, ...lines] = (await readFile(fixture("released/calls.jsonl"), "utf8")).split(/(?<=\n)/);
  const path = await scratch.write("calls.jsonl", header);
  await open([path]);
  await expect(sourceTabs(page)).toHaveCount(1);
  let writing = Promise.resolve();
  const timer = setInterval(() => {
    writing = writing.then(() => appendFile(path, lines.shift() ?? "\n"));
  }, 30);
  const calls = page.getByRole("list", { name: "Recorded calls" }).getByRole("listitem");
  await expect(calls)
    .toHaveCount(2)
    .finally(() => clearInterval(timer));
  await writing;
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./support/audit.ts";
import { button, option, runTool, sourceTabs, typeTarget, verdict } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const SWAGGER = readFileSync(fixture("library/swagger.json"), "utf8");
const command = [process.execPath, fixture("library/server.mjs")];

test("a broken mapping says why, and is mended in place", async ({ page, open, scratch }) => {
  const tools = { library_list_books: ["v1ListBooksResponse"], library_browse_around: ["v1Shelf"] };
  const project = {
    version: 1,
    sources: { server: { command }, api: { file: "moved.json" } },
    calls: [],
    mappings: [{ source: "server", schemas: "api", tools }],
  };
  const mapping = page.getByRole("region", { name: "Mapping" });
  const saved = () => JSON.parse(readFileSync(join(scratch.path, "outshape.json"), "utf8")).mappings;
  const rewrite = async (text: string) => {
    await scratch.write("outshape.json", text);
    await page.evaluate(() => dispatchEvent(new Event("focus")));
  };
  await open(["--", ...command]);
  await option(page, "library_list_books").click();
  await expect(mapping).toContainText(/outshape.json, which does not exist/);
  await rewrite('{ "version": 1,, }');
  await expect(mapping).toContainText(/cannot be read.*Line 1/);
  await rewrite(JSON.stringify(project));
  await expect(mapping).toContainText(/v1ListBooksResponse is in “api”, which is not open/);

  await button(page, "Add a source").click();
  await typeTarget(page, await scratch.write("api.json", SWAGGER));
  await page.keyboard.press("Enter");
  await expect(sourceTabs(page)).toHaveCount(2);
  await sourceTabs(page).first().getByRole("button").first().click();
  await runTool(page, "library_list_books", /Unchecked/);
  await audit(page, "mapping whose description has moved");
  await mapping.getByRole("button", { name: /^Use / }).click();
  await expect(verdict(page)).toContainText("Invalid");
  await expect.poll(saved).toMatchObject([{ tools }]);

  await scratch.write("api.json", SWAGGER.replaceAll("v1ListBooksResponse", "v2ListBooksResponse"));
  await expect(mapping).toContainText("no longer has v1ListBooksResponse");
  await expect(mapping.getByRole("img", { name: "Confirmed" })).toBeHidden();
  await audit(page, "mapping whose schema was renamed");
  await button(page, "All tools…").click();
  const [shelf] = await Promise.all([page.waitForEvent("download"), button(page, "Download schemas").click()]);
  expect(shelf.suggestedFilename()).toBe("library_browse_around.json");
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await button(page, "Change…").click();
  await page.getByRole("checkbox", { name: "v2ListBooksResponse" }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Confirm" }).click();
  await expect(mapping.getByRole("img", { name: "Confirmed" })).toBeVisible();
  expect(saved()[0].tools.library_list_books).toEqual(["v2ListBooksResponse"]);

  await page.getByRole("tab", { name: "Types" }).click();
  const types = page.getByRole("tabpanel", { name: "Types" });
  await expect(types).toContainText("LibraryListBooksOutput = { results: V1Book[];");
  await page.getByLabel("Side").selectOption("input");
  await expect(types).toContainText("LibraryListBooksInput");
  const [module] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download types and handler helpers for all tools").click(),
  ]);
  expect(readFileSync(await module.path(), "utf8")).toMatch(/library_list_books: {\s+input: \w+;\s+output: /);

  const elsewhere = { server: { command: [...command, "--other"] }, api: { file: "api.json" } };
  const shelves = { source: "server", schemas: "api", tools: { library_list_books: ["v1Shelf"] } };
  await rewrite(JSON.stringify({ ...project, sources: elsewhere, mappings: [shelves] }));
  await page.getByRole("tab", { name: "Output" }).click();
  await button(page, "Use them here").click();
  await expect(mapping).toContainText(/Replies are held to.*v1Shelf/);
});

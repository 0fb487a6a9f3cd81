import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { audit } from "./support/audit.ts";
import { addSource, button, option, runTool, sourceTabs, verdict } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const SWAGGER = fixture("library/swagger.json");
const SERVER = ["--", process.execPath, fixture("library/server.mjs")];

async function downloaded(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  const bytes = readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

const choose = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).click();
const panel = (page: Page, name: string) => page.getByRole("tabpanel", { name });

test("tools borrow schemas by name and by fit, are held to them, and keep them", async ({ page, open, scratch }) => {
  await open(SERVER);
  await expect(option(page, "library_list_books")).toBeVisible();
  await addSource(page, SWAGGER);
  await sourceTabs(page).first().getByRole("button").first().click();
  const mapping = page.getByRole("region", { name: "Mapping" });

  await runTool(page, "library_list_books", /Unchecked/);
  await expect(mapping).toContainText(/v1ListBooksResponse.*same name.*0 of 1 reply valid/);
  await audit(page, "suggestion");
  await mapping.getByRole("button", { name: "Confirm" }).click();
  // The server's JSON is only in its text block.
  await expect(verdict(page)).toContainText("Invalid");
  await expect(page.getByRole("treeitem", { name: /^JSON in the text block/ })).toBeVisible();
  await expect(page.getByRole("treeitem", { name: /^results/ }).first()).toBeVisible();
  await expect(option(page, "library_list_books").getByTitle("Last verdict: Invalid")).toBeVisible();
  await audit(page, "mapped tool");

  await option(page, "library_browse_around").click();
  await expect(mapping).toContainText("No name is close");
  await button(page, "Run").click();
  await expect(mapping).toContainText(/v1Shelf.*100% fit.*1 of 1 reply valid/);
  await mapping.getByRole("button", { name: "Confirm" }).click();
  await expect(verdict(page)).toContainText("Valid");
  const shelf = await downloaded(page, button(page, "Download the output schema"));
  expect(shelf.name).toBe("library_browse_around.json");
  expect(JSON.parse(shelf.text)).toMatchObject({ type: "object", properties: { shelves: { items: { $ref: "#" } } } });

  await option(page, "library_get_book").click();
  await button(page, "Choose…").click();
  await page.getByLabel("Find a schema or route").fill("GetBook");
  await page.getByRole("checkbox", { name: "v1GetBookByIdResponse" }).check();
  await page.getByRole("checkbox", { name: "v1GetBookByTitleResponse" }).check();
  await audit(page, "choice of schemas");
  await page.getByRole("dialog").getByRole("button", { name: "Confirm" }).click();

  await button(page, "All tools…").click();
  await expect(page.getByRole("dialog")).toContainText("3 of 3 tools mapped");
  await audit(page, "all tools");
  const files = unzipSync((await downloaded(page, button(page, "Download schemas"))).bytes);
  expect(Object.keys(files)).toEqual([
    "library_browse_around.json",
    "library_get_book.json",
    "library_list_books.json",
  ]);
  const book = JSON.parse(strFromU8(files["library_get_book.json"] as Uint8Array));
  expect([book.anyOf, book.required]).toEqual([undefined, ["book"]]);

  const kept = () => JSON.parse(readFileSync(join(scratch.path, "outshape.json"), "utf8")).mappings[0].tools;
  expect(kept()).toEqual({
    library_list_books: ["v1ListBooksResponse"],
    library_browse_around: ["v1Shelf"],
    library_get_book: ["v1GetBookByIdResponse", "v1GetBookByTitleResponse"],
  });

  await page.reload();
  await runTool(page, "library_list_books", /Invalid/);
  await button(page, "Remove the mapping").click();
  await expect(verdict(page)).not.toContainText("Invalid");
  expect(Object.keys(kept())).not.toContain("library_list_books");
});

test("a schema is shown as TypeScript and as Zod, to copy and download", async ({ page, open, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open([SWAGGER]);
  await option(page, "getBook").click();
  await page.getByRole("tab", { name: "Types" }).click();
  await expect(panel(page, "Types")).toContainText("book: V1Book;");
  await audit(page, "TypeScript");
  await button(page, "Copy TypeScript").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toContain("subtitle?: string | null;");

  await page.getByLabel("Side").selectOption("input");
  await expect(panel(page, "Types")).toContainText("GetBookInput = { id: number;");
  const module = await downloaded(page, button(page, "Download types and handler helpers for all tools"));
  expect(module.text).toContain("export function defineTool");

  await option(page, "v1Shelf").click();
  await page.getByRole("tab", { name: "Types" }).click();
  await choose(page, "Zod");
  await expect(panel(page, "Types")).toContainText("z.lazy(() => V1Shelf)");
  await audit(page, "Zod");
  const zod = await downloaded(page, button(page, "Download Zod"));
  expect([zod.name, zod.text]).toEqual(["v1Shelf.zod.ts", expect.stringContaining("z.string().nullable().optional()")]);
});

test("a long chain of definitions has types in the page", async ({ page, open, scratch }) => {
  const lengths = [60, 250];
  const tools = lengths.map((length) => {
    const next = (index: number) => ({ type: "array", items: { $ref: `#/$defs/S${(index + 1) % length}` } });
    const link = (index: number) => ({ properties: { next: { anyOf: [{ type: "null" }, next(index)] } } });
    const $defs = Object.fromEntries(Array.from({ length }, (_, index) => [`S${index}`, link(index)]));
    return { name: `chain${length}`, inputSchema: { type: "object" }, outputSchema: { ...link(0), $defs } };
  });
  await open([await scratch.write("tools.json", { tools })]);
  for (const length of lengths) {
    await option(page, `chain${length}`).click();
    await page.getByRole("tab", { name: "Types" }).click();
    await expect(panel(page, "Types")).toContainText(`export type Chain${length}Output`);
  }
});

test("a schema is inferred from a tool's runs, and follows each new one", async ({ page, open }) => {
  await open(SERVER);
  await option(page, "library_list_books").click();
  await page.getByRole("tab", { name: "Infer" }).click();
  await expect(panel(page, "Infer")).toContainText("No replies to learn from");
  for (const count of ["1 sample.", "2 samples."]) {
    await button(page, "Run").click();
    await expect(panel(page, "Infer")).toContainText(`Inferred from ${count}`);
  }
  await audit(page, "inferred schema");
  const { text } = await downloaded(page, button(page, "Download JSON Schema"));
  expect(JSON.parse(text).properties.results.items).toMatchObject({
    properties: { id: { type: ["string", "integer"] } },
    required: ["id", "title"],
  });
  await choose(page, "TypeScript");
  await expect(panel(page, "Infer")).toContainText("id: string | number;");
});

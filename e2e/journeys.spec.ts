// From an empty page to a verdict, once for each kind of source.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { shellWords } from "../app/core/call/shell.ts";
import { startHttpServer } from "./fixtures/sources/http-server.ts";
import { button, option, paste, runTool, typeTarget, verdict } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

test("a pasted Swagger file opens, and a named schema expands", async ({ page, open }) => {
  await open();
  await paste(page, await readFile(fixture("sources/library.yaml"), "utf8"));
  await page.getByRole("searchbox", { name: "Filter" }).fill("v1ListLoans");
  await option(page, "v1ListLoansResponse").click();
  for (const name of ["results", "context"]) {
    const row = page.getByRole("treeitem", { name: new RegExp(`^${name}`) });
    await row.click();
    await page.keyboard.press("ArrowRight");
    await expect(row).toHaveAttribute("aria-expanded", "true");
  }
  await expect(page.getByRole("treeitem", { name: /^branch/ })).toContainText("string");
});

test("the real filesystem server starts from the page, and lists a folder", async ({ page, open, scratch }) => {
  await scratch.write("notes/hello.txt", "hello");
  const folder = `${scratch.path}/notes`;
  await open();
  const server = inProject("node_modules/@modelcontextprotocol/server-filesystem/dist/index.js");
  await typeTarget(page, shellWords([process.execPath, server, folder]));
  await button(page, "Start").click();
  const tools = page.getByRole("listbox").getByRole("option");
  await expect(tools).toHaveCount(14);
  await expect(tools.filter({ hasText: /no schema/i })).toHaveCount(0);

  await option(page, "list_directory").click();
  await expect(page.getByRole("treeitem", { name: /^content/ })).toContainText("string");
  await page.getByRole("textbox", { name: /^path/ }).fill(folder);
  await button(page, "Run").click();
  await expect(verdict(page)).toHaveText(/^valid/i);
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("hello.txt");
});

test("an MCP endpoint connects by its URL", async ({ page, open }) => {
  const server = await startHttpServer();
  await open();
  await typeTarget(page, server.url);
  await button(page, "Connect").click();
  await runTool(page, "count", /^valid/i);
  await server.close();
});

test("an MTP program starts from the page", async ({ page, open }) => {
  await open();
  await typeTarget(page, shellWords([process.execPath, inProject("dist/server/demo-mtp.js")]));
  await page.getByRole("radio", { name: "MTP program" }).check();
  await button(page, "Start").click();
  await runTool(page, "show", /^valid/i);
});

for (const [demo, faulty, value, right] of [
  ["Swagger API", "listBooks", '"8.50"', "getBook"],
  ["MCP server", "get_forecast", '"23"', "get_weather"],
  ["MTP program", "list", "null", "show"],
]) {
  test(`the ${demo} demo reaches a marked fault in three clicks`, async ({ page, open }) => {
    await open();
    await page.getByRole("button", { name: `${demo} demo` }).click();
    await runTool(page, faulty, /^invalid/i);
    const row = page.getByRole("tree", { name: "Reply" }).getByRole("treeitem").filter({ hasText: value }).first();
    await expect(row).toBeInViewport();
    await expect(row).toContainText(/expected/i);
    await runTool(page, right, /^valid/i);
  });
}

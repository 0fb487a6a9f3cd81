// Servers that send too much, or text that tries to be more than text.
import type { Page } from "@playwright/test";
import { serverFile } from "./fixtures/mcp/listen.ts";
import { button, option, runTool, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const RAW = ["--", process.execPath, serverFile("raw"), "--tools"];
const playground = (page: Page) => page.getByRole("region", { name: "Playground" });

/** A tool whose form is filled in with these values. */
function tool(name: string, values: Record<string, string | number> = {}) {
  const fields = Object.entries(values).map(([key, value]) => [key, { type: typeof value, default: value }]);
  const inputSchema = { type: "object", properties: Object.fromEntries(fields), required: Object.keys(values) };
  return { name, inputSchema };
}

test("a reply of 100 MB arrives, an endless one ends in a message, and a restart recovers", async ({
  page,
  open,
  scratch,
}) => {
  const tools = [tool("large", { size: 100_000_000 }), tool("endless"), tool("echo")];
  await open([...RAW, await scratch.write("tools.json", tools)]);
  await runTool(page, "large", /Unchecked/);
  await expect(playground(page)).toContainText(/(95\.4|100) MB/);
  await runTool(page, "endless", /Failed/);
  await expect(playground(page)).toContainText("more than 256 MB without ending its message");
  await page.getByRole("region", { name: "Connection" }).getByRole("button", { name: "Restart" }).click();
  await expect(page.getByRole("region", { name: "Connection" })).toContainText("Connected");
  await runTool(page, "echo", /Unchecked/);
});

test("floods are named, and the page goes on working under them", async ({ page, open, scratch }) => {
  const tools = [
    tool("flood", { stream: "stderr" }),
    tool("chatter", { method: "notifications/progress" }),
    tool("echo"),
  ];
  await open([...RAW, await scratch.write("tools.json", tools)]);
  await page.getByRole("tab", { name: "Traffic" }).click();
  const faults = page.getByRole("region", { name: "Faults of the connection" });
  await runTool(page, "flood", /Unchecked/);
  await expect(faults).toContainText("floods stderr");
  await option(page, "chatter").click();
  await button(page, "Run").click();
  await expect(faults).toContainText("progress or log messages a second");
  await page.getByRole("button", { name: /^Cancel/ }).click();
  await expect(verdict(page)).toHaveText(/Failed/);
  await runTool(page, "echo", /Unchecked/);
});

test("markup in a name, a log, a question and stderr stays text", async ({ page, open, scratch }) => {
  const markup = '<img src="x" class="planted">';
  await open([
    ...RAW,
    await scratch.write("tools.json", [tool(markup), tool("shout", { text: `\u001b[31m${markup}` })]),
  ]);
  await page.getByRole("tab", { name: "Traffic" }).click();
  await runTool(page, markup, /Unchecked/);
  await option(page, "shout").click();
  await button(page, "Run").click();
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator(".planted")).toHaveCount(0);
  await button(page, "Decline").click();
  await expect(playground(page)).toContainText(markup);

  await page.getByRole("radio", { name: "Logs" }).check();
  const rows = page.getByRole("list", { name: "Traffic", exact: true }).getByRole("listitem");
  for (const channel of ["stderr", "stdout"]) await expect(rows.filter({ hasText: channel + markup })).toBeVisible();
  await expect(page.locator(".planted")).toHaveCount(0);
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of client configs
// A live server while its author edits, breaks and restarts it.
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { listen, serverFile } from "./fixtures/mcp/listen.ts";
import { button, option, runTool, typeTarget, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const connection = (page: Page) => page.getByRole("region", { name: "Connection" });
const playground = (page: Page) => page.getByRole("region", { name: "Playground" });
const restart = (page: Page) => connection(page).getByRole("button", { name: "Restart" }).click();

/** A server on the official SDK, as its author has it at one moment. */
const serverCode = (countType: string, promptFields: string) => `
import { McpServer } from "${import.meta.resolve("@modelcontextprotocol/sdk/server/mcp.js")}";
import { StdioServerTransport } from "${import.meta.resolve("@modelcontextprotocol/sdk/server/stdio.js")}";
import { z } from "${import.meta.resolve("zod")}";
const server = new McpServer({ name: "draft", version: "1" });
const said = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
server.registerTool("count", { outputSchema: { count: z.${countType}() } }, () => ({ ...said({ count: 3 }), structuredContent: { count: 3 } }));
server.registerTool("roots", {}, async () => said(await server.server.listRoots()));
server.registerTool("ask", {}, async () => said(await server.server.elicitInput({ message: "Choose", requestedSchema: { type: "object", properties: {
  name: { type: "string" }, age: { type: "integer", default: 30 }, hero: { type: "string", oneOf: [{ const: "hero-1", title: "Superman" }, { const: "hero-2" }] },
} } })));
server.registerPrompt("review", { argsSchema: { ${promptFields} } }, (values) => ({ messages: [{ role: "user", content: said(values).content[0] }] }));
await server.connect(new StdioServerTransport());
`;

test("a restart shows the server's own error, ages its replies, and keeps what was typed", async ({
  page,
  open,
  scratch,
}) => {
  await open(["--", process.execPath, await scratch.write("server.mjs", serverCode("number", "code: z.string()"))]);
  await runTool(page, "count", /Valid/);
  await expect(option(page, "count")).toHaveAccessibleDescription(/valid/i);
  await page.getByRole("tab", { name: "Resources and prompts" }).click();
  await page.getByRole("list", { name: "Resources and prompts" }).getByText("review").click();
  await page.getByLabel("code (required)").fill("one\ntwo");

  await scratch.write("server.mjs", "\noops(;");
  await restart(page);
  await expect(page.getByText(/Its last error, at server.mjs:2: SyntaxError/).first()).toBeInViewport();
  await expect(page.getByText("server/discover")).toHaveCount(0);

  await scratch.write("server.mjs", serverCode("string", "code: z.string(), tone: z.string()"));
  await restart(page);
  await expect(option(page, "count")).toContainText("changed");
  await expect(verdict(page)).toHaveText(/Invalid/);
  await expect(playground(page)).toContainText(/From the server before it was restarted: .*Valid at the time/);
  await expect(option(page, "count")).not.toHaveAccessibleDescription(/valid/i);
  await page.getByLabel("tone (required)").fill("kind");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "review" })).toContainText(/"code": ?"one\\ntwo",\s*"tone": ?"kind"/);
});

test("a server gets the roots that were typed, and just the answer that the form shows", async ({
  page,
  open,
  scratch,
}) => {
  await scratch.write("server.mjs", serverCode("number", ""));
  await open();
  await typeTarget(page, `"${process.execPath}" server.mjs`);
  await button(page, "Options").click();
  await page.getByLabel("MCP roots").fill("notes");
  await button(page, "Start").click();
  await runTool(page, "roots", /Unchecked/);
  await expect(playground(page)).toContainText(`${pathToFileURL(scratch.path).href}/notes`);

  await option(page, "ask").click();
  await button(page, "Run").click();
  const dialog = page.getByRole("dialog", { name: "draft asks" });
  await dialog.getByRole("button", { name: "Unset" }).click();
  await dialog.getByRole("combobox", { name: "hero" }).selectOption({ label: "Superman (hero-1)" });
  await dialog.getByRole("textbox", { name: "name" }).fill("Robin");
  await page.keyboard.press("Enter");
  await expect(playground(page)).toContainText(/"content": ?\{\s*"hero": ?"hero-1",\s*"name": ?"Robin"\s*\}/);
});

test("the status follows a sign-out, and a stateless server that is killed", async ({ page, open }) => {
  const { url, child } = await listen([serverFile("raw"), "--transport", "json", "--auth", "open"]);
  try {
    await open([url]);
    const link = page.getByRole("dialog", { name: "Sign in" }).getByRole("link");
    await page.request.get((await link.getAttribute("href")) ?? "");
    await expect(connection(page)).toContainText("Connected");
    await button(page, "Sign out").click();
    await expect(connection(page)).toContainText("Signed out");
  } finally {
    child.kill();
  }
  await expect(connection(page)).toContainText("Not reachable");
  await button(page, "Show 1 fault of the connection").click();
  await expect(page.getByRole("region", { name: "Faults of the connection" })).toContainText("was refused");
});

test("a chosen config is asked for its folder, and offers an input's options", async ({ page, open, scratch }) => {
  const inputs = [{ id: "tools", description: "Revision", type: "pickString", options: ["2025-11-25", "2025-06-18"] }];
  const servers = {
    raw: {
      command: process.execPath,
      args: [serverFile("raw"), "--protocol", "${input:tools}"],
      cwd: "${workspaceFolder}",
    },
  };
  const file = await scratch.write("project/.vscode/mcp.json", { inputs, servers });
  const { path } = scratch;
  await open([], { env: { HOME: path, USERPROFILE: path, XDG_CONFIG_HOME: path, APPDATA: path } });
  await page.getByRole("button", { name: /import/i }).click();
  await page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
  await expect(page.getByRole("dialog")).toContainText("Enter it to see the servers");
  await page.getByLabel("Its project's folder").fill("project");
  await expect(page.getByRole("form", { name: "raw" })).toContainText(/In .*project\./);
  await page.getByRole("combobox", { name: "Revision" }).selectOption("2025-06-18");
  await button(page, "Start raw").click();
  await expect(connection(page)).toContainText("2025-06-18");
});

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of client configs
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Page } from "@playwright/test";
import { listen, serverFile } from "./fixtures/mcp/listen.ts";
import { ENTRY } from "./support/launch.ts";
import { button, option, runTool, storedText, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const RAW = [process.execPath, serverFile("raw")];
const tab = (page: Page, name: string) => page.getByRole("tab", { name });
const rows = (page: Page, list: string) => page.getByRole("list", { name: list, exact: true }).getByRole("listitem");
const connection = (page: Page) => page.getByRole("region", { name: "Connection" });
const playground = (page: Page) => page.getByRole("region", { name: "Playground" });

test("the traffic shows each message beside stderr, and the faults with their causes", async ({ page, open }) => {
  await open(["--", ...RAW]);
  await expect(connection(page)).toContainText("stdio · 2025-11-25");
  await runTool(page, "logs", /Unchecked/);
  await button(page, "Show 1 fault of the connection").click();
  await expect(page.getByRole("region", { name: "Faults of the connection" })).toContainText(
    /debug: about to answer.*Log to stderr/,
  );
  await expect(rows(page, "Traffic").filter({ hasText: "A line on stderr" })).toBeVisible();

  await page.getByRole("searchbox", { name: "Search the traffic" }).fill("tools/call");
  await expect(rows(page, "Traffic")).toHaveText([/sent.*tools\/call logs/, /received.*tools\/call logs/]);
  await rows(page, "Traffic").last().click();
  const entry = page.getByRole("region", { name: "Traffic entry" });
  await entry.getByRole("radio", { name: "Exact" }).check();
  await expect(entry).toContainText('{"jsonrpc":"2.0","id":');
  await button(page, "Clear the traffic").click();
  await expect(page.getByText("Nothing matches")).toBeVisible();

  await tab(page, "Resources and prompts").click();
  await rows(page, "Resources and prompts").filter({ hasText: "first-note" }).click();
  await expect(page.getByRole("region", { name: "first-note" })).toContainText("Water the <b>plants</b>");
  await rows(page, "Resources and prompts").filter({ hasText: "greet" }).click();
  await page.getByLabel("who (required)").fill("everyone");
  await button(page, "Get the prompt").click();
  await expect(page.getByRole("region", { name: "greet" })).toContainText("Say hello to everyone");
});

test("a restart keeps the selection and arguments, and marks what changed", async ({ page, open, scratch }) => {
  const inputSchema = { type: "object", properties: { word: { type: "string" } }, required: ["word"] };
  const [crash, addTool] = ["crash", "add_tool"].map((name) => ({ name, inputSchema: { type: "object" } }));
  const tools = await scratch.write("tools.json", [{ name: "echo", inputSchema }, crash, addTool]);
  const starts = join(scratch.path, "starts");
  const outshape = await open(["--", ...RAW, "--tools", tools, "--starts", starts, "--quirk", "stubborn"]);

  await runTool(page, "crash", /Failed/);
  await expect(playground(page)).toContainText(/exited with code 7[\s\S]*Out of cheese/);
  await expect(connection(page)).toContainText("Not connected");
  await option(page, "echo").click();
  await page.getByRole("textbox", { name: "word" }).fill("kept");
  await scratch.write("tools.json", [{ name: "echo", description: "Edited", inputSchema }, crash, addTool]);
  await connection(page).getByRole("button", { name: "Restart" }).click();

  await expect(option(page, "echo")).toContainText("changed");
  await expect(option(page, "crash")).not.toContainText("changed");
  await expect(page.getByRole("textbox", { name: "word" })).toHaveValue("kept");
  await runTool(page, "add_tool", /Unchecked/);
  await expect(option(page, "added")).toContainText("new");

  await outshape.stop("SIGINT");
  for (const pid of (await readFile(starts, "utf8")).trim().split("\n"))
    expect(() => process.kill(Number(pid), 0)).toThrow();
});

for (const protocol of ["2025-11-25", "2026-07-28"]) {
  test(`a server of ${protocol} asks questions`, async ({ page, open }) => {
    await open(["--", ...RAW, "--protocol", protocol]);
    const dialog = page.getByRole("dialog", { name: "raw asks" });
    await option(page, "ask_form").click();
    await button(page, "Run").click();
    await expect(dialog).toContainText("Who are you?");
    await page.reload();
    await button(page, "Send").click();
    await expect(dialog).toContainText("does not fit");
    await dialog.getByRole("textbox", { name: "name" }).fill("Robin");
    await button(page, "Send").click();
    await expect(playground(page)).toContainText(/"age": ?30,\s*"name": ?"Robin"/);

    await option(page, "ask_url").click();
    await button(page, "Run").click();
    await expect(dialog.getByRole("link", { name: "Open the page" })).toHaveAttribute("href", "http://127.0.0.1/pay");
    await button(page, "Decline").click();
    await expect(playground(page)).toContainText('"decline"');

    await runTool(page, "ask_sampling", /Unchecked|Failed/);
    await expect(playground(page)).toContainText('asked for "sampling/createMessage", which was declined');
  });
}

test("signing in goes through the proxy's callback, and no token is stored", async ({ page, open, dataFolder }) => {
  const { url, child } = await listen([serverFile("raw"), "--transport", "json", "--auth", "open"]);
  const signIn = async (scope: string) => {
    const dialog = page.getByRole("dialog", { name: "Sign in" });
    await expect(dialog).toContainText(`for the scope ${scope}.`);
    const [popup] = await Promise.all([page.context().waitForEvent("page"), dialog.getByRole("link").click()]);
    await expect(popup.getByText("You can close this tab")).toBeVisible();
    await popup.close();
  };
  try {
    const outshape = await open([url]);
    expect((await fetch(`${outshape.origin}/oauth/callback?code=1&state=guess`)).status).toBe(400);
    await page.getByRole("dialog", { name: "Sign in" }).getByRole("button", { name: "Cancel" }).click();
    await tab(page, "Traffic").click();
    await expect(rows(page, "Traffic").filter({ hasText: "Sign-in, registration" })).toBeVisible();
    await button(page, "Try again").click();
    await signIn("read");
    await option(page, "needs_write").click();
    await button(page, "Run").click();
    await signIn("read write");
    await expect(verdict(page)).toHaveText(/Unchecked/);
    await expect.poll(() => storedText(dataFolder)).toContain('"authorization":"Bearer ********"');

    await button(page, "Reconnect").click();
    await runTool(page, "good_count", /Valid/);
  } finally {
    child.kill();
  }
});

test("importing lists a client's servers, and starts one only on a click", async ({ page, open, scratch }) => {
  const starts = join(scratch.path, "starts");
  const raw = { command: RAW[0], args: [RAW[1], "--starts", starts], env: { SERVICE_KEY: "${input:key}" } };
  const inputs = [{ id: "key", description: "The service's key", password: true }];
  await scratch.write(".vscode/mcp.json", `// Servers\n${JSON.stringify({ inputs, servers: { raw } })}`);
  await open([], {
    env: { HOME: scratch.path, USERPROFILE: scratch.path, XDG_CONFIG_HOME: scratch.path, APPDATA: scratch.path },
  });
  await page.getByRole("button", { name: /import/i }).click();

  await page.getByLabel("Paste a config").fill('{ "mcpServers": { "remote": { "url": "http://127.0.0.1/${HOME}" } } }');
  await expect(page.getByRole("form", { name: "remote" })).toContainText("Takes HOME from your environment");
  await page.getByLabel("The service's key").fill("typed-in-key");
  expect(existsSync(starts)).toBe(false);
  await button(page, "Start raw").click();
  await runTool(page, "login", /Unchecked/);
  await expect(playground(page)).toContainText("and typed-in-key");
});

test("a recording shows a real client's faulty call, and follows the file", async ({ page, open, scratch }) => {
  const file = join(scratch.path, "calls.jsonl");
  const client = new Client({ name: "test", version: "1" });
  const args = [ENTRY, "watch", "--record", file, "--", ...RAW];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  try {
    await client.listTools();
    await client.callTool({ name: "good_count" });
    await open([file]);
    await expect(rows(page, "Recorded calls")).toHaveText([/Valid.*good_count/]);
    await expect(client.callTool({ name: "bad_count" })).rejects.toThrow();
    await expect(rows(page, "Recorded calls")).toHaveText([/Valid/, /Invalid.*bad_count.*\/count/]);
  } finally {
    await client.close();
  }
  await rows(page, "Recorded calls").last().click();
  await expect(verdict(page)).toHaveText(/Invalid/);
  await expect(page.getByRole("tree", { name: "Reply" })).toContainText("three");
  await expect(playground(page)).toContainText(/From the recording: .*Invalid at the time/);
  await tab(page, "Traffic").click();
  await expect(rows(page, "Traffic").filter({ hasText: "tools/call bad_count" })).toHaveCount(2);
});

// The user's work across a reload, a restart, a killed proxy and a full disk.
import { readFile } from "node:fs/promises";
import { startHttpServer } from "./fixtures/sources/http-server.ts";
import { button, option, paste, runTool, sourceTabs, storedText, typeTarget } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const LIBRARY = fixture("sources/library.yaml");
const DEMO_SERVER = new URL("../dist/server/demo-mcp.js", import.meta.url).href;
const SECRET = "correct-horse-battery";

test("a server survives a reload, and after a restart waits for a click and its secret", async ({
  page,
  open,
  scratch,
  dataFolder,
}) => {
  const script = `import { appendFileSync } from "node:fs";
    appendFileSync("starts", process.env.KEY + ";");
    await import(${JSON.stringify(DEMO_SERVER)});`;
  const starts = () => readFile(`${scratch.path}/starts`, "utf8");
  const first = await open([
    "--env",
    `KEY=${SECRET}`,
    "--",
    process.execPath,
    await scratch.write("server.mjs", script),
  ]);
  await option(page, "get_weather").click();
  expect(page.url()).not.toContain(first.token);
  await page.reload();
  await runTool(page, "get_weather", /^valid/i);
  await expect.poll(() => storedText(dataFolder)).toContain("server.mjs");
  await first.stop();

  await open();
  await expect(option(page, "get_forecast")).toBeVisible();
  await expect(page.getByText("Not running.")).toContainText("server.mjs");
  expect(await starts()).toBe(`${SECRET};`);
  expect(await storedText(dataFolder)).not.toContain(SECRET);

  await button(page, "Enter secrets").click();
  await page.getByLabel("Environment variables").fill("KEY=second-secret");
  await page.getByRole("dialog").getByRole("button", { name: "Start" }).click();
  await expect(page.getByText(/Not running|Opening it again/)).toHaveCount(0);
  await runTool(page, "get_forecast", /^invalid/i);
  expect(await starts()).toBe(`${SECRET};second-secret;`);
  await expect(sourceTabs(page)).toHaveCount(1);
});

test("pasted text, a file and an endpoint come back in order, and no request is sent", async ({
  page,
  open,
  dataFolder,
}) => {
  const server = await startHttpServer(SECRET);
  const first = await open([LIBRARY]);
  await button(page, "Add a source").click();
  await paste(page, JSON.stringify({ name: "notes", version: "1", commands: [{ name: "jot" }] }));
  await expect(option(page, "jot")).toBeVisible();
  await button(page, "Add a source").click();
  await typeTarget(page, server.url);
  await button(page, "Options").click();
  await page.getByLabel("Bearer token").fill(SECRET);
  await button(page, "Connect").click();
  await expect.poll(() => storedText(dataFolder)).toContain(server.url);
  await first.stop();

  const { requests } = server.seen;
  await open();
  await expect(sourceTabs(page)).toHaveText(["Library", "notes", "counter"]);
  for (const [name, tool] of [
    ["Library", "listLoans"],
    ["notes", "jot"],
    ["counter", "count"],
  ]) {
    await button(page, name).click();
    await expect(option(page, tool)).toBeVisible();
  }
  expect(server.seen.requests).toBe(requests);
  const stored = await storedText(dataFolder);
  expect([stored.includes("Signed in as ********"), stored.includes(SECRET)]).toEqual([true, false]);
  await server.close();

  await page.getByRole("banner").getByRole("button", { name: /menu/i }).click();
  await page.getByRole("menuitem", { name: /Clear stored work/ }).click();
  await button(page, "Clear everything").click();
  await expect.poll(() => storedText(dataFolder)).toBe("");
  await expect(button(page, "Choose files")).toBeVisible();
});

test("a tab outlives a killed proxy, on the same port and on another", async ({ page, open, start, dataFolder }) => {
  const reader = page.getByRole("textbox", { name: /^reader/ });
  const reconnect = async (address: string) => {
    await page.getByLabel("New address").fill(address);
    await button(page, "Reconnect").click();
  };
  const first = await open([LIBRARY]);
  await option(page, "listLoans").click();
  await reader.fill("before");
  await expect.poll(() => storedText(dataFolder)).toContain("before");
  await first.stop("SIGKILL");
  await expect(page.getByRole("alert").first()).toContainText("does not answer");
  await reader.fill("while it was down");

  const second = await start([], { port: first.port });
  await expect(page.getByRole("alert").first()).toContainText("no valid token");
  await page.reload();
  await reconnect(first.address);
  await expect(page.getByText("an earlier launch")).toBeVisible();
  await reconnect(second.address);
  await expect(reader).toHaveValue("while it was down");
  await expect.poll(() => storedText(dataFolder)).toContain("while it was down");

  const third = await start();
  await second.stop("SIGKILL");
  await reader.fill("carried over");
  await reconnect(third.address);
  await page.waitForURL(({ port }) => port === third.port);
  await expect(reader).toHaveValue("carried over");
});

test("the page recovers from one failed request, and a hidden tab catches up", async ({ page, open, scratch }) => {
  const named = (name: string) => scratch.write("tools.json", { tools: [{ name, inputSchema: {} }] });
  const hide = (value: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await open([await named("first")]);
  await expect(option(page, "first")).toBeVisible();
  await page.route("**/text", (route) => route.abort(), { times: 1 });
  await named("second");
  await expect(option(page, "second")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);

  const released = page.waitForEvent("requestfailed", (request) => request.url().includes("/api/events"));
  await hide(true);
  await released;
  await named("third");
  await hide(false);
  await expect(option(page, "third")).toBeVisible();
});

test("two tabs see each other's sources", async ({ page, context, open }) => {
  const { address } = await open([LIBRARY]);
  const other = await context.newPage();
  await other.goto(address);
  await button(other, "Add a source").click();
  await paste(other, JSON.stringify({ name: "notes", version: "1", commands: [] }));
  await expect(sourceTabs(page)).toHaveText(["Library", "notes"]);
  await button(page, "Close Library").click();
  await expect(sourceTabs(other)).toHaveText(["notes"]);
});

test("a full disk is told of, and the work is saved once there is room", async ({ page, open, start, dataFolder }) => {
  test.skip(process.platform === "win32", "It limits the size of files through a POSIX shell.");
  const first = await open([LIBRARY], { fileBlocks: 16 });
  await button(page, "Add a source").click();
  await paste(
    page,
    JSON.stringify({ name: "big", version: "1", description: "word ".repeat(8000), commands: [{ name: "jot" }] }),
  );
  await expect(page.getByRole("alert")).toContainText("no room left");
  await expect(option(page, "jot")).toBeVisible();
  expect(await storedText(dataFolder)).toContain("library.yaml");

  await first.stop();
  const second = await start([], { port: first.port });
  await page.getByLabel("New address").fill(second.address);
  await button(page, "Reconnect").click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(option(page, "jot")).toBeVisible();
});

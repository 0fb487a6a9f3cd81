import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { audit } from "./support/audit.ts";
import { button, option, storedText, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const result = (page) => page.getByRole("status", { name: "Sweep result" });

test("two clicks sweep a demo, and a cause leads to its call", async ({ page, open }) => {
  await open(["demo:mcp"]);
  await button(page, "Run all reads").click();
  await button(page, "Call 6 tools").click();
  await expect(result(page)).toHaveText("5 faults in 4 tools");
  await expect(option(page, "get_forecast").getByTitle("In the last sweep: Invalid")).toBeVisible();
  await audit(page, "report");

  await page.getByRole("button", { name: /Day\.sky/ }).click();
  await button(page, "Open this call").click();
  await expect(page.getByRole("treeitem", { name: /^city/ }).first()).toContainText('"Lisbon"');
  await page.getByRole("button", { name: /^Run/ }).click();
  await expect(verdict(page)).toContainText(/invalid/i);
});

const pet = {
  type: "object",
  properties: { id: { type: "integer" }, name: { type: "string" }, api_token: { type: "string" } },
};
const returns = { 200: { description: "", content: { "application/json": { schema: pet } } } };
const needs = (name) => [{ name, in: "path", required: true, schema: { type: "string" } }];
const paths = {
  "/me": { get: { operationId: "getMe", responses: returns } },
  "/vaults/{serial}": { get: { operationId: "getVault", parameters: needs("serial"), responses: returns } },
  "/slow/{id}": { get: { operationId: "getSlow", parameters: needs("id"), responses: returns } },
  "/logout": { get: { operationId: "logout", responses: returns } },
};

test("a sweep of an API is planned, cancelled, given a value, exported and kept", async ({
  page,
  open,
  scratch,
  dataFolder,
}) => {
  const arrivals = [];
  let isSlow = true;
  const server = createServer(({ url, headers }, response) => {
    arrivals.push(`${url} ${headers.authorization}`);
    if (isSlow && url.startsWith("/slow")) return;
    const isKnown = !url.startsWith("/vaults") || url === "/vaults/Z-9";
    response.writeHead(isKnown ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify({ id: url === "/vaults/Z-9" ? "7" : 7, api_token: "issued-Lm55pR2nVb" }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const file = await scratch.write("pets.json", { openapi: "3.1.0", info: { title: "Pets", version: "1" }, paths });
  try {
    const outshape = await open([file]);
    await button(page, "Run all reads").click();
    const plan = page.getByRole("dialog", { name: "Run all reads" });
    await expect(button(page, "Call 3 tools")).toBeDisabled();
    await plan.getByLabel("Server URL").fill(origin);
    await button(page, "Add header").click();
    await page.keyboard.type("Authorization");
    await page.keyboard.press("Tab");
    await page.keyboard.type("Bearer typed-Zq81xT4mWk");
    await expect(plan.getByRole("strong")).toHaveText(origin);
    await expect(plan.getByRole("checkbox", { name: "logout" })).not.toBeChecked();
    await audit(page, "plan");
    expect(arrivals).toEqual([]);

    await button(page, "Call 3 tools").click();
    await expect.poll(() => arrivals).toContain("/slow/7 Bearer typed-Zq81xT4mWk");
    await page.reload();
    await expect(page.getByRole("heading", { name: /^Reached/ })).toBeVisible();
    await audit(page, "progress");
    await button(page, "Cancel").click();
    await expect(page.getByText("The sweep was cancelled.")).toBeVisible();

    isSlow = false;
    await button(page, "Resume").click();
    await expect(page.getByText("The sweep was cancelled.")).not.toBeAttached();
    await page.getByRole("tab", { name: /Unreached/ }).click();
    await page.getByLabel("serial for getVault").fill("Z-9");
    await audit(page, "unreached tools");
    await button(page, "Go on").click();
    await expect(result(page)).toHaveText("1 fault in 1 tool");
    await expect(page.getByText("Every tool that was called got a success.")).toBeVisible();
    expect(arrivals.filter((each) => /^\/(me|logout)/.test(each))).toHaveLength(1);

    await button(page, "Export").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: "Download as Markdown" }).click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toMatch(/^# Pets.*getVault \{"serial":"Z-9"\}/s);

    await expect.poll(() => storedText(dataFolder)).toContain("Z-9");
    await outshape.stop();
    expect(await storedText(dataFolder)).not.toMatch(/Zq81xT4mWk|Lm55pR2nVb/);
    const sent = arrivals.length;
    await open([file]);
    await expect(result(page)).toHaveText("1 fault in 1 tool");
    await option(page, "getMe").click();
    await expect(page.getByRole("treeitem", { name: /^name/ })).toContainText("never seen");
    await expect(page.getByRole("treeitem", { name: /^api_token/ })).toContainText("********");
    expect(arrivals).toHaveLength(sent);
  } finally {
    server.close().closeAllConnections();
  }
});

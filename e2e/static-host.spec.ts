import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getMimeType } from "hono/utils/mime";
import { depot } from "./fixtures/depot.ts";
import { test as base, expect } from "./support/test.ts";

const SUB_PATH = "/team/tools/outshape/";
const PAGE = new URL("../dist/page/", import.meta.url);

const test = base.extend<{ host: { address: string; missed: string[] } }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const missed: string[] = [];
    const server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url ?? "", "http://host");
      const name = pathname.slice(SUB_PATH.length) || "index.html";
      const body = pathname.startsWith(SUB_PATH) && (await readFile(new URL(name, PAGE)).catch(() => undefined));
      if (!body) missed.push(pathname);
      response.writeHead(body ? 200 : 404, { "content-type": getMimeType(name) ?? "text/plain" }).end(body || "");
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use({ address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, missed });
    server.close();
  },
});

test("under a sub-path of a static host, the page browses, checks and remembers", async ({ page, host }) => {
  await page.goto(host.address);
  await page.getByLabel("Paste a description").fill(JSON.stringify(depot()));
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.getByRole("option", { name: "getParcel" }).click();
  await expect(page.getByRole("treeitem", { name: /^weight/ })).toBeVisible();
  await expect(page.getByRole("button", { name: "Run", exact: true })).toBeDisabled();
  await expect(page.getByRole("region", { name: "Playground" })).toContainText("served without Outshape's proxy");

  await page.getByRole("option", { name: "Parcel", exact: true }).click();
  await page.getByRole("button", { name: /^Paste/ }).click();
  await page.getByRole("region", { name: "Playground" }).getByRole("textbox").focus();
  await page.keyboard.insertText('{"weight":"heavy"}');
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText("Invalid");

  await page.reload();
  await expect(page.getByRole("option", { name: "Parcel", exact: true })).toHaveAttribute("aria-selected", "true");
  expect(new URL(page.url()).pathname).toBe(SUB_PATH);
  expect(host.missed).toEqual([]);
});

test("the start screen loads at most 450 kB of script", async ({ page, host }) => {
  await page.goto(host.address);
  await expect(page.getByLabel("Paste a description")).toBeVisible();
  const bytes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0),
  );
  // React alone is more than the lower bound, which shows that the scripts were counted.
  expect(bytes).toBeGreaterThan(150_000);
  expect(bytes).toBeLessThanOrEqual(450_000);
});

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { button, option, runTool, storedText, verdict } from "./support/steps.ts";
import { test as base, expect, fixture } from "./support/test.ts";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const test = base.extend<{ openCanned(tools: object[], ...options: string[]): Promise<unknown> }>({
  openCanned: ({ open, scratch }, use) =>
    use(async (tools, ...options) =>
      open([
        ...options,
        "--",
        process.execPath,
        fixture("canned-mcp.mjs"),
        await scratch.write("canned.json", JSON.stringify(tools)),
      ]),
    ),
});
test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const object = (properties: object, more?: object) => ({ type: "object", properties, ...more });
const giving = (structuredContent: unknown) => ({ content: [], structuredContent });

const rows = (page: Page, tree = "Reply") => page.getByRole("tree", { name: tree }).getByRole("treeitem");
const selected = (page: Page, tree = "Reply") => rows(page, tree).and(page.locator('[aria-selected="true"]'));
const findings = (page: Page) => page.getByRole("region", { name: "Findings" });
const tab = (page: Page, name: string) =>
  page.getByRole("tablist", { name: "Views of the reply" }).getByRole("tab", { name });
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

async function expectAccessible(page: Page): Promise<void> {
  expect(
    (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => `${id} ${nodes[0]?.html}`),
  ).toEqual([]);
}

async function retype(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Reply text" }).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("Delete");
  await page.keyboard.insertText(text);
}

test("a fault is marked without a click, and finding, value and schema row reveal each other", async ({
  page,
  open,
}) => {
  await open(["demo:mcp"]);
  await runTool(page, "get_forecast", /^Invalid: 2 faults/);
  await expect(rows(page).filter({ hasText: "expected number" })).toBeInViewport();
  await expect(rows(page).filter({ hasText: "expected number" })).toContainText("In degrees Celsius.");
  await expectAccessible(page);

  await findings(page).getByRole("button", { name: "/days/2/sky" }).click();
  await expect(selected(page)).toContainText('sky"fog"');
  await expect(selected(page, "Output")).toContainText("sky");
  await rows(page, "Output").filter({ hasText: /^high/ }).click();
  await expect(selected(page)).toContainText('high"23"');
  await expect(findings(page).locator("[aria-current]")).toContainText("/days/1/high");
  await page.getByRole("tree", { name: "Reply" }).press("ArrowUp");
  await expect(selected(page, "Output")).toContainText("date");

  await button(page, "Faults only").click();
  await expect(rows(page)).toHaveText([/^structuredContent/, /^days/, /^1/, /^high/, /^2/, /^sky/]);
  await tab(page, "Text").click();
  await expect(page.getByRole("region", { name: "Exact text" }).locator("mark")).toHaveText(['"23"', '"fog"']);

  await button(page, "Change schema").click();
  await expect(page.getByRole("dialog")).toContainText("With these changes the reply is valid.");
  await expectAccessible(page);
  await button(page, "Copy the diff").click();
  await expect.poll(() => clipboard(page)).toMatch(/^\+ +"type": \[\n\+ +"number",\n\+ +"string"$/m);
  await button(page, "Done").click();

  await button(page, "Edit this reply").click();
  await expect(verdict(page)).toHaveText(/^Invalid: 2 faults.*pasted/);
  await retype(page, '{"city": "Oslo", "days": []}');
  await expect(verdict(page)).toHaveText(/^Valid/);
  await button(page, "Run").click();
  await expect(verdict(page)).toHaveText(/^Invalid: 2 faults.* ms/);
});

test("a pasted value is checked while typed, with or without formats, and outlasts a reload", async ({
  dataFolder,
  page,
  open,
  scratch,
}) => {
  const Visit = object(
    { at: { type: "string", format: "date-time" }, room: { type: "integer" } },
    { required: ["room"] },
  );
  const json = (schema: object) => ({ description: "", content: { "application/json": { schema } } });
  const responses = {
    200: json({ $ref: "#/components/schemas/Visit" }),
    404: json(object({}, { required: ["reason"] })),
  };
  const api = {
    openapi: "3.1.0",
    paths: { "/visit": { get: { operationId: "getVisit", responses } } },
    components: { schemas: { Visit } },
  };
  await open([await scratch.write("api.json", api)]);

  await option(page, "getVisit").click();
  await button(page, "Paste a reply").click();
  await retype(page, '{"reason": "gone"}');
  await expect(rows(page).filter({ hasText: "room" })).toContainText("missing, expected integer");
  await page.getByRole("combobox", { name: "Response that the text stands for" }).selectOption({ label: "404" });
  await expect(verdict(page)).toHaveText(/^Valid/);

  await page.getByRole("option", { name: "Visit", exact: true }).click();
  await button(page, "Paste a reply").click();
  await retype(page, '{"room": 1, "at": soon}');
  await expect(findings(page)).toContainText("Line 1, column 19");
  await retype(page, '{"room": 1, "at": "soon"}');
  await expect(rows(page).filter({ hasText: "soon" })).toContainText("expected date-time");
  await button(page, "Reply options").click();
  await page.getByRole("menuitemcheckbox", { name: "Assert formats" }).click();
  await expect(verdict(page)).toHaveText(/^Valid/);

  await retype(page, '{"room": "attic"}');
  await expect.poll(() => storedText(dataFolder)).toContain("attic");
  await page.reload();
  await expect(rows(page).filter({ hasText: "attic" })).toContainText("expected integer");
});

test("MCP content is shown, an error in the tool's words, and a bug report without secrets", async ({
  page,
  openCanned,
}) => {
  const content = [
    { type: "text", text: "<b>key hunter2-hunter2</b>" },
    { type: "image", mimeType: "image/png", data: PIXEL },
    { type: "audio", mimeType: "audio/wav", data: "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==" },
    { type: "resource_link", name: "Notes", uri: "file:///notes.txt" },
    { type: "resource", resource: { uri: "memo://1", text: "Embedded words" } },
  ];
  const outputSchema = object({ n: { type: "integer" } });
  const refusal = { content: [{ type: "text", text: "Out of ink" }], isError: true, structuredContent: { n: "x" } };
  await openCanned(
    [
      { name: "mixed", result: { content } },
      { name: "refusing", outputSchema, result: refusal },
    ],
    "--env",
    "KEY=hunter2-hunter2",
  );

  await runTool(page, "mixed", /^Unchecked: no schema/);
  await tab(page, "Content").click();
  const blocks = page.getByRole("region", { name: "Content" });
  await expect(blocks).toContainText(/<b>key .*file:\/\/\/notes.txt.*Embedded words/);
  await expect(blocks.locator("img")).toHaveJSProperty("naturalWidth", 1);
  await expect(blocks.locator("audio")).toHaveJSProperty("error", null);
  await expectAccessible(page);
  await button(page, "Copy as a bug report").click();
  await expect.poll(() => clipboard(page)).toContain("<b>key ********</b>");

  await runTool(page, "refusing", /^Tool error/);
  await expect(findings(page)).toContainText(/Out of ink.*TypeScript SDK 1 would hide this error/);
});

test("an HTTP reply shows its status, headers and image, and an MTP one its exit code and stderr", async ({
  page,
  open,
  scratch,
}) => {
  const png = Buffer.from(PIXEL, "base64");
  const server = createServer((_, response) =>
    response.writeHead(200, { "content-type": "image/png", "x-shelf": "B4" }).end(png),
  );
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const responses = { 200: { description: "", content: { "image/png": {} } } };
  const servers = [{ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }];
  await open([
    await scratch.write("api.json", {
      openapi: "3.1.0",
      servers,
      paths: { "/cover": { get: { operationId: "getCover", responses } } },
    }),
  ]);
  await runTool(page, "getCover", /200 OK · \d+ ms · 70 B/);
  await expect(page.getByRole("img", { name: "reply (image/png)" })).toHaveJSProperty("naturalWidth", 1);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect([download.suggestedFilename(), await readFile(await download.path())]).toEqual(["reply.png", png]);
  await tab(page, "Headers").click();
  await expect(page.getByRole("region", { name: "Response headers" })).toContainText("x-shelfB4");
  server.close();

  const describe = { name: "moody", commands: [{ name: "sulk" }] };
  const program = `if (process.argv.includes("--mtp-describe")) console.log(${JSON.stringify(JSON.stringify(describe))});
    else { console.log("half done"); console.error("no patience"); process.exitCode = 3; }`;
  await open(["--mtp", "--", process.execPath, await scratch.write("moody.mjs", program)]);
  await runTool(page, "sulk", /^Tool error.*exit code 3/);
  await expect(page.getByRole("region", { name: "Exact text" })).toHaveText("half done");
  await tab(page, "Stderr").click();
  await expect(page.getByRole("region", { name: "Standard error" })).toHaveText("no patience");
});

test("80,000 places, 500 levels, a crashed worker and a runaway pattern all leave the page working", async ({
  page,
  openCanned,
}) => {
  const many = Array.from({ length: 80_000 }, (_, index) => ({ id: `row ${index}` }));
  const deep = Array.from({ length: 500 }).reduce((next) => ({ next }), "bottom");
  await openCanned([
    {
      name: "many",
      outputSchema: object({ many: { items: object({ id: { type: "integer" } }) } }),
      result: giving({ many }),
    },
    { name: "deep", outputSchema: object({ next: { $ref: "#" } }), result: giving(deep) },
    {
      name: "runaway",
      outputSchema: object({ word: { pattern: "^(a+)+$" } }),
      result: giving({ word: `${"a".repeat(60)}!` }),
    },
  ]);

  await runTool(page, "many", /^Invalid: 1 fault/);
  await expect(findings(page)).toContainText("of 80,000 places");
  await button(page, "Previous place").click();
  await expect(selected(page)).toContainText("row 79999");
  await expect(selected(page)).toBeInViewport();
  // The finding and the schema's field both speak of this place.
  await expect(page.getByText('"id" is the string "row 79999"')).toHaveCount(2);

  const judges = page.workers().filter((worker) => worker.url().includes("/judge-"));
  await Promise.all(
    judges.map((worker) => Promise.all([worker.waitForEvent("close"), worker.evaluate(() => close()).catch(() => {})])),
  );
  await page.getByRole("textbox", { name: "Place" }).fill("40001");
  await expect(selected(page)).toContainText("row 40000");
  await tab(page, "Text").click();
  await expect(page.locator("mark[aria-current]")).toHaveText('"row 40000"');

  await runTool(page, "deep", /^Invalid: 1 fault/);
  await expect(rows(page).filter({ hasText: '"bottom"' })).toBeInViewport();

  await option(page, "runaway").click();
  await button(page, "Run").click();
  await button(page, "Stop checking").click();
  await expect(verdict(page)).toHaveText(/^Unchecked/);
  await button(page, "Run").click();
  await expect(findings(page)).toContainText("may backtrack without end");
  await expect(rows(page).filter({ hasText: "aaa!" })).toBeVisible();
  await runTool(page, "many", /^Invalid: 1 fault/);
});

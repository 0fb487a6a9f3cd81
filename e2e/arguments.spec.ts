import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import AxeBuilder from "@axe-core/playwright";
import {
  argumentsIn,
  arrived,
  box,
  button,
  choose,
  describeApi,
  field,
  row,
  run,
  SERVER,
  withServer,
} from "./fixtures/playground.ts";
import { verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

test("required fields come first, and unset, null and empty are three states", async ({ page, open, scratch }) => {
  await open(SERVER);
  await choose(page, "scalars");
  const sent = async () => argumentsIn(await run(page, scratch.path));
  await expect(page.locator("[data-field]").first()).toHaveAttribute("data-field", "/city");
  await expect(box(page, "/city")).toHaveAccessibleDescription("Where to look.");
  expect(await sent(), "an optional default is not sent").toEqual({ city: "Oslo" });

  await box(page, "/note").fill("a");
  await box(page, "/note").press("Backspace");
  await box(page, "/exact").selectOption("false");
  await box(page, "/colour").selectOption("green");
  expect(await sent()).toEqual({ city: "Oslo", note: "", exact: false, colour: "green" });

  await button(row(page, "/note"), "null").click();
  await box(page, "/colour").selectOption("null");
  expect(await sent()).toEqual({ city: "Oslo", note: null, exact: false, colour: null });

  for (const pointer of ["/note", "/exact", "/colour"]) await button(row(page, pointer), "Unset").click();
  await expect(box(page, "/colour")).toBeFocused();
  expect(await sent()).toEqual({ city: "Oslo" });
});

test("numbers are typed freely and go out exactly; bad ones warn and still go", async ({ page, open, scratch }) => {
  await open(SERVER);
  await choose(page, "scalars");
  let typed = "";
  for (const key of "-1.05") {
    await box(page, "/ratio").press(key);
    typed += key;
    await expect(box(page, "/ratio")).toHaveValue(typed);
  }
  await box(page, "/limit").fill("9223372036854775807");
  const message = await run(page, scratch.path, () => page.keyboard.press("Control+Enter"));
  expect(message).toMatch(/"ratio": ?-1\.05\b/);
  expect(message).toMatch(/"limit": ?9223372036854775807\b/);

  const warnings = page.getByRole("status", { name: "Warnings" });
  await expect(warnings).toBeEmpty();
  await box(page, "/limit").fill("many");
  await expect(warnings).toContainText("many");
  await expect(box(page, "/limit")).toHaveAccessibleDescription(/integer/);
  expect(argumentsIn(await run(page, scratch.path))).toMatchObject({ limit: "many" });
});

test("unions, lists, maps and recursive objects have controls", async ({ page, open, scratch }) => {
  await open(SERVER);
  await choose(page, "structures");
  await button(row(page, "/pet"), "Add").click();
  await box(page, "/pet/name").fill("Rex");
  await box(page, "/pet/lives").fill("9");
  await row(page, "/pet").getByLabel("Variant").selectOption("dog");
  await box(page, "/pet/trick").fill("sit");

  await button(row(page, "/tags"), "Add list").click();
  for (const tag of ["a", "b", "c"]) {
    await button(field(page, "/tags"), "Add item").click();
    await page.keyboard.type(tag);
  }
  await button(row(page, "/tags/1"), "Remove").click();

  await button(row(page, "/scores"), "Add").click();
  // The second key passes through the first on its way.
  for (const key of ["x", "x/y"]) {
    await button(field(page, "/scores"), "Add key").click();
    await page.keyboard.type(key);
  }
  await box(page, "/scores/x~1y").fill("2");

  for (const pointer of ["/tree", "/tree/child", "/tree/child/child"]) await button(row(page, pointer), "Add").click();
  await page.keyboard.type("leaf");

  expect(argumentsIn(await run(page, scratch.path))).toEqual({
    pet: { kind: "dog", name: "Rex", trick: "sit" },
    tags: ["a", "c"],
    scores: { x: 0, "x/y": 2 },
    tree: { child: { child: { label: "leaf" } } },
  });
  const { violations } = await new AxeBuilder({ page }).include('[aria-label="Arguments"]').analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
});

test("the form and the JSON editor stay in step, and the editor completes", async ({ page, open, scratch }) => {
  await open(SERVER);
  await choose(page, "scalars");
  await box(page, "/note").fill("from the form");
  await page.getByRole("tab", { name: "JSON" }).click();
  await expect(page.locator(".view-lines")).toContainText('"note": "from the form"');

  async function write(json: string) {
    await page.getByRole("textbox", { name: "Arguments as JSON" }).focus();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.press("Delete");
    await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, json);
  }
  await write('{"city": 5, }');
  await expect(page.getByRole("status", { name: "Warnings" })).toContainText("column 13");
  await expect(button(page, "Run")).toBeDisabled();
  await expect(page.locator(".squiggly-warning")).toBeVisible();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await expect(page.locator(".suggest-widget")).toContainText("colour");
  await page.keyboard.press("Escape");

  await write('{"city": ["Rome"], "limit": 18446744073709551615, "stray": true}');
  await run(page, scratch.path, () => page.keyboard.press("Control+Enter"));
  await page.getByRole("tab", { name: "Form" }).click();
  await expect(box(page, "/limit")).toHaveValue("18446744073709551615");
  await box(page, "/city/0").fill("Bern");
  const message = await run(page, scratch.path);
  expect(message).toContain("18446744073709551615");
  expect(argumentsIn(message)).toMatchObject({ city: ["Bern"], stray: true });
});

test("a run shows its place, time and progress, and ends by Cancel or its limit", async ({ page, open, scratch }) => {
  await open(SERVER);
  const pane = page.getByRole("region", { name: "Arguments" });
  await choose(page, "structures");
  await expect(pane).toContainText("May change things");
  await choose(page, "scalars");
  await expect(pane).toContainText("playground-server.mjs");
  await expect(pane).not.toContainText("May change things");

  await choose(page, "wait");
  await button(page, "Run").click();
  await expect(page.getByRole("timer")).toHaveText(/^(0\.[1-9]|[1-9]\d*\.\d) s$/);
  await expect(pane).toContainText("1 of 4 · Brewing");
  await button(pane, "Cancel").click();
  await expect(verdict(page)).toContainText("Failed");
  await expect.poll(() => arrived(scratch.path, "notifications/cancelled")).toHaveLength(1);

  await page.getByLabel("Time limit").fill("0.2");
  await button(page, "Run").click();
  await expect(page.getByRole("region", { name: "Playground" })).toContainText(/0\.2 s|200 ms/);
  await expect.poll(() => arrived(scratch.path, "notifications/cancelled")).toHaveLength(2);
  await expect(verdict(page)).toContainText("Failed");
});

test("files are picked for binary and base64 fields", async ({ page, open, scratch }) => {
  const bodies: string[] = [];
  const schema = {
    type: "object",
    properties: { raw: { type: "string", format: "binary" }, coded: { type: "string", format: "byte" } },
  };
  const requestBody = { required: true, content: { "multipart/form-data": { schema } } };
  const post = { operationId: "upload", requestBody, responses: { 204: { description: "Kept" } } };
  const hear = async (request: IncomingMessage) => bodies.push(await text(request));
  await withServer(hear, async (origin) => {
    await open([await scratch.write("api.json", describeApi(origin, { post }))]);
    await page.getByRole("option").click();
    await expect(page.getByRole("region", { name: "Arguments" })).toContainText(`May change things${origin}`);
    for (const pointer of ["/body/raw", "/body/coded"]) {
      const chooser = page.waitForEvent("filechooser");
      await button(row(page, pointer), "File").click();
      await (await chooser).setFiles({ name: "note.txt", mimeType: "text/plain", buffer: Buffer.from("hello") });
    }
    await expect(box(page, "/body/coded")).toHaveValue("aGVsbG8=");
    await button(page, "Run").click();
    await expect.poll(() => bodies[0]).toMatch(/filename="note.txt".*\r\n\r\nhello\r\n.*aGVsbG8=/s);
  });
});

test("Run says why a saved tool list cannot be run", async ({ page, open, scratch }) => {
  await open([await scratch.write("tools.json", { tools: [{ name: "ping", inputSchema: { type: "object" } }] })]);
  await choose(page, "ping");
  await expect(page.getByRole("region", { name: "Arguments" })).toContainText("saved tool list");
  await expect(button(page, "Run")).toBeDisabled();
});

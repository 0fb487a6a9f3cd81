import { readFile, rename, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { listen, shutDown } from "../server/proxy/listen.ts";
import { button, drop, option, paste, sourceTabs, typeTarget } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

const main = ($ref: string, title = "Split") => ({
  openapi: "3.1.0",
  info: { title, version: "1" },
  paths: {
    "/pet": {
      get: { operationId: "getPet", responses: { 200: { content: { "application/json": { schema: { $ref } } } } } },
    },
  },
});
const pet = (field: string) => `type: object\nproperties:\n  ${field}: { type: string }\n`;
const field = (page, name: string) => page.getByRole("treeitem", { name: new RegExp(`^${name}`) });

test("a syntax error names its place and leaves the text to be mended", async ({ page, open }) => {
  await open();
  const box = page.getByRole("textbox", { name: "Paste a description" });
  const broken = '{\n  "tools": [\n    { "name": oops", "inputSchema": {} }\n  ]\n}';
  await paste(page, broken);
  await expect(page.getByRole("alert")).toContainText(/line 3, column 15/i);
  await expect(box).toHaveValue(broken);

  await button(page, "Options").click();
  await expect(page.getByLabel("Working folder")).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  await box.fill(broken.replace("oops", '"mended'));
  await button(page, "Open").click();
  await expect(option(page, "mended")).toBeVisible();
});

test("files open by picker and by drop, side by side, and close", async ({ page, open, scratch }) => {
  await open();
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Choose files").click();
  await (await chooser).setFiles(await scratch.write("tools.json", { tools: [{ name: "listed", inputSchema: {} }] }));
  await expect(option(page, "listed")).toBeVisible();

  const described = { specVersion: "2026-02-07", name: "notes", version: "1", commands: [{ name: "jot" }] };
  await drop(page, await scratch.write("bad.json", "{]"), await scratch.write("describe.json", described));
  await expect(option(page, "jot")).toBeVisible();
  await expect(page.getByText(/bad\.json.*line 1/i)).toBeVisible();
  await expect(sourceTabs(page)).toHaveCount(2);

  await button(page, "Close notes").click();
  await expect(option(page, "listed")).toBeVisible();
  await expect(sourceTabs(page)).toHaveCount(1);
});

test("a dropped folder opens its description, and asks when there are two", async ({ page, open, scratch }) => {
  await scratch.write("spec/api.json", main("my%20models/pet.yaml"));
  await scratch.write("spec/my models/pet.yaml", pet("nickname"));
  await open();
  await expect(button(page, "Choose a folder")).toBeVisible();
  await drop(page, `${scratch.path}/spec`);
  await option(page, "getPet").click();
  await expect(field(page, "nickname")).toBeVisible();

  await scratch.write("spec/second.json", main("my%20models/pet.yaml", "Second"));
  await drop(page, `${scratch.path}/spec`);
  await page.getByLabel("Main file").selectOption("spec/second.json");
  await button(page, "Open").click();
  await expect(sourceTabs(page)).toHaveText(["Split", "Second"]);
});

test("a file reloads when it or one that it refers to is saved", async ({ page, open, scratch }) => {
  const path = await scratch.write("spec/api.json", main("models/pet.yaml"));
  const model = await scratch.write("spec/models/pet.yaml", pet("first"));
  await open([path]);
  await option(page, "getPet").click();
  await expect(field(page, "first")).toBeVisible();

  await rename(await scratch.write("spec/models/pet.new", pet("second")), model);
  await expect(field(page, "second")).toBeVisible();

  await scratch.write("spec/models/pet.yaml", "type: object\nproperties: a: b\n");
  await expect(page.getByRole("alert")).toContainText(/models\/pet\.yaml: .*line 2/i);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/models\/pet\.yaml: .*line 2/i);
  await expect(field(page, "second")).toBeVisible();

  await scratch.write("spec/api.json", '{\n"openapi": }');
  await expect(page.getByRole("alert")).toContainText(/line 2, column 12/i);
  await expect(field(page, "second")).toBeVisible();

  await rm(`${scratch.path}/spec`, { recursive: true });
  await expect(page.getByRole("alert")).toContainText("no such file");
  await scratch.write("spec/models/pet.yaml", pet("third"));
  await scratch.write("spec/api.json", main("models/pet.yaml"));
  await expect(field(page, "third")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(option(page, "getPet")).toHaveAttribute("aria-selected", "true");
});

test("another host is fetched from only after leave is given", async ({ page, open, scratch }) => {
  let requests = 0;
  const host = createServer((_, response) => response.end(pet(`remote${++requests}`)));
  const path = await scratch.write("api.json", main(`${await listen(host, 0)}/pet.yaml`));
  await open();
  await typeTarget(page, path);
  await page.keyboard.press("Enter");
  await option(page, "getPet").click();
  await button(page, "Allow and fetch").click();
  await expect(field(page, "remote1")).toBeVisible();
  await shutDown(host);
});

test("a command that fails says why, and can be edited", async ({ page, open }) => {
  await open();
  await typeTarget(page, "outshape-no-such-program --flag");
  await button(page, "Start").click();
  await expect(page.getByRole("alert")).toContainText("no such program is on the PATH");
  await button(page, "Edit").click();
  await expect(page.getByRole("textbox", { name: /^URL/ })).toHaveValue("outshape-no-such-program --flag");
  await typeTarget(page, fixture("sources/library.yaml"));
  await page.getByRole("radio", { name: "File" }).check();
  await page.getByRole("dialog").getByRole("button", { name: "Connect" }).click();
  await expect(sourceTabs(page)).toHaveText(["Library"]);
});

test("on a static host, pasted text and a URL open and outlast a reload", async ({ page, scratch }) => {
  await scratch.write("api.json", main("pet.yaml"));
  await scratch.write("pet.yaml", pet("nickname"));
  const root = fileURLToPath(new URL("../dist/page", import.meta.url));
  const asked: string[] = [];
  const site = new Hono()
    .use("/tools/outshape/*", serveStatic({ root, rewriteRequestPath: (path) => path.replace("/tools/outshape", "") }))
    .use((context, next) => asked.push(context.req.path) && next())
    .use(serveStatic({ root: scratch.path }));
  const host = createServer(getRequestListener(site.fetch, { overrideGlobalObjects: false }));
  const origin = await listen(host, 0);

  await page.goto(`${origin}/tools/outshape/`);
  await expect(page.getByText("served without Outshape's proxy")).toBeVisible();
  await paste(page, await readFile(fixture("sources/library.yaml"), "utf8"));
  await button(page, "Add a source").click();
  await typeTarget(page, `${origin}/api.json`);
  await button(page, "Connect").click();
  await option(page, "getPet").click();
  await expect(field(page, "nickname")).toBeVisible();
  await expect(button(page, "Run")).toBeDisabled();

  await page.reload();
  await expect(sourceTabs(page)).toHaveText(["Library", "Split"]);
  await expect(field(page, "nickname")).toBeVisible();
  expect(asked).toEqual(["/api.json", "/pet.yaml"]);
  await shutDown(host);
});

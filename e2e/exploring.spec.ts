import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, fixture, test } from "./support/test.ts";

const treeOf = (page: Page, name: string) => page.getByRole("tree", { name, exact: true });
const rowOf = (page: Page, tree: string, name: RegExp) => treeOf(page, tree).getByRole("treeitem", { name });
const choose = (page: Page, name: RegExp) => page.getByRole("option", { name }).first().click();
const tab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).first().click();

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
}

async function copied(page: Page, item: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("region", { name: "Field", exact: true }).getByRole("button", { name: "Copy" }).click();
  await page.getByRole("menuitem", { name: item, exact: true }).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

test("an operation's responses are browsed by mouse and keyboard, down to the source text", async ({ page, open }) => {
  await open([fixture("library.yaml")]);
  await choose(page, /listBooks/);
  await expect(page.locator("strong", { hasText: "title" })).toBeVisible();
  await expect(treeOf(page, "Output").getByRole("treeitem")).toHaveText([
    /^books Book\[\] required/,
    /^next string or null/,
  ]);

  await rowOf(page, "Output", /^books/).click();
  await expect(rowOf(page, "Output", /^isbn/)).toContainText("read-only");
  await expect(rowOf(page, "Output", /^shelfMark/)).toContainText("deprecated");
  await expect(rowOf(page, "Output", /^sequel/)).toContainText("recursive");
  await expect(rowOf(page, "Output", /^cover/)).toContainText("Picture");
  for (const key of ["Down", "Down", "Down", "Down", "Right"]) await page.keyboard.press(`Arrow${key}`);
  await expect(rowOf(page, "Output", /^one of/)).toHaveText([/paper Paper/, /audio Audio/]);
  await expect(page).toHaveURL(/tool=listBooks.*field=\/books\/copy/);
  await expectAccessible(page);

  await page.reload();
  await expect(rowOf(page, "Output", /^copy/)).toHaveAttribute("aria-selected", "true");
  await tab(page, "Source");
  await expect(page.getByText("library.yaml:61")).toBeVisible();
  await expect(page.locator(".monaco-editor").getByText("oneOf")).toBeVisible();

  await tab(page, "Output");
  await page.getByRole("button", { name: "1 header" }).click();
  await expect(page.getByRole("row", { name: "X-Total integer Books on all pages" })).toBeVisible();
  await page.getByRole("combobox", { name: "Media type" }).first().selectOption("text/plain");
  await expect(treeOf(page, "Output").getByRole("treeitem")).toHaveText([/^value string/]);
  await page.getByRole("combobox", { name: "Status" }).first().selectOption("404");
  await expect(rowOf(page, "Output", /^reason/)).toBeVisible();
  await tab(page, "Input");
  await expect(rowOf(page, "Input", /^shelf/)).toContainText(/in query.*1–64 characters/);

  await choose(page, /clearBooks/);
  await tab(page, "Output");
  await expect(page.getByText("The 204 response describes no body.")).toBeVisible();
});

test("a field is found, filtered, copied and followed to its users", async ({ page, context, open }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open([fixture("library.yaml")]);
  await choose(page, /listBooks/);
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search all sources" }).fill("mislaid");
  await expect(page.getByRole("listbox", { name: "Hits" }).getByRole("option")).toHaveText([/Book › state = mislaid/]);
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(rowOf(page, "Schema", /^state/)).toHaveAttribute("aria-selected", "true");

  await page.goBack();
  await page.getByRole("button", { name: "Expand all" }).click();
  await expect(rowOf(page, "Output", /^length/)).toHaveCount(2);
  await page.getByRole("searchbox", { name: "Find a field" }).fill("in pages");
  await expect(treeOf(page, "Output").getByRole("treeitem")).toHaveText([/^books/, /^copy/, /paper/, /^length/]);
  await rowOf(page, "Output", /^length/).click();
  expect(await copied(page, "jq path")).toBe(".books[].copy.length");
  expect(await copied(page, "JSON Pointer")).toBe("/books/0/copy/length");
  await rowOf(page, "Output", /paper/).click();
  expect(JSON.parse(await copied(page, "Standalone schema"))).toMatchObject({ required: ["kind", "length"] });
  expect(JSON.parse(await copied(page, "Example value"))).toEqual({ kind: "paper", length: 8 });

  await page.getByRole("button", { name: "Go to definition" }).click();
  await expect(page.getByRole("heading", { name: "Paper" })).toBeVisible();
  await tab(page, "Used by");
  await page.getByRole("figure").getByRole("button", { name: "Book" }).click();
  await expect(page.getByRole("list", { name: "It refers to" }).getByRole("button")).toHaveCount(3);
  await expectAccessible(page);
  await page.getByRole("list", { name: "References" }).getByRole("button", { name: /^Page/ }).click();
  await expect(rowOf(page, "Schema", /^books/)).toHaveAttribute("aria-selected", "true");
});

test("a field is found 500 levels down, and stays selected when the file changes", async ({ page, open, scratch }) => {
  const toolsWith = (type: string) => {
    const outputSchema = `${'{"type":"object","properties":{"a":'.repeat(499)}{"properties":{"needle":{"type":"${type}"}}}${"}}".repeat(499)}`;
    return `{"tools":[{"name":"deep","inputSchema":{"type":"object"},"outputSchema":${outputSchema}}]}`;
  };
  await open([await scratch.write("deep.json", toolsWith("string"))]);
  await choose(page, /deep/);
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search all sources" }).fill("needle");
  await page.keyboard.press("Enter");
  await expect(rowOf(page, "Output", /^needle string/)).toHaveAttribute("aria-level", "500");
  await expect(treeOf(page, "Output")).toBeFocused();

  await scratch.write("deep.json", toolsWith("integer"));
  await expect(rowOf(page, "Output", /^needle integer/)).toHaveAttribute("aria-selected", "true");
});

test("an MTP command shows its usage", async ({ page, open, scratch }) => {
  const command = {
    name: "count",
    description: "Count words",
    args: [{ name: "--unit", type: "enum", values: ["word", "line"], default: "word" }],
    stdin: { contentType: "text/plain", description: "The text to count" },
    stdout: { contentType: "application/json" },
    examples: [{ description: "Count lines", command: "tally count --unit line" }],
  };
  const auth = { required: true, envVar: "TALLY_TOKEN", providers: [{ id: "key", type: "api-key" }] };
  await open([
    await scratch.write("tally.json", {
      specVersion: "2026-02-07",
      name: "tally",
      version: "1",
      description: "",
      auth,
      commands: [command],
    }),
  ]);
  await choose(page, /count/);
  await expect(page.getByText("This command gives no schema for its standard output.")).toBeVisible();
  await tab(page, "Usage");
  await expect(page.getByRole("region", { name: "Usage" })).toContainText(
    /--unit.*"word" \| "line".*The text to count.*application\/json.*tally count --unit line.*Required.*TALLY_TOKEN/,
  );
});

test("a fault marks its row, and row, finding and value reveal each other", async ({ page, open }) => {
  await open([fixture("library.yaml")]);
  await choose(page, /^Page/);
  await page.getByRole("button", { name: /paste/i }).first().click();
  await page.getByRole("textbox", { name: /reply/i }).focus();
  const book = { isbn: "9780000000002", state: "lent", copy: { kind: "audio", length: 90 } };
  await page.keyboard.insertText(JSON.stringify({ books: [book], next: null }));
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText(/invalid/i);

  const faulty = rowOf(page, "Schema", /^length error/);
  await expect(faulty).toContainText("duration");
  await page.getByRole("button", { name: "Collapse all" }).first().click();
  await expect(rowOf(page, "Schema", /^books holds a fault/)).toBeVisible();
  await page.getByRole("region", { name: "Findings" }).getByText(/90/).first().click();
  await expect(faulty).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("region", { name: "About the field" })).toContainText("90");

  await rowOf(page, "Schema", /^state/).click();
  await expect(rowOf(page, "Reply", /^state/)).toHaveAttribute("aria-selected", "true");
  await rowOf(page, "Reply", /^isbn/).click();
  await expect(rowOf(page, "Schema", /^isbn/)).toHaveAttribute("aria-selected", "true");
});

test("every use of a schema opens, and each view shows the side and media type that it names", async ({
  page,
  open,
  scratch,
}) => {
  const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });
  const json = (schema: object) => ({ content: { "application/json": { schema } } });
  const post = {
    operationId: "fileClaim",
    requestBody: {
      content: {
        "application/json": { schema: { properties: { reason: { type: "string" } } } },
        "multipart/form-data": { schema: { properties: { cost: ref("Price") } } },
      },
    },
    responses: { 200: { description: "Filed", ...json(ref("Claims")) } },
    callbacks: { paid: { "{$url}": { post: { requestBody: json({ properties: { refund: ref("Price") } }) } } } },
  };
  const schemas = {
    Claims: { type: "array", items: { type: "object", properties: { asked: ref("Price"), payer: ref("Payer") } } },
    Payer: { type: "object", properties: { iban: { type: "string" } } },
    Price: { type: "number" },
  };
  const description = {
    openapi: "3.1.0",
    info: { title: "Claims", version: "1" },
    paths: { "/claims": { post } },
    components: { schemas },
  };
  await open([await scratch.write("claims.json", JSON.stringify(description, null, 1))]);
  const uses = page.getByRole("list", { name: "References" }).getByRole("button");
  await choose(page, /^Price/);
  await tab(page, "Used by");
  await expect(uses).toHaveText([
    /^Claims.*asked/,
    /input.*cost as multipart/,
    /callback.*paid/,
    /200.*through Claims/,
  ]);
  await uses.filter({ hasText: "callback" }).click();
  await expect(page.locator(".monaco-editor").getByText("refund")).toBeVisible();
  await page.goBack();
  await uses.filter({ hasText: "multipart" }).click();
  await expect(rowOf(page, "Input", /^cost Price number/)).toHaveAttribute("aria-selected", "true");

  await tab(page, "Types");
  await expect(page).toHaveURL(/side=input/);
  await page.reload();
  await expect(page.getByLabel("Side")).toHaveValue("input");
  await expect(page.locator(".monaco-editor").getByText("cost")).toBeVisible();
  await tab(page, "Input");
  await page.getByRole("combobox", { name: "Media type of the body" }).selectOption("application/json");
  await page.getByRole("button", { name: "Expand all" }).first().click();
  await expect(treeOf(page, "Input").getByRole("treeitem")).toHaveText([/^body/, /^reason/]);
  await tab(page, "Output");
  await tab(page, "Types");
  await expect(page.getByLabel("Side")).toHaveValue("output");

  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("combobox", { name: "Search all sources" }).fill("fileClaim.payer.iban");
  await page.keyboard.press("Enter");
  await expect(rowOf(page, "Output", /^iban/)).toHaveAttribute("aria-selected", "true");
  await expect(page.getByText("A list, object[]")).toBeVisible();
  await page.getByRole("button", { name: "Collapse all" }).first().click();
  await page.getByRole("searchbox", { name: "Find a field" }).fill("iban");
  await expect(treeOf(page, "Output").getByRole("treeitem")).toHaveText([/^payer/, /^iban/]);
  await page.getByRole("searchbox", { name: "Find a field" }).fill("");
  await expect(treeOf(page, "Output").getByRole("treeitem")).toHaveText([/^asked/, /^payer/, /^iban/]);
});

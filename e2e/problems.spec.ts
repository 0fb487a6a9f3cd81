import AxeBuilder from "@axe-core/playwright";
import { button, option } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const inputSchema = { type: "object" };
const tools = [
  { name: "sound", inputSchema, outputSchema: { type: "object", properties: { n: { type: "integer" } } } },
  { name: "vague", inputSchema, outputSchema: { type: "object" } },
  { name: "tide.get", inputSchema },
  {
    name: "dangling",
    inputSchema,
    outputSchema: {
      type: "object",
      properties: { parameters: { properties: { pet: { $ref: "#/$defs/Pets" } } } },
      $defs: { Pet: {} },
    },
  },
];

test("faults in definitions are badged and listed, and portability is a table of its own", async ({
  page,
  open,
  scratch,
}) => {
  const file = await scratch.write("tools.json", { protocolVersion: "2025-11-25", tools });
  await open([file]);
  await expect(option(page, "dangling").getByTitle(/1 error/)).toBeVisible();

  await page.getByRole("tab", { name: /^Problems/ }).click();
  const problems = page.getByRole("region", { name: "Problems" });
  await expect(problems).toContainText("3 of 4 tools have an output schema");
  await problems.getByRole("listitem").filter({ hasText: "#/$defs/Pet" }).click();
  await expect(option(page, "dangling")).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("treeitem", { name: /^pet/ })).toHaveAttribute("aria-selected", "true");
  await expect(problems).toContainText(/tools\.json:\d+:\d+.*"\$ref": "#\/\$defs\/Pets"/);
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);
  await button(page, "1 saying nothing").click();
  await expect(problems.getByRole("listitem")).toHaveText(["vague"]);
  await problems.getByRole("searchbox").fill("tide");
  await expect(problems).toContainText("No tool matches");
  await button(page, "1 without").click();
  await expect(problems.getByRole("listitem")).toHaveText(["tide.get"]);

  await page.getByRole("tab", { name: "Portability" }).click();
  const table = page.getByRole("region", { name: "Tools by clients" });
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight"])
    await table.press(key);
  const rules = page.getByRole("region", { name: "Rules" });
  await expect(rules).toContainText(/tide\.get in Claude API.*Refuses the tool/);
  await expect(rules.getByRole("link")).toHaveAttribute("href", /^https:\/\/platform\.claude\.com\//);
  const strict = table.getByRole("columnheader", { name: "OpenAI strict" });
  await expect(strict).toHaveCount(0);
  await rules.getByRole("radio", { name: /^All/ }).check();
  await expect(strict).toHaveCount(1);
  expect((await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id)).toEqual([]);

  await page.getByRole("tab", { name: /^Problems/ }).click();
  await scratch.write("tools.json", { protocolVersion: "2025-11-25", tools: tools.slice(0, 3) });
  await expect(problems).toContainText("No faults in the definitions");
});

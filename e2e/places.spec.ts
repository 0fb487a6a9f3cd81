import { button, runTool } from "./support/steps.ts";
import { expect, fixture, test } from "./support/test.ts";

test("each place of a finding shows its own value and hint", async ({ page, open, scratch }) => {
  const outputSchema = { type: "object", properties: { paints: { items: { enum: ["crimson", "indigo"] } } } };
  const result = {
    content: [{ type: "text", text: "Three." }],
    structuredContent: { paints: ["crimsen", "teal", "Indigo"] },
  };
  const tools = await scratch.write("canned.json", JSON.stringify([{ name: "paints", outputSchema, result }]));
  await open(["--", process.execPath, fixture("canned-mcp.mjs"), tools]);
  await runTool(page, "paints", /^Invalid: 1 fault/);

  const findings = page.getByRole("region", { name: "Findings" });
  await expect(findings).toContainText(/is "crimsen".*Did you mean "crimson"/);
  await button(page, "Next place").click();
  await expect(findings).toContainText('is "teal"');
  await expect(findings).not.toContainText("Did you mean");
  await button(page, "Next place").click();
  await expect(findings).toContainText(/is "Indigo".*Did you mean "indigo"/);
});

import { fileURLToPath } from "node:url";
import { button, option, verdict } from "./support/steps.ts";
import { expect, test } from "./support/test.ts";

const SERVER = fileURLToPath(
  new URL("../node_modules/@modelcontextprotocol/server-everything/dist/index.js", import.meta.url),
);

/** Each tool, the fields to fill, and something that its reply says. */
const TOOLS: [name: string, fields: Record<string, string>, says: RegExp][] = [
  ["echo", { message: "hello" }, /Echo: hello/],
  ["get-annotated-message", {}, /Error: Operation failed/],
  ["get-env", {}, /"PATH"/],
  ["get-resource-links", {}, /demo:\/\/resource/],
  ["get-resource-reference", {}, /plaintext resource/],
  ["get-structured-content", {}, /humidity/],
  ["get-sum", { a: "2", b: "3" }, /is 5/],
  ["get-tiny-image", {}, /MCP logo/],
  // Its default is to download a file.
  ["gzip-file-as-resource", { data: "data:text/plain,hello" }, /README.md.gz/],
  ["toggle-simulated-logging", {}, /Started simulated/],
  ["toggle-subscriber-updates", {}, /Started simulated/],
  ["trigger-long-running-operation", { duration: "0.1" }, /operation completed/],
  ["trigger-elicitation-request", {}, /Name: Robin/],
  ["trigger-url-elicitation", { url: "http://127.0.0.1/visit" }, /completed/],
  ["simulate-research-query", { topic: "tides" }, /Research Report: tides/],
];

test("every tool of the reference server runs from the page", async ({ page, open }) => {
  await open(["--env", "GZIP_ALLOWED_DOMAINS=localhost", "--", process.execPath, SERVER]);
  await expect(page.getByRole("option")).toHaveCount(TOOLS.length);
  const playground = page.getByRole("region", { name: "Playground" });

  for (const [name, fields, says] of TOOLS) {
    await option(page, name).click();
    for (const [field, value] of Object.entries(fields))
      await playground.getByRole("textbox", { name: field, exact: true }).fill(value);
    if (["get-annotated-message", "get-structured-content"].includes(name)) {
      await playground.getByRole("combobox").first().selectOption({ index: 1 });
    }
    await button(page, "Run").click();
    if (name === "trigger-elicitation-request") {
      await page.getByRole("dialog").getByRole("textbox").first().fill("Robin");
      await button(page, "Send").click();
    }
    if (name === "trigger-url-elicitation") await button(page, "Continue").click();
    await expect(playground, name).toContainText(says);
    await expect(verdict(page), name).toHaveText(name === "get-structured-content" ? /Valid/ : /Unchecked/);
  }
});

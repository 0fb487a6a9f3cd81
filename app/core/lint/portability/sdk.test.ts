import { expect, test } from "vitest";
import { sampleOf } from "../testing/mutations.ts";
import { fateOf, sdksFor } from "../testing/sdk-clients.ts";
import { toolWith } from "../testing/sources.ts";
import { checkCase, nameIn, toolCases, toolDisagreement } from "../testing/tool-cases.ts";

const RUNS = Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 300);

test("right tools of every revision pass here and in both clients", async () => {
  for (const each of toolCases(false)) {
    const { findings } = await checkCase(each);
    expect(
      findings.filter(({ severity }) => severity !== "warning"),
      each.label,
    ).toEqual([]);
    for (const sdk of sdksFor(each.protocol)) expect(await fateOf(sdk, each), each.label).toBe("passes");
  }
});

test("Portability marks exactly what a TypeScript client refuses, and that is an error or has a note", async () => {
  const wrong = [];
  let refusals = 0;
  for (const each of sampleOf(toolCases(), RUNS, 13)) {
    for (const sdk of sdksFor(each.protocol)) {
      // No client holds a tool's error to its schema, so what fails here fails by the definition alone.
      const failing = { ...each, result: { ...(each.result as object), structuredContent: undefined, isError: true } };
      const fate = await fateOf(sdk, failing, nameIn(each));
      if (fate !== "passes") refusals += 1;
      wrong.push(await toolDisagreement(sdk, failing, fate));
    }
  }
  expect(wrong.filter(Boolean)).toEqual([]);
  expect(refusals).toBeGreaterThan(Math.min(RUNS, 1000) / 2);
}, 900_000);

test.each([
  [["z"], "call fails", ["mcp-repeated-id"]],
  [[], "passes", []],
])(
  "after an output schema of the same identifier that requires %j, a right reply: %s",
  async (required, fate, rules) => {
    const outputSchema = { $id: "https://example.com/reply", type: "object", required: [] };
    const tools = [
      toolWith({ name: "first", outputSchema: { ...outputSchema, required } }),
      toolWith({ outputSchema }),
    ];
    const script = { protocol: "2025-11-25", tools, result: { content: [], structuredContent: {} } };
    for (const sdk of sdksFor(script.protocol)) expect(await fateOf(sdk, script)).toBe(fate);
    const { findings, table } = await checkCase(script);
    expect(findings.map(({ rule }) => rule)).toEqual(rules);
    expect("sdk-repeated-id" in table.rules).toBe(fate !== "passes");
  },
);

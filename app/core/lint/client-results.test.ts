import { expect, test } from "vitest";
import { sampleOf } from "./testing/mutations.ts";
import { disagreement, judgeCase, resultCases } from "./testing/result-cases.ts";
import { fateOf, sdksFor } from "./testing/sdk-clients.ts";

const RUNS = Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 300);

test("right results of every revision pass here and in both clients", async () => {
  for (const each of resultCases(false)) {
    const { findings } = await judgeCase(each);
    expect(findings, each.label).toEqual([]);
    for (const sdk of sdksFor(each.protocol)) expect(await fateOf(sdk, each), each.label).toBe("passes");
  }
}, 60_000);

test("what a TypeScript client refuses is an error or has a note that names it, and no note is false", async () => {
  const wrong = [];
  let refusals = 0;
  for (const each of sampleOf(resultCases(), RUNS, 13)) {
    for (const sdk of sdksFor(each.protocol)) {
      const fate = await fateOf(sdk, each);
      if (fate !== "passes") refusals += 1;
      wrong.push(await disagreement(sdk, each, fate));
    }
  }
  expect(wrong.filter(Boolean)).toEqual([]);
  expect(refusals).toBeGreaterThan(Math.min(RUNS, 1000) / 2);
}, 900_000);

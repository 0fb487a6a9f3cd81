import fc from "fast-check";
import { expect, test } from "vitest";
import { schemas, values } from "../export/testing/arbitraries.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { judgeValue } from "./judge.ts";

test("a schema that is compiled piecemeal gives the same verdict and findings", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(schemas, fc.array(values, { minLength: 5 }), (schema, samples) => {
      const view = viewOfSchema(schema);
      for (const value of samples) {
        const [whole, piecemeal] = [false, true].map((piecemeal) => {
          const { outcome, findings } = judgeValue(view, value, { formats: "assert", piecemeal });
          return { outcome, findings };
        });
        expect(piecemeal).toEqual(whole);
        outcomes.add(whole.outcome);
      }
    }),
    { seed: 17, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 100) },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(["valid", "invalid"]));
});

test.each([{ required: [""] }, { dependentRequired: { a: [""] } }])("%j asks for the empty name", (schema) => {
  const outcomeOf = (value) => judgeValue(viewOfSchema(schema), value, { formats: "assert" }).outcome;
  expect([outcomeOf({ a: 1 }), outcomeOf({ a: 1, "": 1 })]).toEqual(["invalid", "valid"]);
});

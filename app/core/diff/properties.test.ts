import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Finding } from "../model.ts";
import { linesOf, schemaChanges } from "./testing/changes.ts";
import { mutationOf, type Plain, respelled, SCALARS, schemas, VALUES } from "./testing/random.ts";

const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
const numRuns = Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 300);

/** The values that the first schema accepts and the second refuses. */
function lost(from: Plain, to: Plain, values: unknown[]) {
  const [first, second] = [ajv.compile(from), ajv.compile(to)];
  ajv.removeSchema(from).removeSchema(to);
  return values.filter((value) => first(value) && !second(value));
}

const pairs = (all: fc.Arbitrary<Plain>) =>
  all.chain((schema) => fc.tuple(fc.constant(schema), mutationOf(schema, all)));

test("a change that the validator can show is never passed as harmless", () => {
  const property = fc.property(pairs(schemas("all")), ([a, b]) => {
    for (const [side, from, to] of [
      ["input", a, b],
      ["output", b, a],
    ] as const) {
      const findings = schemaChanges(a, b, side);
      // These two are harmless by rule, though a validator can tell.
      const isForgiven = ({ rule, message }: Finding) => rule === "field-added" || message.includes("is an object");
      if (findings.some((finding) => finding.severity !== "info" || isForgiven(finding))) continue;
      expect(lost(from, to, VALUES), `${side}: ${linesOf(findings)}`).toEqual([]);
    }
  });
  fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
});

test("a breaking change to a scalar has a value that shows it", () => {
  const property = fc.property(pairs(schemas("scalars")), ([a, b]) => {
    const errors = schemaChanges(a, b, "input").filter(({ severity }) => severity === "error");
    if (errors.length > 0) expect(lost(a, b, SCALARS), `${linesOf(errors)}`).not.toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
});

test("every example is accepted by one version and refused by the other, says a stock validator", () => {
  let seen = 0;
  const property = fc.property(pairs(schemas("all")), ([a, b]) => {
    for (const [side, from, to, version] of [
      ["input", a, b, "old"],
      ["output", b, a, "new"],
    ] as const) {
      for (const { example, severity, acceptedBy, message } of schemaChanges(a, b, side)) {
        // Ajv lets an empty list pass `contains` when `prefixItems` stands beside it.
        if (
          example === undefined ||
          (JSON.stringify(example).includes("[]") && JSON.stringify([a, b]).includes("contains"))
        )
          continue;
        seen += 1;
        expect([severity, acceptedBy, lost(from, to, [example])], message).toEqual(["error", version, [example]]);
      }
    }
  });
  fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
  expect(seen).toBeGreaterThan(numRuns / 2);
});

test("a breaking change that some value shows comes with an example", () => {
  const property = fc.property(pairs(schemas("positive")), ([a, b]) => {
    const errors = schemaChanges(a, b, "input").filter(({ severity }) => severity === "error");
    if (errors.length === 0 || errors.some(({ example }) => example !== undefined)) return;
    expect(lost(a, b, VALUES).slice(0, 1), `${linesOf(errors)}`).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns, endOnFailure: true });
});

test("a schema and another spelling of it show no change", () => {
  const property = fc.property(schemas("positive"), (schema) => {
    const other = respelled(schema);
    expect([...lost(schema, other, VALUES), ...lost(other, schema, VALUES)]).toEqual([]);
    expect(linesOf([...schemaChanges(schema, other, "input"), ...schemaChanges(schema, other, "output")])).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
});

import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { linesOf, schemaChanges } from "./testing/changes.ts";
import { mutationOf, type Plain, respelled, SCALARS, schemas, VALUES } from "./testing/random.ts";

const ajv = new Ajv2020({ strict: false, validateSchema: false, code: { optimize: false } });
const numRuns = 300;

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
      // A new field is harmless by rule, though a validator can tell.
      if (findings.some(({ severity, rule }) => severity !== "info" || rule === "field-added")) continue;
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

test("a schema and another spelling of it show no change", () => {
  const property = fc.property(schemas("positive"), (schema) => {
    const other = respelled(schema);
    expect([...lost(schema, other, VALUES), ...lost(other, schema, VALUES)]).toEqual([]);
    expect(linesOf([...schemaChanges(schema, other, "input"), ...schemaChanges(schema, other, "output")])).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns, endOnFailure: true });
});

import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { viewOfSchema } from "../../schema/standalone.ts";
import { object } from "../../sources/testing/load.ts";
import { judgeValue } from "../judge.ts";
import { pointersOf } from "../testing/judge.ts";

const LEAVES = [
  [{ type: "string", minLength: 2 }, "ab"],
  [{ type: "integer", minimum: 0 }, 3],
  [{ type: "boolean" }, true],
  [{ enum: ["red", "blue"] }, "red"],
  [{ type: "string", pattern: "^x" }, "xy"],
];

/** Builds a schema and a value that fits it, taking each choice from `next`. */
function generate(next) {
  const $defs = {};
  let names = 0;
  const record = (depth) => {
    const fields = Array.from({ length: 1 + next(3) }, () => [`f${names++}`, part(depth - 1)]);
    const pick = (index) => Object.fromEntries(fields.map(([name, pair]) => [name, pair[index]]));
    return [object(pick(0)), pick(1)];
  };
  const define = (schema, name = `D${names++}`) => {
    $defs[name] = schema;
    return { $ref: `#/$defs/${name}` };
  };
  const variant = (kind, [schema, value]) => [
    object({ ...schema.properties, kind: { const: kind } }, next(2) ? { additionalProperties: false } : {}),
    { ...value, kind },
  ];
  const kinds = [
    record,
    (depth) =>
      (([schema, value]) => [{ type: "array", items: schema }, [value, structuredClone(value)]])(part(depth - 1)),
    (depth) => (([schema, value]) => [define(schema), value])(part(depth - 1)),
    (depth) => (([schema, value]) => [{ anyOf: [schema, { type: "null" }] }, value])(record(depth)),
    (depth) => {
      const [a, b] = [record(depth), record(depth)];
      return [
        { allOf: [define(a[0]), b[0]], ...(next(2) && { unevaluatedProperties: false }) },
        { ...a[1], ...b[1] },
      ];
    },
    (depth) => {
      const branches = Array.from({ length: 2 + next(3) }, (_, index) => variant(`k${index}`, record(depth)));
      const schemas = branches.map(([schema]) => (next(2) ? define(schema) : schema));
      return [{ [next(2) ? "oneOf" : "anyOf"]: schemas }, branches[next(branches.length)][1]];
    },
    (depth) => {
      const name = `D${names++}`;
      const [leaf, value] = variant("leaf", record(depth));
      const node = object({ of: { type: "array", items: { $ref: `#/$defs/${name}` } }, kind: { const: "node" } });
      return [define({ oneOf: [node, leaf] }, name), { kind: "node", of: [{ kind: "node", of: [value] }] }];
    },
  ];
  const part = (depth) =>
    depth <= 0 || next(5) === 0 ? LEAVES[next(LEAVES.length)] : kinds[next(kinds.length)](depth);
  const [schema, value] = record(4);
  return [{ ...schema, $defs }, value];
}

const leavesOf = (parent, pointer = "") =>
  Object.entries(parent).flatMap(([key, child]) =>
    typeof child === "object" ? leavesOf(child, `${pointer}/${key}`) : [{ parent, key, pointer: `${pointer}/${key}` }],
  );

test("one broken leaf is exactly one error, at that leaf", () => {
  const choices = fc.array(fc.nat(1000), { minLength: 300, maxLength: 300 });
  fc.assert(
    fc.property(
      choices,
      fc.nat(),
      fc.constantFrom(null, -1, 1.5, "", "other", [], {}, false, undefined),
      (numbers, which, wrong) => {
        const queue = [...numbers];
        const [schema, value] = generate((bound) => (queue.pop() ?? 0) % bound);
        const second = new Validator(structuredClone(schema), "2020-12");
        const view = viewOfSchema(schema);
        expect([second.validate(value).valid, judgeValue(view, value, { formats: "assert" }).outcome]).toEqual([
          true,
          "valid",
        ]);

        const broken = structuredClone(value);
        const leaves = leavesOf(broken);
        const { parent, key, pointer } = leaves[which % leaves.length];
        if (wrong === undefined && !Array.isArray(parent)) delete parent[key];
        else parent[key] = wrong ?? null;
        fc.pre(!second.validate(broken).valid);
        expect(pointersOf(judgeValue(view, broken, { formats: "assert" }))).toEqual([[pointer]]);
      },
    ),
    { seed: 4, numRuns: Number(process.env.OUTSHAPE_FUZZ_RUNS ?? 200) },
  );
});

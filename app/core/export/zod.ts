import type { SchemaView } from "../schema/model.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { referenceName, referenceTo } from "../schema/walk.ts";
import { GLOBALS, typeName } from "./identifiers.ts";
import { Pool } from "./pool.ts";
import { dependencyOrder, resolvedRoot } from "./references.ts";
import { comment } from "./syntax.ts";
import { expressionOf, type ModuleWriter } from "./zod/expression.ts";
import { gapsOf, leadingTo } from "./zod/gaps.ts";
import { HELPERS } from "./zod/helpers.ts";
import { otherFieldsOf } from "./zod/types.ts";

const SAME_VALUE = new Set(["$ref", "allOf", "anyOf", "oneOf"]);

export const zodOf = (view: SchemaView, name: string): string => zodModuleOf([[name, view]]);

/** Named schemas and all that they reach, as Zod 4. The first comment lists what it does not check. */
export function zodModuleOf(roots: [name: string, view: SchemaView][]): string {
  const pool = new Pool(typeName, [...GLOBALS, "Infinity", "Number"]);
  const names = roots.map(([name, view]) => pool.define(name, view, resolvedRoot(view)));
  const root = { anyOf: names.map((name) => ({ $ref: referenceTo(name) })) };
  const pooled = viewOfBundle({ root, definitions: Object.fromEntries(pool.drain()) });

  const gaps = new Set<string>();
  const inexact = leadingTo(pooled, (schema) => gapsOf(schema).map((gap) => gaps.add(gap)).length > 0);
  const closed = leadingTo(
    pooled,
    (schema) => otherFieldsOf(schema) === false,
    (keyword) => SAME_VALUE.has(keyword),
  );
  const used = new Set<string>();
  const declared = new Set<string>();
  const writer: ModuleWriter = {
    code: (schema, within) => expressionOf(schema, within, writer),
    use(helper) {
      used.add(helper);
      return helper;
    },
    isExact: (schema) => !inexact.has(schema),
    isClosed: (schema) => closed.has(schema),
    leaveOut: (what) => gaps.add(what),
    reference($ref) {
      const target = referenceName($ref);
      return declared.has(target) ? target : `z.lazy(() => ${target})`;
    },
  };

  const { order, recursive } = dependencyOrder(pooled);
  const statements = order.map((each) => {
    const code = writer.code(pooled.definition(each));
    declared.add(each);
    // TypeScript cannot infer a type that refers to itself.
    return `export const ${each}${recursive.has(each) ? ": z.ZodType" : ""} = ${code};\n`;
  });
  const unchecked = [
    "This accepts more than its schema does. It does not check:",
    ...[...gaps].map((gap) => `- ${gap}`),
  ];
  return [
    `${gaps.size > 0 ? comment(unchecked.join("\n")) : ""}import { z } from "zod";\n`,
    ...Object.entries(HELPERS).flatMap(([helper, code]) => (used.has(helper) ? `${code}\n` : [])),
    ...statements,
    ...[...new Set(names)].map((name) => `export type ${name} = z.infer<typeof ${name}>;\n`),
  ].join("\n");
}

// Which reads may show the ids that some chosen tools need, judged before any reply by routes, names and schemas.
import { cached } from "../cached.ts";
import type { Schema } from "../schema/model.ts";
import { shapeOf } from "../schema/shape.ts";
import { viewOf } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { routeShape, toolNouns } from "./inputs.ts";
import type { ToolPlan } from "./plan.ts";
import { fieldKey, listKey, lookupsOf, nounKeys } from "./stock.ts";
import { nounsOf, plainName, wordsOf } from "./words.ts";

const SUPPLIERS_OF_A_KEY = 3;
const DEEPEST = 3;

/** The keys of the records that its schema declares. */
function declaredKeys(source: Source, { id }: ToolPlan): string[] {
  const view = viewOf(source, { tool: id, side: "output" });
  const keys: string[] = [];
  const pending = new Map<Schema, number>(view ? [[view.root, 0]] : []);
  for (const [written, depth] of view ? pending : []) {
    const { schema, name = "" } = shapeOf(view as NonNullable<typeof view>, written);
    keys.push(...nounsOf(wordsOf(name.split(".").at(-1) ?? "")).flatMap(nounKeys));
    if (schema.items !== undefined && !pending.has(schema.items)) pending.set(schema.items, depth);
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      keys.push(fieldKey(plainName(key)), ...nounsOf(wordsOf(key)).flatMap(nounKeys));
      if (depth + 1 < DEEPEST && !pending.has(field)) pending.set(field, depth + 1);
    }
  }
  return keys;
}

export function suppliersOf(source: Source, chosen: ToolPlan[], reads: ToolPlan[]): Set<ToolPlan> {
  const needs = ({ inputs, pinned }: ToolPlan) =>
    inputs.filter((input) => input.required && !input.listed && !pinned.has(input));
  const simplest = reads.toSorted((a, b) => needs(a).length - needs(b).length);
  const byKey = new Map<string, Set<ToolPlan>>();
  const file = (plan: ToolPlan, keys: string[]) => {
    for (const plans of keys.map((key) => cached(byKey, key, () => new Set())))
      if (plans.size < SUPPLIERS_OF_A_KEY) plans.add(plan);
  };
  for (const plan of simplest) {
    const { tool } = plan;
    file(plan, [
      ...(tool.kind === "http" ? [listKey(routeShape(tool.path))] : []),
      ...toolNouns(tool).flatMap(nounKeys),
    ]);
  }
  if (chosen.some((plan) => needs(plan).length > 0))
    for (const plan of simplest) file(plan, declaredKeys(source, plan));

  const found = new Set(chosen);
  for (const plan of found) {
    const lookups = needs(plan)
      .flatMap(lookupsOf)
      .filter(({ tie }) => tie !== "sibling");
    for (const { key } of lookups) for (const supplier of byKey.get(key) ?? []) found.add(supplier);
  }
  return found;
}

// A schema's constraints as short phrases.
import type { ExactNumber } from "../json/value.ts";
import type { SchemaObject } from "../schema/model.ts";
import { listOf, preview } from "../text/phrases.ts";
import type { SchemaOutline } from "./outline.ts";

type Numeric = number | ExactNumber;
type Chip = string | false | undefined;

const VALUES_SHOWN = 4;

/** An array's own constraints, then those of its items, which have no row of their own. */
export function chipsOf({ shape, element }: SchemaOutline, { withEnum }: { withEnum: boolean }): string[] {
  const inner = constraints(withEnum ? element.schema : { ...element.schema, enum: undefined });
  return element === shape ? inner : [...constraints(shape.schema), ...inner.map((chip) => `each ${chip}`)];
}

function constraints(schema: SchemaObject): string[] {
  const names = typeof schema.propertyNames === "object" ? constraints(schema.propertyNames) : [];
  const chips: Chip[] = [
    values(schema),
    schema.format,
    count(schema.minLength, schema.maxLength, "character"),
    schema.pattern !== undefined && `/${schema.pattern}/`,
    schema.contentMediaType,
    schema.contentEncoding,
    ...bounds(schema),
    schema.multipleOf !== undefined && `multiple of ${schema.multipleOf}`,
    count(schema.minItems, schema.maxItems, "item"),
    schema.uniqueItems && "unique",
    schema.contains !== undefined && count(schema.minContains, schema.maxContains, "matching item"),
    schema.prefixItems && (schema.items ?? schema.unevaluatedItems) === false && "no more items",
    count(schema.minProperties, schema.maxProperties, "field"),
    ...names.map((chip) => `keys ${chip}`),
    (schema.additionalProperties ?? schema.unevaluatedProperties) === false && "no other fields",
    ...Object.entries(schema.dependentRequired ?? {}).map(([name, others]) => `${name} needs ${listOf(others, "and")}`),
    schema.default !== undefined && `default ${preview(schema.default)}`,
  ];
  return chips.filter((chip): chip is string => Boolean(chip));
}

function values(schema: SchemaObject): Chip {
  const all = schema.const === undefined ? schema.enum : [schema.const];
  if (!all) return undefined;
  const shown = all.slice(0, VALUES_SHOWN).map((value) => preview(value));
  return all.length > VALUES_SHOWN ? `${shown.join(" | ")} +${all.length - VALUES_SHOWN}` : shown.join(" | ");
}

function count(least: number | undefined, most: number | undefined, noun: string): Chip {
  const unit = (last: number) => `${last} ${noun}${last === 1 ? "" : "s"}`;
  if (most === undefined) return least ? `≥ ${unit(least)}` : undefined;
  if (!least) return `≤ ${unit(most)}`;
  return least === most ? unit(most) : `${least}–${unit(most)}`;
}

function bounds({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: SchemaObject): Chip[] {
  const bound = (sign: string, value: Numeric | undefined) => value !== undefined && `${sign} ${value}`;
  const closed =
    minimum !== undefined && maximum !== undefined
      ? [`${minimum}${String(minimum).startsWith("-") ? " to " : "–"}${maximum}`]
      : [bound("≥", minimum), bound("≤", maximum)];
  return [bound(">", exclusiveMinimum), ...closed, bound("<", exclusiveMaximum)];
}

import { cached } from "../cached.ts";
import { childPointer, type Path } from "../json/pointer.ts";
import { isObject, type Json, keysOf } from "../json/value.ts";
import { declaring, schemasForChild } from "../schema/children.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";
import { listOf, quote } from "../text/phrases.ts";
import { applicable } from "./applicable.ts";
import { faultOf } from "./fault.ts";
import type { Matcher } from "./matcher.ts";
import type { Fault } from "./model.ts";

/** The schemas for some values, and what was worked out for the last of them, since rows tend to be alike. */
type Plan = { start: Schema[]; levels: Level[]; forObjects?: Level; forLists?: Level };

/** `null` stands for a field that is not declared. */
type Level = {
  schemas: SchemaObject[];
  listsFields: boolean;
  tupleLength: number;
  children: Map<string | number, Plan | null>;
};

const describesValues = (schema: Schema | undefined) =>
  typeof schema === "object" && Object.keys(schema).some((key) => key !== "$at");

function levelOf(matcher: Matcher, plan: Plan, value: Json): Level {
  const slot = Array.isArray(value) ? "forLists" : "forObjects";
  const fixed = plan[slot];
  if (fixed) return fixed;
  const { schemas, isFixed } = applicable(matcher, plan.start, value);
  const known = plan.levels.find(
    (level) => level.schemas.length === schemas.length && level.schemas.every((schema, i) => schema === schemas[i]),
  );
  if (known && !isFixed) return known;
  const isMap = schemas.some((schema) => describesValues(schema.additionalProperties ?? schema.unevaluatedProperties));
  const level: Level = {
    schemas,
    listsFields: !isMap && schemas.some(({ properties = {} }) => Object.keys(properties).length > 0),
    tupleLength: Math.max(0, ...schemas.map(({ prefixItems = [] }) => prefixItems.length)),
    children: new Map(),
  };
  plan.levels = [level, ...plan.levels.slice(0, 63)];
  if (isFixed) plan[slot] = level;
  return level;
}

/** The fields of a valid value that its schema does not declare, as one note. The keys of a map are not fields. */
export function undeclaredFields(matcher: Matcher, root: Schema, value: Json): Fault[] {
  const path: Path = [];
  const pointers: string[] = [];
  const names = new Set<string>();
  const plans = new Map<Schema, Plan>();

  const planFor = ({ schemas, listsFields }: Level, key: string | number): Plan | null => {
    const isNamed = (schema: SchemaObject) =>
      declaring(schema, String(key)).length > 0 || schema.required?.includes(String(key));
    if (typeof key === "string" && listsFields && !schemas.some(isNamed)) return null;
    const start = schemasForChild(schemas, key);
    return start.length === 1
      ? cached(plans, start[0] as Schema, () => ({ start, levels: [] }))
      : { start, levels: [] };
  };

  const visit = (plan: Plan, parent: Json) => {
    const level = levelOf(matcher, plan, parent);
    const children = parent as Record<string, Json>;
    for (const key of keysOf(parent)) {
      const kind = typeof key === "number" ? Math.min(key, level.tupleLength) : key;
      let inner = level.children.get(kind);
      if (inner === undefined) {
        inner = planFor(level, kind);
        level.children.set(kind, inner);
      }
      const child = children[key];
      if (inner === null) {
        names.add(String(key));
        pointers.push(childPointer("", ...path, key));
      } else if (inner.start.length > 0 && (isObject(child) || Array.isArray(child))) {
        path.push(key);
        visit(inner, child);
        path.pop();
      }
    }
  };
  if (isObject(value) || Array.isArray(value)) visit({ start: [root], levels: [] }, value);

  if (pointers.length === 0) return [];
  const message = `The schema does not declare the ${names.size > 1 ? "fields" : "field"} ${listOf([...names].map(quote), "and")}.`;
  const hint =
    "Spreading an upstream object into a reply is how secrets leak. Declare what is meant to be sent, and strip the rest.";
  return [faultOf({ rule: "undeclared-field", severity: "info", message, hint }, pointers)];
}

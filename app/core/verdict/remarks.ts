// What is worth saying of a value that its schema accepts.
import { cached } from "../cached.ts";
import { childPointer, type Path, pointerKeys, valueAt } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import type { Place } from "../model.ts";
import { declaring, schemasForChild } from "../schema/children.ts";
import type { Schema, SchemaObject } from "../schema/model.ts";
import { didYouMean } from "../text/nearest.ts";
import { listOf, preview, quote } from "../text/phrases.ts";
import { applicable } from "./applicable.ts";
import { type Strays, undeclaredFinding } from "./causes/undeclared.ts";
import { faultOf, MOST_PLACES, Places, retellable } from "./fault.ts";
import { type Remark, remarkOn } from "./field-remarks.ts";
import type { Matcher } from "./matcher.ts";
import type { Fault } from "./model.ts";
import { type Chooser, tagIn } from "./tags.ts";

const MOST_NAMES = 10_000;

/** The schemas for some values, and what was worked out for the last of them, since rows tend to be alike. */
type Plan = { start: Schema[]; levels: Level[]; forObjects?: Level; forLists?: Level; remark?: Remark };

/** `null` stands for a field that is not declared. */
type Level = {
  schemas: SchemaObject[];
  listsFields: boolean;
  tupleLength: number;
  tags: { chooser: Chooser; remark: Remark }[];
  children: Map<string | number, Plan | null>;
};

const describesValues = (schema: Schema | undefined) =>
  typeof schema === "object" && Object.keys(schema).some((key) => key !== "$at");

const unknownTag = ({ tags }: Chooser, at: Place | undefined): Remark => ({
  rule: "unknown-tag",
  at,
  applies: () => true,
  tell: (subject, tag) => ({
    message: `${subject} is ${preview(tag)}, which names no schema of its discriminator; expected ${listOf(tags().map(quote), "or")}.`,
    hint: `A generated client cannot tell which type to read.${didYouMean(String(tag), tags())}`,
  }),
});

function levelOf(matcher: Matcher, plan: Plan, value: Json): Level {
  const slot = Array.isArray(value) ? "forLists" : "forObjects";
  const { schemas, isFixed } = applicable(matcher, plan.start, value);
  const known = plan.levels.find(
    (level) => level.schemas.length === schemas.length && level.schemas.every((schema, i) => schema === schemas[i]),
  );
  if (known && !isFixed) return known;
  const isMap = schemas.some((schema) => describesValues(schema.additionalProperties ?? schema.unevaluatedProperties));
  const level: Level = {
    schemas,
    listsFields: !isMap && schemas.some(({ properties = {} }) => Object.keys(properties).length > 0),
    tupleLength: schemas.reduce((most, { prefixItems = [] }) => Math.max(most, prefixItems.length), 0),
    tags: schemas.flatMap((schema) => {
      const chooser = matcher.chooserAt(schema);
      return chooser ? [{ chooser, remark: unknownTag(chooser, schema.$at) }] : [];
    }),
    children: new Map(),
  };
  plan.levels = [level, ...plan.levels.slice(0, 63)];
  if (isFixed) plan[slot] = level;
  return level;
}

/** One note of the fields that the schema does not declare, and a warning for each remark. A map's keys are not fields. */
export function remarksOn(matcher: Matcher, root: Schema, value: Json): Fault[] {
  const { view, setting } = matcher;
  const path: Path = [];
  const room = { left: MOST_PLACES };
  const undeclared = new Places(room);
  const strays: Strays = { names: new Map(), isAllStray: false };
  const remarks = new Map<string, { remark: Remark; places: Places }>();
  const plans = new Map<Schema, Plan>();
  const pointerTo = (key: string | number) => () => childPointer("", ...path, key);

  const note = (remark: Remark, key: string | number) =>
    cached(remarks, `${remark.rule} ${remark.at}`, () => ({ remark, places: new Places(room) })).places.add(
      pointerTo(key),
    );

  const planFor = ({ schemas, listsFields }: Level, key: string | number): Plan | null => {
    const isNamed = (schema: SchemaObject) =>
      declaring(schema, String(key)).length > 0 || schema.required?.includes(String(key));
    if (typeof key === "string" && listsFields && !schemas.some(isNamed)) return null;
    const start = schemasForChild(schemas, key);
    const plan = () => ({ start, levels: [], remark: remarkOn(view, start, setting.kind !== undefined) });
    return start.length === 1 ? cached(plans, start[0] as Schema, plan) : plan();
  };

  const noteStray = ({ schemas }: Level, parent: Json, key: string) => {
    undeclared.add(pointerTo(key));
    if (strays.names.size >= MOST_NAMES || strays.names.has(key)) return;
    const declared = () => schemas.flatMap(({ properties = {} }) => Object.keys(properties));
    strays.names.set(key, () => declared().filter((name) => !Object.hasOwn(parent as object, name)));
  };

  /** Says whether the child is declared. */
  const visitChild = (level: Level, parent: Json, key: string | number, child: Json): boolean => {
    const kind = typeof key === "number" ? Math.min(key, level.tupleLength) : key;
    let plan = level.children.get(kind);
    if (plan === undefined) {
      plan = planFor(level, kind);
      level.children.set(kind, plan);
    }
    if (plan === null) {
      noteStray(level, parent, key as string);
      return false;
    }
    if (plan.remark?.applies(child)) note(plan.remark, key);
    if (typeof child === "object" && plan.start.length > 0 && (Array.isArray(child) || isObject(child))) {
      path.push(key);
      visit(plan, child);
      path.pop();
    }
    return true;
  };

  const noteUnknownTags = ({ tags }: Level, parent: Json) => {
    for (const { chooser, remark } of tags) {
      const tag = tagIn(chooser, parent);
      if (tag && chooser.choose(tag) === undefined) note(remark, chooser.property);
    }
  };

  // This runs for every row of a large reply, so it makes no list of keys and no iterator.
  const visit = (plan: Plan, parent: JsonObject | Json[]) => {
    const level = (Array.isArray(parent) ? plan.forLists : plan.forObjects) ?? levelOf(matcher, plan, parent);
    if (level.tags.length > 0) noteUnknownTags(level, parent);
    let hasDeclared = Array.isArray(parent);
    if (Array.isArray(parent)) {
      for (let index = 0; index < parent.length; index += 1) visitChild(level, parent, index, parent[index] as Json);
    } else for (const key in parent) if (visitChild(level, parent, key, parent[key] as Json)) hasDeclared = true;
    if (path.length === 0) strays.isAllStray = !hasDeclared && setting.kind !== undefined;
  };
  if (isObject(value) || Array.isArray(value)) visit({ start: [root], levels: [] }, value);

  const warnings = [...remarks.values()].map(({ remark, places }) => {
    const tell = (pointer: string) => {
      const key = pointerKeys(pointer).at(-1) ?? "";
      return remark.tell(/^\d+$/.test(key) ? "An item" : quote(key), valueAt(value, pointer) ?? null);
    };
    const words = tell(places.pointers[0] ?? "");
    return retellable(
      faultOf({ rule: remark.rule, severity: "warning", ...words, schemaPointer: remark.at }, places),
      tell,
    );
  });
  return undeclared.count === 0
    ? warnings
    : [...warnings, faultOf(undeclaredFinding(strays, value, setting), undeclared)];
}

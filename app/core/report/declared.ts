// What a source's success responses declare, and so what replies could show.
import { canonicalJson } from "../json/equal.ts";
import type { Output, Place, Tool } from "../model.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachSubschema, referenceName } from "../schema/walk.ts";
import { viewAt } from "../sources/select.ts";
import type { Source } from "../sources/source.ts";
import { preview } from "../text/phrases.ts";
import type { Coverage, Sighting, Unseen } from "./model.ts";
import type { Places } from "./places.ts";

const MOST_UNSEEN = 1000;

/** Keywords whose schemas test a value, and do not describe it. */
const TESTS = new Set(["not", "if", "propertyNames", "contains", "contentSchema"]);

function successOutputs({ kind, outputs }: Tool): Output[] {
  const successes = outputs.filter(({ status = "" }) => kind !== "http" || status.startsWith("2"));
  return successes.length > 0 ? successes : outputs.filter(({ status }) => status === "default");
}

/** Each schema that describes a part of these tools' successes, once. */
export function* describing(source: Source, tools: Tool[]): Generator<SchemaObject> {
  const visited = new WeakSet<SchemaObject>();
  for (const { schema, itemSchema } of tools.flatMap(successOutputs)) {
    const place = schema ?? itemSchema;
    if (place === undefined) continue;
    const view: SchemaView = viewAt(source, place);
    const pending: Schema[] = [view.root];
    for (const each of pending) {
      if (typeof each === "boolean" || each.writeOnly || visited.has(each)) continue;
      visited.add(each);
      yield each;
      forEachSubschema(each, (child, [keyword]) => TESTS.has(keyword as string) || pending.push(child));
      if (each.$ref !== undefined) pending.push(view.definition(referenceName(each.$ref)));
    }
  }
}

const placed = (schemas: Schema[]): Place[] =>
  schemas.flatMap((schema) => (typeof schema === "object" && !schema.writeOnly && schema.$at) || []);

/** A choice between null and one other schema is no union. */
function branchesOf({ oneOf = [], anyOf = [] }: SchemaObject): Place[] {
  const branches = [...oneOf, ...anyOf].filter((branch) => typeof branch === "object" && branch.type !== "null");
  return branches.length > 1 ? placed(branches) : [];
}

export function coverageOf(source: Source, tools: Tool[], places: Places, sightings: Map<string, Sighting>): Coverage {
  const counted = new Set<string>();
  const coverage: Coverage = { declared: 0, seen: 0, unseen: [] };
  for (const schema of describing(source, tools)) {
    if (schema.$at === undefined) continue;
    const [fields, branches] = [placed(Object.values(schema.properties ?? {})), branchesOf(schema)];
    const values = schema.enum?.filter((value) => value !== null) ?? [];
    if (fields.length + branches.length + values.length === 0) continue;
    const own = places.keyOf(schema.$at);
    if (counted.has(own)) continue;
    counted.add(own);

    const parent = sightings.get(own);
    const count = (kind: Unseen["kind"], at: Place, isSeen: boolean, suffix = "") => {
      coverage.declared += 1;
      if (isSeen) coverage.seen += 1;
      else if (parent && coverage.unseen.length < MOST_UNSEEN)
        coverage.unseen.push({ kind, at, label: places.describe(at).label + suffix, ...places.ownerOf(at) });
    };
    const isSeen = (at: Place) => parent !== undefined && sightings.has(places.keyOf(at));
    const shown = new Set(parent?.values);
    for (const at of fields) count("field", at, isSeen(at));
    for (const [index, at] of branches.entries()) count("branch", at, isSeen(at), `, branch ${index + 1}`);
    for (const value of values) count("value", schema.$at, shown.has(canonicalJson(value)), ` = ${preview(value, 40)}`);
  }
  return coverage;
}

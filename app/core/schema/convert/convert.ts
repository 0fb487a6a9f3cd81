import { childPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import type { Finding, Place } from "../../model.ts";
import { preview, quote } from "../../text/phrases.ts";
import { draftOf } from "../dialect.ts";
import type { Schema, SchemaObject } from "../model.ts";
import type { Resource } from "../registry.ts";
import { excusedFields } from "./excused.ts";
import { readKeywords } from "./keywords.ts";
import { applyOpenApiWords } from "./openapi-words.ts";
import { type Context, type DynamicScope, isOpenApi, type Site } from "./site.ts";

/** The scope after entering a resource. An anchor that is in scope already stays, as the outermost wins. */
export const enterScope = (scope: DynamicScope, anchors: DynamicScope): DynamicScope =>
  [...anchors.keys()].every((name) => scope.has(name)) ? scope : new Map([...anchors, ...scope]);

type Convert = (raw: Json | undefined, at: Place, outer: Context) => Schema;

/** Converts a schema of any dialect to plain 2020-12. References are named, not followed. */
export const convertSchema: Convert = (...start) => {
  // Each subschema is filled in from a queue, so that a deep schema cannot fill the call stack.
  const queue: (() => void)[] = [];
  const convert: Convert = (raw, at, outer) => {
    if (typeof raw === "boolean") return raw;
    const schema: SchemaObject = {};
    queue.push(() => {
      const made = isObject(raw) ? convertObject(raw, at, outer, schema, convert) : convertOther(raw, at, outer);
      if (made === schema) return;
      for (const keyword of Object.keys(schema)) delete schema[keyword as keyof SchemaObject];
      Object.assign(schema, made);
    });
    return schema;
  };
  const root = convert(...start);
  for (const fill of queue) fill();
  return root;
};

function broken(at: Place, context: Context, finding: Omit<Finding, "severity">): SchemaObject {
  context.report({ severity: "error", schemaPointer: at, ...finding });
  return { $at: at, $broken: finding.message };
}

function convertOther(raw: Json | undefined, at: Place, context: Context): SchemaObject {
  if (raw === null && context.registry.reading.manner === "openapi") {
    const message = "This schema is empty, so it allows any value.";
    context.report({ rule: "repaired-slip", severity: "warning", message, schemaPointer: at });
    return { $at: at };
  }
  const message = `A schema must be an object, true or false, not ${preview(raw ?? null)}.`;
  const hint = misplacedHint(raw, at);
  return broken(at, context, { rule: "invalid-keyword", message, hint });
}

function misplacedHint(raw: Json | undefined, at: Place): string | undefined {
  const [, keyword] = /\/properties\/(required|type|description|title|enum)$/.exec(at) ?? [];
  if (keyword && (keyword !== "type" || raw === "object"))
    return `Inside "properties" this names a field. If the keyword is meant, move "${keyword}" out beside "properties".`;
  return typeof raw === "string" ? `Write {"type": ${quote(raw)}}.` : undefined;
}

/** Fills `out` and returns it, or returns what is to take its place. */
function convertObject(raw: JsonObject, at: Place, outer: Context, out: SchemaObject, convert: Convert): SchemaObject {
  if (outer.depth > LIMITS.depth) {
    return broken(at, outer, {
      rule: "too-deep",
      message: `Schemas are nested over ${LIMITS.depth} deep here, which is the limit.`,
    });
  }
  const context = enter(outer, outer.registry.startingAt(at) ?? outer.resource);
  if (raw.$recursiveAnchor === true && context.draft === 2020)
    context.scope = enterScope(context.scope, new Map([["", at]]));
  out.$at = at;
  const site: Site = {
    raw,
    at,
    context,
    out,
    convert: (value, ...path) =>
      convert(
        value,
        childPointer(at, ...path),
        IN_PLACE.has(path[0])
          ? { ...context, excused: isExcused }
          : context.excused
            ? { ...context, excused: undefined }
            : context,
      ),
  };
  const isExcused = excusedFields(site);
  readKeywords(site);
  keepMeaningOfContains(site);
  if (outer.depth === 0 || at === context.resource.at) Object.assign(site.out, unknownDialect(at, context));
  return isOpenApi(site) ? applyOpenApiWords(site, isExcused) : site.out;
}

function unknownDialect(at: Place, context: Context): SchemaObject | undefined {
  const { declared, at: declaredAt } = context.resource;
  if (declared === undefined || draftOf(declared) !== undefined) return undefined;
  return broken(at, context, {
    rule: "unsupported-dialect",
    message: `The dialect ${quote(declared)} is not supported.`,
    hint: "Drafts 4, 6, 7, 2019-09 and 2020-12 are.",
    schemaPointer: `${declaredAt}/$schema`,
  });
}

const IN_PLACE = new Set<unknown>(["allOf", "anyOf", "oneOf", "then", "else"]);

/** Spelled out, since a spread costs several times as much and this runs for every schema. */
const enter = (outer: Context, resource: Resource): Context => ({
  registry: outer.registry,
  side: outer.side,
  excused: outer.excused,
  refer: outer.refer,
  report: outer.report,
  resource,
  draft: resource.draft,
  scope: resource.dynamicAnchors.size > 0 ? enterScope(outer.scope, resource.dynamicAnchors) : outer.scope,
  depth: outer.depth + 1,
});

/** Only from 2020-12 does `contains` count for `unevaluatedItems`. A double negation hides it again. */
function keepMeaningOfContains({ out, context }: Site): void {
  if (context.draft !== 2019 || out.contains === undefined || out.unevaluatedItems === undefined) return;
  const hidden: SchemaObject = { type: "array" };
  for (const keyword of ["contains", "minContains", "maxContains"] as const) {
    if (keyword in out) Object.assign(hidden, { [keyword]: out[keyword] });
    delete out[keyword];
  }
  out.allOf = [...(out.allOf ?? []), { $at: out.$at, not: { type: "array", not: hidden } }];
}

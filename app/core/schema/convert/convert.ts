import { childPointer } from "../../json/pointer.ts";
import { isObject, type Json } from "../../json/value.ts";
import { LIMITS } from "../../limits.ts";
import type { Place } from "../../model.ts";
import { preview, quote } from "../../text/phrases.ts";
import { draftOf } from "../dialect.ts";
import type { Schema, SchemaObject } from "../model.ts";
import type { Resource } from "../registry.ts";
import { readKeywords } from "./keywords.ts";
import { applyOpenApiWords, excusedFields } from "./openapi-words.ts";
import { type Context, type DynamicScope, isOpenApi, type Site } from "./site.ts";

/** The scope after entering a resource. An anchor that is in scope already stays, as the outermost wins. */
export const enterScope = (scope: DynamicScope, anchors: DynamicScope): DynamicScope =>
  [...anchors.keys()].every((name) => scope.has(name)) ? scope : new Map([...anchors, ...scope]);

/** Converts a schema of any dialect to plain 2020-12. References are named, not followed. */
export function convertSchema(raw: Json | undefined, at: Place, outer: Context): Schema {
  if (typeof raw === "boolean") return raw;
  const broken = (rule: string, message: string, hint?: string): SchemaObject => {
    outer.report({ rule, severity: "error", message, hint, schemaPointer: at });
    return { $at: at, $broken: message };
  };
  if (raw === null && outer.registry.reading.manner === "openapi") {
    outer.report({
      rule: "repaired-slip",
      severity: "warning",
      message: "This schema is empty, so it allows any value.",
      schemaPointer: at,
    });
    return { $at: at };
  }
  if (!isObject(raw)) {
    const hint = typeof raw === "string" ? `Write {"type": ${quote(raw)}}.` : undefined;
    return broken("invalid-keyword", `A schema must be an object, true or false, not ${preview(raw ?? null)}.`, hint);
  }
  if (outer.depth > LIMITS.depth)
    return broken("too-deep", `Schemas are nested over ${LIMITS.depth} deep here, which is the limit.`);

  const context = enter(outer, outer.registry.startingAt(at) ?? outer.resource);
  if (raw.$recursiveAnchor === true && context.draft === 2020)
    context.scope = enterScope(context.scope, new Map([["", at]]));
  const site: Site = {
    raw,
    at,
    context,
    out: { $at: at },
    convert: (value, ...path) =>
      convertSchema(value, childPointer(at, ...path), {
        ...context,
        excused: IN_PLACE.has(path[0]) ? isExcused : undefined,
      }),
  };
  const isExcused = excusedFields(site);
  readKeywords(site);
  keepMeaningOfContains(site);

  const { declared } = context.resource;
  if (declared !== undefined && draftOf(declared) === undefined && (outer.depth === 0 || at === context.resource.at)) {
    const message = `The dialect ${quote(declared)} is not supported.`;
    const hint = "Drafts 4, 6, 7, 2019-09 and 2020-12 are.";
    outer.report({
      rule: "unsupported-dialect",
      severity: "error",
      message,
      hint,
      schemaPointer: `${context.resource.at}/$schema`,
    });
    site.out.$broken = message;
  }
  return isOpenApi(site) ? applyOpenApiWords(site, isExcused) : site.out;
}

const IN_PLACE = new Set<unknown>(["allOf", "anyOf", "oneOf", "then", "else"]);

const enter = (outer: Context, resource: Resource): Context => ({
  ...outer,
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

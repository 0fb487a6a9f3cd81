import { childPointer, pointerKeys } from "../../json/pointer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject, setOwn, wordOf } from "../../json/value.ts";
import { ANNOTATIONS } from "../annotations.ts";
import type { SchemaObject } from "../model.ts";
import type { Registry, Resource, Target } from "../registry.ts";
import { typesOf } from "../walk.ts";
import { report, type Site } from "./site.ts";

export function applyOpenApiWords(site: Site, isExcused: (name: string) => boolean): SchemaObject {
  const { raw, out } = site;
  if (raw.example !== undefined) out.examples ??= [raw.example];
  if (out.properties || out.required) {
    const fields = asObject(raw.properties);
    const flagged = Object.keys(fields).filter((name) => asObject(fields[name]).required === true);
    const named = flagged.length > 0 ? [...new Set([...(out.required ?? []), ...flagged])] : (out.required ?? []);
    const required = named.filter((name) => !isExcused(name));
    if (required.length > 0) out.required = required;
    else delete out.required;
  }
  if (out.oneOf || out.anyOf) readTag(site);
  if (out.type === "string" && (raw.format === "int-or-string" || raw["x-kubernetes-int-or-string"] === true)) {
    const message = "Kubernetes declares its int-or-string as a string. It is read as a string or an integer.";
    report(site, "type", "repaired-slip", "warning", { message });
    out.type = ["string", "integer"];
  }
  if (raw.nullable === true && site.context.draft > 7) {
    const message =
      '"nullable" went out with OpenAPI 3.0, and other tools ignore it here. It is read as allowing null.';
    report(site, "nullable", "repaired-slip", "warning", { message, hint: 'Add "null" to the type, and to any enum.' });
  }
  return meansNullable(raw) ? allowNull(out) : out;
}

function readTag(site: Site): void {
  const { propertyName, mapping, defaultMapping } = asObject(site.raw.discriminator);
  if (typeof propertyName !== "string") return;
  site.out.$tag = { property: propertyName, mapping: completeMapping(site, asObject(mapping)) };
  const { registry, resource, scope, refer } = site.context;
  const fallback = typeof defaultMapping === "string" && mappedTarget(registry, defaultMapping, resource);
  if (fallback) site.out.$tag.fallback = refer(fallback, scope);
}

/** A discriminator's mapping holds a schema's name or a reference. */
export const mappedTarget = (registry: Registry, written: string, from: Resource): Target | undefined =>
  registry.resolve(childPointer("#/components/schemas", written), from) ?? registry.resolve(written, from);

/** A branch that the mapping leaves out is tagged by the name of its schema. */
function completeMapping({ raw, context: { registry, resource, scope, refer } }: Site, written: JsonObject) {
  const mapping: Record<string, string> = {};
  const add = (tag: string, reference: string) => {
    const target = mappedTarget(registry, reference, resource);
    if (target) setOwn(mapping, tag, refer(target, scope));
  };
  for (const [tag, reference] of Object.entries(written)) add(tag, wordOf(reference));
  const mapped = new Set(Object.values(mapping));
  for (const branch of asArray(raw.oneOf ?? raw.anyOf)) {
    const { $ref } = asObject(branch);
    const target = typeof $ref === "string" ? registry.resolve($ref, resource) : undefined;
    const name =
      target &&
      pointerKeys(`/${target.at}`)
        .at(-1)
        ?.replace(/(\.\w+)?#$/, "");
    if (target && name && !mapped.has(refer(target, scope)) && !Object.hasOwn(mapping, name)) add(name, String($ref));
  }
  return mapping;
}

const saysNullable = (schema: Json) => isObject(schema) && (schema.nullable === true || schema["x-nullable"] === true);

const isOnlyNote = (schema: Json) => ["type", "$ref", "properties", "enum"].every((key) => !(key in asObject(schema)));

/** Read to the letter, `allOf: [A, {nullable: true}]` refuses null, and so does a `oneOf` of two nullable branches. */
const meansNullable = (raw: JsonObject) =>
  saysNullable(raw) ||
  (Array.isArray(raw.allOf) && raw.allOf.some((part) => saysNullable(part) && isOnlyNote(part))) ||
  (Array.isArray(raw.oneOf) && raw.oneOf.filter(saysNullable).length > 1);

function allowNull(schema: SchemaObject): SchemaObject {
  const { $ref, allOf, anyOf, oneOf, not, $broken } = schema;
  if (($ref ?? allOf ?? anyOf ?? oneOf ?? not ?? schema.if ?? $broken) !== undefined || "const" in schema) {
    const entries = Object.entries(schema);
    const inner = Object.fromEntries(entries.filter(([key]) => key === "$at" || !ANNOTATIONS.has(key)));
    const notes = Object.fromEntries(entries.filter(([key]) => ANNOTATIONS.has(key)));
    return { ...notes, anyOf: [inner, { $at: schema.$at, type: "null" }] };
  }
  const types = typesOf(schema);
  if (types && !types.includes("null")) schema.type = [...types, "null"];
  if (schema.enum && !schema.enum.includes(null)) schema.enum = [...schema.enum, null];
  return schema;
}

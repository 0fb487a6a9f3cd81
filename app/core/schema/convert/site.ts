import { childPointer, type Path } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import type { Finding, Place } from "../../model.ts";
import { preview } from "../../text/phrases.ts";
import type { Draft } from "../dialect.ts";
import type { Schema, SchemaObject } from "../model.ts";
import type { Registry, Resource, Target } from "../registry.ts";

export type Side = "input" | "output";

/** The outermost place of each dynamic anchor on the way here. */
export type DynamicScope = ReadonlyMap<string, Place>;

/** What a schema inherits from those around it. */
export type Context = {
  registry: Registry;
  side: Side;
  resource: Resource;
  draft: Draft;
  scope: DynamicScope;
  depth: number;
  /** Fields that this side need not send, found in the schema that this one is an `allOf` part of. */
  excused?: (name: string) => boolean;
  /** The `$ref` under which a target is converted later. */
  refer(target: Target, scope: DynamicScope): string;
  report(finding: Finding): void;
};

/** One schema while it is converted. */
export type Site = {
  raw: JsonObject;
  at: Place;
  out: SchemaObject;
  context: Context;
  convert(value: Json | undefined, ...path: Path): Schema;
};

export const isOpenApi = (site: Site): boolean => site.context.registry.reading.manner === "openapi";

type Remark = { message: string; hint?: string };

export function report(site: Site, keyword: string, rule: string, severity: Finding["severity"], remark: Remark): void {
  site.context.report({ rule, severity, ...remark, schemaPointer: childPointer(site.at, keyword) });
}

/** The keyword has no meaning, so no value can be judged here. */
export function breaks(site: Site, keyword: string, remark: Remark, rule = "invalid-keyword"): void {
  report(site, keyword, rule, "error", remark);
  site.out.$broken ??= remark.message;
}

export function mustBe(site: Site, keyword: string, expected: string, hint?: string): Remark {
  return { message: `"${keyword}" must be ${expected}, not ${preview(site.raw[keyword] ?? null)}.`, hint };
}

/** Whether the form of an older draft, or a slip that no draft allows, is read as its author meant it. */
export function forgives(site: Site, form: "draft-07" | "draft-04" | "slip"): boolean {
  const { registry, resource } = site.context;
  const { manner } = registry.reading;
  if (manner === "openapi") return true;
  if (form === "slip" || resource.declared) return false;
  return manner === "any-draft" || manner === form;
}

/** The dialect forbids what stands here, though its meaning is plain. The caller converts that meaning. */
export function slips(site: Site, keyword: string, form: Parameters<typeof forgives>[1], remark: Remark): void {
  if (forgives(site, form)) report(site, keyword, "repaired-slip", "warning", remark);
  else breaks(site, keyword, remark);
}

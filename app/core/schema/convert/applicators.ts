import { childPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, mapValues, setOwn } from "../../json/value.ts";
import { draftName } from "../dialect.ts";
import type { Schema } from "../model.ts";
import { patternOf, type Reader } from "./assertions.ts";
import { breaks, isOpenApi, mustBe, type Site, slips } from "./site.ts";

export const readSchema: Reader = (site, value, keyword) => {
  Object.assign(site.out, { [keyword]: site.convert(value, keyword) });
};

function listIn(site: Site, value: Json, keyword: string): Schema[] | undefined {
  if (Array.isArray(value) && value.length > 0) return value.map((part, index) => site.convert(part, keyword, index));
  const remark = mustBe(site, keyword, "a list of one or more schemas");
  if (value === null || Array.isArray(value) || isObject(value)) slips(site, keyword, "slip", remark);
  else breaks(site, keyword, remark);
  return isObject(value) ? [site.convert(value, keyword)] : undefined;
}

export const readList: Reader = (site, value, keyword) => {
  const list = listIn(site, value, keyword);
  if (list) Object.assign(site.out, { [keyword]: list });
};

function mapIn(site: Site, value: Json, keyword: string): JsonObject {
  if (isObject(value)) return value;
  const isEmptyList = Array.isArray(value) && value.length === 0;
  const hint = isEmptyList ? "PHP encodes an empty array as []; encode it as an object." : undefined;
  const remark = mustBe(site, keyword, "an object", hint);
  if (value === null || isEmptyList) slips(site, keyword, "slip", remark);
  else breaks(site, keyword, remark);
  return {};
}

export const readProperties: Reader = (site, value, keyword) => {
  const { $ref, ...others } = isObject(value) && typeof value.$ref === "string" ? value : {};
  const own = typeof $ref === "string" ? others : mapIn(site, value, keyword);
  site.out.properties = mapValues(own, (field, name) => site.convert(field, keyword, name));
  if (typeof $ref === "string") site.out.properties = { ...referredFields(site, $ref), ...site.out.properties };
};

/** `properties: {$ref}` means nothing by the letter. Its author meant the fields that the target lists. */
function referredFields(site: Site, reference: string): Record<string, Schema> {
  const { registry, resource, scope, refer } = site.context;
  const remark = {
    message: 'A $ref cannot stand for the whole of "properties", where each key is the name of a field.',
    hint: "List the fields here, or refer to a schema that has them from an allOf.",
  };
  const target = registry.resolve(reference, resource);
  if (!target || !isObject(target.value)) {
    breaks(site, "properties", remark);
    return {};
  }
  slips(site, "properties", "slip", remark);
  const { type = "", properties } = target.value;
  const isSchema = typeof type === "string" && isObject(properties);
  const home = isSchema ? childPointer(target.at, "properties") : target.at;
  return mapValues(isSchema ? properties : target.value, (value, name) => {
    const at = childPointer(home, name);
    return { $at: at, $ref: refer({ at, value }, scope) };
  });
}

export const readPatternProperties: Reader = (site, value, keyword) => {
  site.out.patternProperties = {};
  for (const [written, field] of Object.entries(mapIn(site, value, keyword))) {
    const pattern = patternOf(site, keyword, written);
    if (pattern !== undefined) setOwn(site.out.patternProperties, pattern, site.convert(field, keyword, written));
  }
};

/** Before 2020-12, a tuple is a list in `items`, and the rest is `additionalItems`. */
export const readItems: Reader = (site, value, keyword) => {
  if (!Array.isArray(value)) return readSchema(site, value, keyword);
  const [only, other] = value;
  if (
    isOpenApi(site) &&
    site.context.draft === 4 &&
    isObject(only) &&
    other === undefined &&
    !("additionalItems" in site.raw)
  ) {
    const message =
      '"items" is a list of one schema, which as a tuple would hold only the first item. It is read as the schema of each.';
    slips(site, keyword, "slip", { message, hint: "Take away the dash, or the brackets." });
    site.out.items = site.convert(only, keyword, 0);
    return;
  }
  if (site.context.draft === 2020) {
    const hint = 'That is the tuple of draft-07. Write "prefixItems", and "items" in place of "additionalItems".';
    slips(site, keyword, "draft-07", {
      message: `In ${draftName(2020)}, "items" must be one schema, not a list.`,
      hint,
    });
  }
  if (value.length > 0) site.out.prefixItems = value.map((item, index) => site.convert(item, keyword, index));
  if ("additionalItems" in site.raw) site.out.items = site.convert(site.raw.additionalItems, "additionalItems");
};

/** Reads `dependentRequired`, `dependentSchemas` and the older `dependencies`, which holds either. */
export const readDependencies: Reader = (site, value, keyword) => {
  const { out } = site;
  for (const [name, needs] of Object.entries(mapIn(site, value, keyword))) {
    if (keyword === "dependentSchemas" || (keyword === "dependencies" && !Array.isArray(needs))) {
      out.dependentSchemas ??= {};
      setOwn(out.dependentSchemas, name, site.convert(needs, keyword, name));
    } else if (Array.isArray(needs) && needs.every((other) => typeof other === "string")) {
      out.dependentRequired ??= {};
      setOwn(out.dependentRequired, name, [...new Set(needs)]);
    } else breaks(site, keyword, mustBe(site, keyword, "an object whose values are lists of names"));
  }
};

/** Definitions are converted when something refers to them. Naming them now lets a check reach the unused ones. */
export const readDefinitions: Reader = (site, value, keyword) => {
  for (const [name, definition] of Object.entries(mapIn(site, value, keyword))) {
    site.context.refer({ at: childPointer(site.at, keyword, name), value: definition }, site.context.scope);
  }
};

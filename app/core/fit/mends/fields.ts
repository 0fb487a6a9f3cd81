// A field that is missing, or one that is not allowed.

import { cached } from "../../cached.ts";
import { asArray, asObject, isObject, type Json, type JsonObject, mapValues, own } from "../../json/value.ts";
import { listOf, quote } from "../../text/phrases.ts";
import type { Notation } from "../../verdict/model.ts";
import { describeSamples, without } from "../dialect.ts";
import { Samples } from "../samples.ts";
import { fixedMend, type Mend } from "./mend.ts";
import { MOST_LISTED } from "./values.ts";

/** Older drafts refuse an empty list of names. */
function withoutName(holder: JsonObject, key: string, name: string): JsonObject {
  const names = holder[key];
  if (!Array.isArray(names) || !names.includes(name)) return holder;
  const rest = names.filter((other) => other !== name);
  return rest.length > 0 ? { ...holder, [key]: rest } : without(holder, key);
}

export function optionalMend(keyword: string, name: string): Mend {
  function apply(written: JsonObject): JsonObject {
    if (keyword !== "required") {
      const key = keyword in written ? keyword : "dependencies";
      const needs = asObject(written[key]);
      return { ...written, [key]: Object.keys(needs).reduce((all, field) => withoutName(all, field, name), needs) };
    }
    const result = withoutName(written, "required", name);
    const field = own(asObject(written.properties), name);
    // Authors also write `required: true` in the field itself.
    if (!isObject(field) || field.required !== true) return result;
    return { ...result, properties: { ...asObject(written.properties), [name]: without(field, "required") } };
  }
  return fixedMend(apply, (label) => `Make ${quote(name)} optional in ${label}.`);
}

/** `keyword` is the one that refused the fields. `properties` refuses those whose schema is `false`. */
export function declareMend(keyword: string, notation: Notation): Mend {
  const fields = new Map<string, Samples>();
  const all = new Samples();
  const isMap = () => fields.size > MOST_LISTED && keyword !== "properties";
  return {
    take(seen) {
      const isNew = all.add(seen);
      return isMap() ? isNew : cached(fields, seen.name ?? "", () => new Samples()).add(seen);
    },
    apply(written) {
      if (isMap()) return { ...written, [keyword]: describeSamples(all.values, notation) };
      const added = mapValues(Object.fromEntries(fields), ({ values }) => describeSamples(values, notation));
      return { ...written, properties: { ...asObject(written.properties), ...added } };
    },
    message(label) {
      if (isMap()) return `Allow any field in ${label}, since over ${MOST_LISTED} were not declared.`;
      return `Declare ${listOf([...fields.keys()].map(quote), "and", 4)} in ${label}.`;
    },
  };
}

export function moreItemsMend(keyword: string): Mend {
  function apply(written: JsonObject): JsonObject {
    const key = keyword === "items" && Array.isArray(written.items) ? "additionalItems" : keyword;
    if (written[key] === false) return without(written, key);
    const open = (schema: Json) => (schema === false ? true : schema);
    return Array.isArray(written.prefixItems)
      ? { ...written, prefixItems: asArray(written.prefixItems).map(open) }
      : written;
  }
  return fixedMend(apply, (label) => `Allow more items in ${label}.`);
}

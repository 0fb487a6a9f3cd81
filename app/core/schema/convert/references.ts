import { asArray, asObject, type JsonObject } from "../../json/value.ts";
import { explainMissingTarget } from "../missing-target.ts";
import type { Target } from "../registry.ts";
import type { Reader } from "./assertions.ts";
import { breaks, isOpenApi, mustBe, type Site } from "./site.ts";

/** Reads `$ref`, `$dynamicRef` and `$recursiveRef`. Each becomes a plain reference to a definition. */
export const readReference: Reader = (site, reference, keyword) => {
  if (typeof reference !== "string") {
    const hint = reference === null ? "In YAML, # starts a comment: put the reference in quotes." : undefined;
    return breaks(site, keyword, mustBe(site, keyword, "text", hint));
  }
  const { registry, resource, scope, refer } = site.context;
  const written = registry.resolve(reference, resource);
  if (!written) return breaks(site, keyword, explainMissingTarget(registry, reference, resource), "dangling-ref");
  const target = keyword === "$ref" ? withoutOwnUnion(site, written) : dynamicTarget(site, reference, written);
  if (leadsBack(site, target)) {
    const message = "This reference leads back to itself without passing a field or an item, so it describes nothing.";
    return breaks(site, keyword, { message }, "reference-loop");
  }
  const $ref = refer(target, scope);
  if (site.out.$ref === undefined) site.out.$ref = $ref;
  else site.out.allOf = [...(site.out.allOf ?? []), { $at: site.at, $ref }];
};

/** A dynamic reference that first lands on a dynamic anchor goes on to the outermost anchor of that name. */
function dynamicTarget({ context: { registry, scope } }: Site, reference: string, written: Target): Target {
  const name = reference.split("#")[1] ?? "";
  const { $dynamicAnchor, $recursiveAnchor, openapi } = asObject(written.value);
  // In an OpenAPI file, "#" is the whole description, and the author means the schema that has the anchor.
  const isDynamic = name === "" ? $recursiveAnchor === true || openapi !== undefined : $dynamicAnchor === name;
  const at = isDynamic ? scope.get(name) : undefined;
  return at === undefined ? written : { at, value: registry.valueAt(at) ?? true };
}

/**
 * OpenAPI authors list the children in a parent's `oneOf`, and have each child take the parent in with `allOf`. Read to
 * the letter that never ends. The child means the parent's own fields.
 */
function withoutOwnUnion(site: Site, parent: Target): Target {
  const child = /^(.*)\/allOf\/\d+$/s.exec(site.at)?.[1];
  if (child === undefined || !isOpenApi(site)) return parent;
  const { registry } = site.context;
  const { oneOf, anyOf, ...fields } = asObject(parent.value);
  const isChild = ({ $ref }: JsonObject) =>
    typeof $ref === "string" && registry.resolve($ref, registry.around(parent.at))?.at === child;
  return asArray(oneOf ?? anyOf)
    .map(asObject)
    .some(isChild)
    ? { at: parent.at, value: fields, variant: "Base" }
    : parent;
}

const LONGEST_CHAIN = 64;

function leadsBack({ at, context: { registry } }: Site, first: Target): boolean {
  let target: Target | undefined = first;
  for (let step = 0; target && step < LONGEST_CHAIN; step += 1) {
    if (target.at === at) return true;
    const { $ref } = asObject(target.value);
    target = typeof $ref === "string" ? registry.resolve($ref, registry.around(target.at)) : undefined;
  }
  return false;
}

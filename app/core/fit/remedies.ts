// From what the validator holds against a value to the place and the kind of its mend.

import { pointerKeys } from "../json/pointer.ts";
import { asArray, asObject, isObject, type Json } from "../json/value.ts";
import type { Place, Tool } from "../model.ts";
import { possibleSchemas } from "../schema/children.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachReached } from "../schema/reachable.ts";
import type { Source } from "../sources/source.ts";
import type { Failure, Spot } from "../verdict/explain/failure.ts";
import type { Contract } from "../verdict/model.ts";
import { notationOf } from "../verdict/setting.ts";
import { declareMend, moreItemsMend, optionalMend } from "./mends/fields.ts";
import type { Mend, Remedy } from "./mends/mend.ts";
import { responsePlace, targetOf } from "./mends/responses.ts";
import { nullMend, typeMend } from "./mends/types.ts";
import { BOUND, boundMend, branchMend, listMend, overlapMend, removalMend, textMend } from "./mends/values.ts";

export type Setting = { source: Source; view: SchemaView; contract: Contract; tool?: Tool };

/** A remedy, and the value that it is to learn from. */
export type Need = { remedy: Remedy; spot: Spot; pointer: string; name?: string };

export const NULL_ORDER = 3;
const TYPE_ORDER = 2;

const placeOf = (schema: Schema): Place | undefined => (schema as SchemaObject).$at;

/** Of several branches that a value may have been meant for, the one that is nearest to taking it is mended. */
export function needsOf(failure: Failure, setting: Setting): Need[] {
  if (failure.kind !== "alternatives" || failure.spot.value === null) return [needOf(failure, setting) ?? []].flat();
  const nearest = failure.options.reduce((a, b) => (b.failures.length < a.failures.length ? b : a));
  return nearest.failures.flatMap((inner) => needsOf(inner, setting));
}

function needOf(failure: Failure, setting: Setting): Need | undefined {
  const { source, view } = setting;
  const { keyword, schema, spot, pointer } = failure;
  const at = schema.$at;
  const notation = notationOf(source);
  const here = (kind: string, start: () => Mend, more?: Partial<Need>): Need | undefined =>
    at === undefined ? undefined : { remedy: { kind, at, start }, spot, pointer, ...more };
  const isUnion = keyword === "anyOf" || keyword === "oneOf";

  if (failure.kind === "overlap") {
    const need = here("overlap", overlapMend);
    return need && { ...need, remedy: { ...need.remedy, order: 1 } };
  }
  // A tag that names no branch is told at the tag's own field.
  const isTag = isUnion && (failure.kind === "missing" || (failure.kind === "not-listed" && spot.outer === true));
  if (isTag) {
    const tag = pointerKeys(pointer).at(-1) ?? "";
    const whole = failure.kind === "missing" ? spot : (spot.parent as Spot);
    return here(`branch ${keyword}`, () => branchMend(keyword, tag, notation), { spot: whole });
  }
  if (spot.value === null) {
    const field = placeOf(spot.outer);
    if (field === undefined) return undefined;
    const start = () => nullMend(view, spot.outer, notation);
    return { remedy: { kind: "null", at: field, order: NULL_ORDER, start }, spot, pointer };
  }
  switch (failure.kind) {
    case "type": {
      const remedy = typeRemedy(failure, setting);
      return remedy && { remedy, spot, pointer };
    }
    case "not-listed":
      return here("values", () => listMend(keyword, notation));
    case "missing":
      return here(`${keyword} ${failure.name}`, () => optionalMend(keyword, failure.name));
    case "extra": {
      const { name } = failure;
      if (typeof name === "number") return here("items", () => moreItemsMend(keyword));
      const value = (spot.value as Record<string, Json>)[name] as Json;
      return here(`declare ${keyword}`, () => declareMend(keyword, notation), {
        spot: { ...spot, value, pointer },
        name,
      });
    }
    default:
      if (BOUND.test(keyword)) return here(keyword, () => boundMend(keyword));
      if (keyword === "format" || keyword === "pattern")
        return here(keyword, () => textMend(keyword, schema[keyword], notation));
      return here(keyword, () => removalMend(keyword));
  }
}

/** The type is changed where the value stands, never in a definition that other places use. */
function typeRemedy({ spot, schema }: Failure, setting: Setting): Remedy | undefined {
  const { source, view } = setting;
  const field = placeOf(spot.outer);
  if (field === undefined) return undefined;
  const isOwnBranch =
    schema.type === "integer" && typeof spot.value === "number" && schema.$at?.startsWith(`${field}/`);
  const [at = field, outer] = isOwnBranch ? [schema.$at, schema] : [field, spot.outer];
  const parts = asArray(asObject(source.valueAt(at)).allOf);
  const target = targetOf(source, parts.length === 1 ? `${at}/allOf/0` : at);
  const start = () => {
    const isNear = target && source.fileOf(target.at)?.name === source.fileOf(at)?.name;
    return typeMend(view, outer, notationOf(source), isNear ? target.value : undefined);
  };
  const bypasses = () => {
    const places = [at];
    const add = ({ $at }: SchemaObject) => $at !== undefined && places.push($at);
    // In Swagger, a schema of several parts can only be given up whole.
    if (notationOf(source) === "swagger" && parts.length > 0) forEachReached({ ...view, root: outer }, add);
    else possibleSchemas(view, [outer]).forEach(add);
    return places;
  };
  return {
    kind: "type",
    at,
    order: TYPE_ORDER,
    bypasses,
    start,
    ...(spot.parent ? undefined : inOwnResponse(at, setting)),
  };
}

function inOwnResponse(at: Place, { source, tool, contract }: Setting): Pick<Remedy, "at" | "copy"> | undefined {
  if (tool?.kind !== "http" || at.startsWith(`${tool.at}/`)) return undefined;
  const response = responsePlace(source, tool, contract.status ?? "");
  const shared = targetOf(source, response);
  const tools: Tool[] = source.catalog.tools;
  const isShared = tools.some((other) => other !== tool && other.outputs.some(({ schema }) => schema === at));
  if (!shared || !isShared || !at.startsWith(`${shared.at}/`) || !isObject(shared.value)) return undefined;
  // References inside a copy would lead elsewhere from another file.
  if (source.fileOf(shared.at)?.name !== source.fileOf(response)?.name) return undefined;
  return { at: response + at.slice(shared.at.length), copy: { at: response, of: shared.value } };
}

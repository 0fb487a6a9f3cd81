// The failures of keywords that choose a schema by the value: unions and conditions.
import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { asObject, isObject, own } from "../../json/value.ts";
import { listedValues, type Tag } from "../../schema/branches.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { shapeOf } from "../../schema/shape.ts";
import { preview, quote } from "../../text/phrases.ts";
import { candidatesFor } from "../candidates.ts";
import type { Matcher } from "../matcher.ts";
import { meantBranches } from "../meant-branch.ts";
import type { Failure, FailureOf, Search, Sink, Spot, Steps } from "./failure.ts";

export function* unionFailures(
  search: Search,
  schema: SchemaObject,
  keyword: "anyOf" | "oneOf",
  spot: Spot,
  out: Sink,
): Steps {
  const { matcher } = search;
  const { value, pointer } = spot;
  const all = schema[keyword] ?? [];
  const matching = candidatesFor(matcher.view, all, value).filter((branch) => matcher.accepts(branch, value));
  if (matching.length === 1 || (matching.length > 1 && keyword === "anyOf")) return;

  const where = { keyword, schema, spot, pointer };
  const { branches, tag } = meantBranches(matcher, schema, all, value);
  const only = branches.length === 1 ? branches[0] : undefined;
  const isTaggedOtherwise = schema.$tag && tag && only !== undefined && !matching.includes(only);
  const inside = tag ? { ...spot, because: `${quote(tag.property)} is ${preview(tag.values[0] ?? null)}` } : spot;
  if (matching.length > 1 && !isTaggedOtherwise) out.push({ kind: "overlap", branches: matching, ...where });
  else if (only !== undefined) yield search.explain(only, inside, out);
  else if (branches.length === 0) out.push(tag ? tagFailure(where, tag) : { kind: "type", expected: schema, ...where });
  else if (branches.every((branch) => listedValues(matcher.view, branch))) {
    out.push({
      kind: "not-listed",
      values: all.flatMap((branch) => listedValues(matcher.view, branch) ?? []),
      ...where,
    });
  } else yield alternatives(search, branches, { ...where, spot: inside }, out);
}

const MOST_ALTERNATIVES = 100;

type Where = Omit<Failure, "kind">;

function tagFailure(where: Where, { property, values }: Tag): Failure {
  const pointer = childPointer(where.pointer, property);
  const value = own(asObject(where.spot.value), property);
  if (value === undefined) return { ...where, kind: "missing", name: property, values, pointer };
  const spot = { value, pointer, outer: true, parent: where.spot, key: property };
  return { ...where, kind: "not-listed", values, pointer, spot };
}

/** Several branches may be meant. If they all blame the same places, it does not matter which. */
function* alternatives(search: Search, branches: Schema[], where: Where, out: Sink): Steps {
  const options: FailureOf<"alternatives">["options"] = [];
  const isOutermost = !search.tried;
  search.tried ??= new Map();
  for (const branch of branches.slice(0, MOST_ALTERNATIVES)) {
    const failures = cached(
      cached(search.tried, branch, () => new Map()),
      where.pointer,
      () => [],
    );
    if (failures.length === 0) yield search.explain(branch, where.spot, failures);
    options.push({ branch, failures });
  }
  if (isOutermost) search.tried = undefined;
  const first = options[0]?.failures ?? [];
  const isSame = ({ pointer }: Failure, index: number) =>
    pointer !== where.pointer && pointer === first[index]?.pointer;
  const agree = options.every(({ failures }) => failures.length === first.length && failures.every(isSame));
  for (const failure of agree ? first : [{ kind: "alternatives", options, ...where } as const]) out.push(failure);
}

/** The `then` or `else` that applies, and why. When the field that decides is itself wrong, neither is a second fault. */
export function consequence(matcher: Matcher, schema: SchemaObject, spot: Spot): [Schema | undefined, Spot] {
  const { if: condition = true } = schema;
  const fields = asObject(spot.value);
  const asked = Object.keys(shapeOf(matcher.view, condition).schema.properties ?? {});
  const { properties, required = [] } = shapeOf(matcher.view, spot.outer).schema;
  const isAtFault = (name: string) => {
    const field = own(fields, name);
    return field === undefined ? required.includes(name) : !matcher.accepts(own(properties, name) ?? true, field);
  };
  if (isObject(spot.value) && asked.some(isAtFault)) return [undefined, spot];
  const [name] = asked;
  const seen = name === undefined ? undefined : own(fields, name);
  const because = name && `${quote(name)} is ${seen === undefined ? "absent" : preview(seen)}`;
  return [matcher.accepts(condition, spot.value) ? schema.then : schema.else, { ...spot, because }];
}

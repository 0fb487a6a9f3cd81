import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { type Json, typeOf } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import { diagnose } from "../causes/diagnose.ts";
import { faultOf } from "../fault.ts";
import type { Matcher } from "../matcher.ts";
import type { Fault } from "../model.ts";
import { describeFailure } from "./describe.ts";
import type { Failure } from "./failure.ts";
import { findFailures } from "./find-failures.ts";
import { restsOnMask } from "./masked.ts";

/** Failures with one cause. The first speaks for them all. */
type Group = { first: Failure; pointers: string[]; names: Set<string>; diagnosis?: ReturnType<typeof diagnose> };

/** Causes that explain several missing fields of an object at once. */
const SHARED_CAUSES = new Set(["naming", "extra-wrapper", "error-as-success", "omitted-zero"]);

/** One fault for each cause of a refusal, however many places it touches. */
export function explain(matcher: Matcher, schema: Schema, value: Json, masked = false): Fault[] {
  const all = findFailures(matcher, schema, value);
  const failures = masked ? all.filter((failure) => !restsOnMask(matcher.view, failure)) : all;
  const groups: Group[] = [];
  const byKind = new Map<SchemaObject, Map<string, Group>>();
  const byCause = new Map<SchemaObject, Map<string, Group>>();
  /** Extra fields that a missing field's cause accounts for, such as the misspelling of its name. */
  const explained = new Map<string, Group>();
  const blamed = new Set<string>();

  const startGroup = (first: Failure): Group => {
    const group: Group = { first, pointers: [], names: new Set(), diagnosis: diagnose(first, matcher) };
    const cause = group.diagnosis?.id ?? "";
    const isShared = first.kind === "missing" && SHARED_CAUSES.has(cause);
    const joined = isShared
      ? cached(
          cached(byCause, first.schema, () => new Map()),
          cause,
          () => group,
        )
      : group;
    if (joined === group) groups.push(group);
    return joined;
  };

  const extrasLast = [
    ...failures.filter(({ kind }) => kind !== "extra"),
    ...failures.filter(({ kind }) => kind === "extra"),
  ];
  for (const failure of extrasLast) {
    // Several keywords or `allOf` parts may refuse one value. It is still one fault.
    if (blamed.has(failure.pointer)) continue;
    blamed.add(failure.pointer);
    const accounted = failure.kind === "extra" ? explained.get(failure.pointer) : undefined;
    const group =
      accounted ??
      cached(
        cached(byKind, userOf(failure) ?? failure.schema, () => new Map()),
        kindOf(failure),
        () => startGroup(failure),
      );
    group.pointers.push(failure.pointer);
    if ("name" in failure && !accounted) group.names.add(String(failure.name));
    for (const key of group.diagnosis?.explains ?? []) explained.set(childPointer(failure.spot.pointer, key), group);
  }
  return groups.map((group) => toFault(matcher, group));
}

/** A value of the wrong type is the fault of the field that refers to a definition, since its other users may be right. */
const userOf = ({ kind, spot: { outer } }: Failure) =>
  kind === "type" && typeof outer === "object" ? outer : undefined;

function kindOf(failure: Failure): string {
  if (failure.kind === "missing") return `missing ${failure.name}`;
  return failure.kind === "type" ? `type ${typeOf(failure.spot.value)}` : `${failure.kind} ${failure.keyword}`;
}

function toFault({ view }: Matcher, { first, pointers, names, diagnosis }: Group): Fault {
  const { schema, keyword } = first;
  const { rule, message } = describeFailure(view, first, [...names]);
  const fault = faultOf(
    { rule, severity: "error", message, hint: diagnosis?.hint, schemaPointer: schema.$at },
    pointers,
  );
  return { ...fault, keyword, at: schema.$at, usedAt: userOf(first)?.$at };
}

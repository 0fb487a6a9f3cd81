import type { Json } from "../../json/value.ts";
import type { Severity } from "../../model.ts";
import type { Schema } from "../../schema/model.ts";
import { plural } from "../../text/phrases.ts";
import { diagnose } from "../causes/diagnose.ts";
import { faultOf, retellable, type Words } from "../fault.ts";
import type { Matcher } from "../matcher.ts";
import type { Fault } from "../model.ts";
import { describeFailure } from "./describe.ts";
import type { Failure } from "./failure.ts";
import { forEachFailure } from "./find-failures.ts";
import { type Group, Groups, userOf } from "./groups.ts";
import { restsOnMask } from "./masked.ts";

type Options = {
  masked?: boolean;
  severity?: Severity;
  /** Follows each hint. */
  remark?: string;
};

/** One fault for each cause of a refusal, however many places it touches. */
export function explain(matcher: Matcher, schema: Schema, value: Json, options: Options = {}): Fault[] {
  const { masked, severity = "error", remark } = options;
  const { view } = matcher;
  const groups = new Groups(matcher);
  forEachFailure(matcher, schema, value, (failure) => {
    if (!masked || !restsOnMask(view, failure)) groups.add(failure);
  });
  const hintOf = (diagnosis: Group["diagnosis"]) => [diagnosis?.hint, remark].filter(Boolean).join(" ") || undefined;

  const tell = (pointer: string): Words | undefined => {
    const found: Failure[] = [];
    forEachFailure(matcher, schema, value, (failure) => failure.pointer === pointer && found.push(failure), pointer);
    const [first] = found;
    return first && { message: describeFailure(view, first).message, hint: hintOf(diagnose(first, matcher)) };
  };
  const faults = groups.finish().map(({ first, places, names, diagnosis }): Fault => {
    const { rule, message } = describeFailure(view, first, [...names]);
    const [at, usedAt] = [first.schema.$at, userOf(first)?.$at];
    const finding = { rule, severity, message, hint: hintOf(diagnosis), schemaPointer: usedAt ?? at };
    return { ...retellable(faultOf(finding, places), tell), keyword: first.keyword, at, usedAt };
  });
  const { unlisted } = groups;
  if (unlisted.count === 0) return faults;
  const message = `Past the first ${plural(faults.length, "cause")}, the schema refuses ${plural(unlisted.count, "more place")}.`;
  return [...faults, retellable(faultOf({ rule: "more-faults", severity, message }, unlisted), tell)];
}

// What the schema says of each value in a reply. Choosing a union's branch validates, so this needs eval.

import { childOf } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import { schemasForChild } from "../schema/children.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { applicable } from "../verdict/applicable.ts";
import { createMatcher } from "../verdict/matcher.ts";
import type { Contract, JudgeOptions } from "../verdict/model.ts";
import { wasFoundOrdinary } from "../verdict/survey.ts";
import { splitLast } from "./fault-index.ts";

type Annotation = {
  value: Json | undefined;
  /** The schemas that the parent gives this value. */
  given: Schema[];
  /** Those, with references followed and branches chosen. */
  schemas: SchemaObject[];
  branches: string[];
};

export type Annotator = { view?: SchemaView; at(pointer: string): Annotation };

/** Scrolling through a long reply must not keep every row's annotation. */
const MOST_KEPT = 20_000;

export const NO_ANNOTATIONS: Annotator = { at: () => ({ value: undefined, given: [], schemas: [], branches: [] }) };

export function createAnnotator({ schema, eachItem }: Contract, root: Json, options: JudgeOptions): Annotator {
  if (!schema) return NO_ANNOTATIONS;
  const view = viewOfBundle(schema);
  const kept = new Map<string, Annotation>();
  let matcher: ReturnType<typeof createMatcher> | undefined;

  function annotate(given: Schema[], value: Json | undefined): Annotation {
    if (value === undefined)
      return { value, given, schemas: given.filter((one) => typeof one === "object"), branches: [] };
    matcher ??= createMatcher(view, root, wasFoundOrdinary(root) ? { ...options, hasExact: false } : options);
    return { value, given, ...applicable(matcher, given, value) };
  }

  function annotateChild(pointer: string): Annotation {
    const [above, key] = splitLast(pointer);
    const parent = at(above);
    const given =
      eachItem && above === ""
        ? [view.root]
        : schemasForChild(parent.schemas, Array.isArray(parent.value) ? Number(key) : key);
    return annotate(given, childOf(parent.value, key));
  }

  function at(pointer: string): Annotation {
    const annotation =
      kept.get(pointer) ?? (pointer === "" ? annotate(eachItem ? [] : [view.root], root) : annotateChild(pointer));
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(pointer, annotation);
    return annotation;
  }

  return { view, at };
}

import type { Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import type { SchemaView } from "../schema/model.ts";
import { holdsMask } from "../secrets/mask.ts";
import { explain } from "./explain/explain.ts";
import { faultOf } from "./fault.ts";
import { createMatcher, type Matcher, type MatchOptions } from "./matcher.ts";
import type { Fault } from "./model.ts";
import { remarksOn } from "./remarks.ts";
import { survey } from "./survey.ts";

/** What was found, and why the value could not be held to a schema, if it could not. */
export type Checked = { faults: Fault[]; unchecked?: string };

/** Holds a value to a schema, if there is one: the verdict first, then the reasons for it. */
export function checkValue(view: SchemaView | undefined, value: Json, options: MatchOptions): Checked {
  try {
    const { hasExact, faults: notes } = survey(value);
    if (!view) return { faults: notes };
    const matcher = createMatcher(view, value, { ...options, hasExact, byTags: view.lineage?.isBinding });
    const isValid = matcher.accepts(view.root, value);
    const reached = [...matcher.broken];
    if (reached.length > 0) {
      const broken = reached.map(({ $broken = "", $at }) =>
        faultOf({ rule: "broken-schema", severity: "warning", message: $broken, schemaPointer: $at }),
      );
      return {
        faults: [...broken, ...notes],
        unchecked: `The reply reaches a broken part of the schema. ${reached[0]?.$broken}`,
      };
    }
    if (isValid && options.withoutRemarks) return { faults: notes };
    if (isValid) return { faults: [...notes, ...afterPassing(matcher, value, { ...options, hasExact })] };
    options.onRefusal?.(matcher, value);
    return { faults: [...reasonsFor(matcher, value, options), ...notes] };
  } catch (error) {
    if (error instanceof Problem) return { faults: [], unchecked: error.message };
    if (!isStackOverflow(error)) throw error;
    return {
      faults: [],
      unchecked: "Checking went too deep. The schema may take itself in through allOf, anyOf or oneOf without end.",
    };
  }
}

const TAG_REMARK = "The discriminator chooses this schema. Validators ignore that, and generated clients do not.";

/** In OpenAPI 3 a discriminator changes no verdict, so what its choice refuses is a warning. */
function afterPassing(passed: Matcher, value: Json, options: MatchOptions): Fault[] {
  const { view } = passed;
  if (!view.lineage || view.lineage.isBinding) return remarksOn(passed, view.root, value);
  try {
    const matcher = createMatcher(view, value, options);
    const refused = explain(matcher, view.root, value, {
      masked: options.masked,
      severity: "warning",
      remark: TAG_REMARK,
    });
    return [...refused, ...remarksOn(matcher, view.root, value)];
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    return remarksOn(passed, view.root, value);
  }
}

/** The verdict never depends on finding words for it. */
function reasonsFor(matcher: Matcher, value: Json, { masked }: MatchOptions): Fault[] {
  try {
    const faults = explain(matcher, matcher.view.root, value, { masked });
    if (faults.length > 0 || (masked && holdsMask(value))) return faults;
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
  }
  const message = "The schema refuses this value, at a place too deep to name.";
  return [faultOf({ rule: "forbidden-value", severity: "error", message }, [""])];
}

/** Firefox has an error of its own for this. */
const isStackOverflow = (error: unknown) => error instanceof RangeError || (error as Error).name === "InternalError";

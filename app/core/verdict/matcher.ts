import { cached } from "../cached.ts";
import { holdsExactNumber } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { Compiler, type Mode, type Run } from "./compiler.ts";
import { Descent } from "./descent.ts";
import type { JudgeOptions, Setting } from "./model.ts";
import { type Chooser, chooserAt } from "./tags.ts";

/** Answers whether parts of one value fit parts of one schema. */
export type Matcher = {
  view: SchemaView;
  setting: Setting;
  accepts(schema: Schema, value: Json): boolean;
  /** The discriminator of a schema, if this matcher holds values to what their tags choose. */
  chooserAt(schema: SchemaObject): Chooser | null;
  /** A matcher of the same schema for another value, such as the JSON inside a string. */
  about(value: Json): Matcher;
  /** The broken parts of the schema that values have reached. They let anything pass. */
  broken: Set<SchemaObject>;
};

export type MatchOptions = JudgeOptions & {
  /** Holds the JSON inside a string to `contentSchema`, which is otherwise only a note. */
  content?: boolean;
  /** Whether the value holds an exact number, if the caller knows. */
  hasExact?: boolean;
  /** Whether a value must fit what a discriminator chooses for it. It must unless this is false. */
  byTags?: boolean;
  /**
   * For schemas that meet only a few small values. Their fields, items and branches are followed one by one, so that
   * Ajv compiles only the assertions between, which most schemas share.
   */
  piecemeal?: boolean;
  setting?: Setting;
  /** Spares the walk that finds what is no error in a valid value, such as undeclared fields. */
  withoutRemarks?: boolean;
  /** Is told of a value that `matcher.view.root` refuses. Fitting looks into it with `findFailures`. */
  onRefusal?(matcher: Matcher, value: Json): void;
};

const compilers = new WeakMap<SchemaView["definition"], Map<string, Compiler>>();

export function createMatcher(
  view: SchemaView,
  root: Json,
  options: MatchOptions,
  broken = new Set<SchemaObject>(),
): Matcher {
  const mode: Mode = {
    formats: options.formats === "assert",
    content: options.content ?? false,
    hasExact: options.hasExact ?? holdsExactNumber(root),
    byTags: view.lineage !== undefined && options.byTags !== false,
    piecemeal: options.piecemeal ?? false,
  };
  const byMode = cached(compilers, view.definition, () => new Map());
  const compiler = cached(byMode, Object.values(mode).join(), () => new Compiler(view.definition, mode));
  const descent = new Descent();

  const run: Run = {
    view,
    setting: options.setting ?? {},
    chooserAt: (schema) => (mode.byTags ? chooserAt(view, schema) : null),
    broken,
    descent,
    about: (value) => createMatcher(view, value, { ...options, hasExact: undefined }, broken),
    accepts(schema, value) {
      if (typeof schema === "boolean") return schema;
      const outer = compiler.run;
      compiler.run = run;
      try {
        return descent.follow(compiler.compile(schema), value);
      } finally {
        compiler.run = outer;
      }
    },
  };
  return run;
}

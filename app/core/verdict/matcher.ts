import { cached } from "../cached.ts";
import { holdsExactNumber } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { Compiler, type Mode, type Run } from "./compiler.ts";
import type { Test } from "./exact-keywords.ts";
import type { JudgeOptions } from "./model.ts";

/** Answers whether parts of one value fit parts of one schema. */
export type Matcher = {
  view: SchemaView;
  accepts(schema: Schema, value: Json): boolean;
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
};

/** Below this many references, answers are kept. Recursive unions then cost linear time, and flat rows pay nothing. */
const REMEMBER_FROM = 3;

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
  };
  const byMode = cached(compilers, view.definition, () => new Map());
  const compiler = cached(byMode, Object.values(mode).join(), () => new Compiler(view.definition, mode));
  const answers = new Map<Test, Map<object, boolean>>();
  let depth = 0;

  const run: Run = {
    view,
    broken,
    about: (value) => createMatcher(view, value, { ...options, hasExact: undefined }, broken),
    accepts(schema, value) {
      if (typeof schema === "boolean") return schema;
      const outer = compiler.run;
      compiler.run = run;
      try {
        return run.follow(compiler.compile(schema), value);
      } finally {
        compiler.run = outer;
      }
    },
    follow(test, value) {
      const known =
        depth > REMEMBER_FROM && typeof value === "object" && value
          ? cached(answers, test, () => new Map())
          : undefined;
      depth += 1;
      const answer = known?.get(value as object) ?? test(value);
      depth -= 1;
      known?.set(value as object, answer);
      return answer;
    },
  };
  return run;
}

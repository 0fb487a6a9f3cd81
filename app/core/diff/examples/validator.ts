import { cached } from "../../cached.ts";
import { findExample } from "../../example/example.ts";
import type { Json } from "../../json/value.ts";
import { Problem } from "../../problem.ts";
import type { Schema, SchemaView } from "../../schema/model.ts";
import { createMatcher } from "../../verdict/matcher.ts";
import { type Rewriting, rewriting } from "../rewriting.ts";
import { INT32 } from "../sets/range.ts";
import { tagSchemasOf } from "../sets/tags.ts";

/** As generated code reads a schema: a discriminator chooses the one branch, or `int32` bounds a number. */
export type Stricter = "byTag" | "byFormat";

export type Test = (value: Json) => boolean;

/** The validator, for the schemas of one version. Where it cannot judge, it neither accepts nor refuses. */
export class Validator {
  readonly view: SchemaView;
  readonly #read: (schema: Schema) => Schema;
  readonly #judged: SchemaView;

  constructor(view: SchemaView, stricter?: Stricter) {
    const known = cached(readings, view.definition, () => new Map());
    const reading = stricter && cached(known, stricter, () => READINGS[stricter](view));
    this.view = view;
    this.#read = reading?.read ?? ((schema) => schema);
    this.#judged = reading ? { root: view.root, definition: reading.definition } : view;
  }

  accepts = (schema: Schema, value: Json): boolean => this.#verdict(schema, value) === true;
  refuses = (schema: Schema, value: Json): boolean => this.#verdict(schema, value) === false;

  /** A value made from the schema that passes the test. Asking about every part is slow, so it is the second resort. */
  find(schema: Schema, test: Test, side?: "input" | "output"): Json | undefined {
    const whole = (part: Schema, value: Json) => (part === schema ? test(value) : undefined);
    const plain = findExample(this.view, schema, { side, accepts: (part, value) => whole(part, value) ?? true });
    if (plain !== undefined) return plain;
    const accepts = (part: Schema, value: Json) => whole(part, value) ?? this.accepts(part, value);
    return findExample(this.view, schema, { side, accepts });
  }

  #verdict(schema: Schema, value: Json): boolean | undefined {
    try {
      const matcher = createMatcher(this.#judged, value, { formats: "assert" });
      const verdict = matcher.accepts(this.#read(schema), value);
      return matcher.broken.size === 0 ? verdict : undefined;
    } catch (error) {
      // A schema that takes itself in without end fills the stack. Firefox has an error of its own for that.
      if (error instanceof Problem || error instanceof RangeError || (error as Error).name === "InternalError") return;
      throw error;
    }
  }
}

const readings = new WeakMap<SchemaView["definition"], Map<Stricter, Rewriting>>();

const tagReading = (view: SchemaView) =>
  rewriting(view.definition, (copy, schema) => {
    const { $tag, oneOf, anyOf, ...rest } = copy;
    const branches = oneOf ?? anyOf;
    if (!$tag || !branches) return copy;
    const tags = tagSchemasOf(view, schema, schema.oneOf ?? schema.anyOf ?? []);
    return { ...rest, anyOf: branches.map((branch, index) => ({ allOf: [branch, tags[index] ?? true] })) };
  });

const formatReading = (view: SchemaView) =>
  rewriting(view.definition, (copy) =>
    copy.format === "int32" ? { ...copy, allOf: [...(copy.allOf ?? []), INT32] } : copy,
  );

const READINGS = { byTag: tagReading, byFormat: formatReading };

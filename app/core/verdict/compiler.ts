import { Ajv2020 } from "ajv/dist/2020.js";
import { _ } from "ajv/dist/compile/codegen/index.js";
import { cached } from "../cached.ts";
import { tryParseJson } from "../json/text.ts";
import { ExactNumber, type Json, own } from "../json/value.ts";
import { ANNOTATIONS } from "../schema/annotations.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { mapSubschemas, referenceName } from "../schema/walk.ts";
import { unevaluatedKeys } from "./applicable.ts";
import type { Descent } from "./descent.ts";
import { exactTests, type Test } from "./exact-keywords.ts";
import { FORMAT_EXAMPLES, STANDARD_FORMATS } from "./formats.ts";
import type { Matcher } from "./matcher.ts";
import { chosenByTag } from "./tags.ts";
import { wideTests } from "./wide-keywords.ts";

export type Mode = { formats: boolean; hasExact: boolean; content: boolean; byTags: boolean; piecemeal: boolean };

/** What compiled code needs of the judging that is under way. */
export type Run = Matcher & { descent: Descent };

type Prepared = { tests?: Test[] };

/** Schemas past these are compiled apart, which keeps Ajv's own recursion shallow. */
const LEVELS_AT_ONCE = 8;
const SCHEMAS_AT_ONCE = 300;

/** A value that reaches more schemas than this reaches each one seldom, so the rest are compiled piecemeal. */
const MOST_BUILT_WHOLE = 300;

const NOT_FOR_AJV = new Set([...ANNOTATIONS, "$tag", "contentSchema"]);

/**
 * Compiles converted schemas with Ajv, each when a value first reaches it, so the cost follows the reply and not the
 * description. What Ajv judges wrongly or slowly is handed to it as functions, under one keyword of our own.
 */
export class Compiler {
  run!: Run;
  readonly #definition: SchemaView["definition"];
  readonly #mode: Mode;
  readonly #compiled = new WeakMap<SchemaObject, Test>();
  readonly #byText = new Map<string, Test>();
  #built = 0;
  readonly #ajv = new Ajv2020({
    strict: false,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    messages: false,
    ownProperties: true,
    code: { optimize: false },
    formats: STANDARD_FORMATS,
  });

  constructor(definition: SchemaView["definition"], mode: Mode) {
    this.#definition = definition;
    this.#mode = mode;
    // Ajv's tracking of evaluated keys is not used, and would make `anyOf` try every branch.
    this.#ajv.opts.unevaluated = false;
    this.#ajv.addKeyword({
      keyword: "tests",
      post: true,
      code(context) {
        const calls = (context.schema as Test[]).map(
          (ref) => _`${context.gen.scopeValue("func", { ref })}(${context.data})`,
        );
        context.pass(calls.reduce((all, call) => _`${all} && ${call}`));
      },
    });
  }

  compile(schema: Schema): Test {
    if (typeof schema === "boolean") return () => schema;
    return cached(this.#compiled, schema, () =>
      this.#build(this.#prepare(schema, 0, { left: SCHEMAS_AT_ONCE }) as Prepared),
    );
  }

  /** Without their notes, many schemas are the same. One that holds functions, which print as null, is its own. */
  #build({ tests, ...prepared }: Prepared): Test {
    const build = () => {
      this.#built += 1;
      return this.#ajv.compile(prepared) as Test;
    };
    const text = JSON.stringify(prepared);
    const all = text === "{}" ? [] : [text.includes('"tests":[null') ? build() : cached(this.#byText, text, build)];
    const [first = () => true, ...others] = [...all, ...(tests ?? [])];
    return others.reduce((before, test) => (value) => before(value) && test(value), first);
  }

  #later(schema: () => Schema): Test {
    let test: Test | undefined;
    return (value) => {
      test ??= this.compile(schema());
      return this.run.descent.follow(test, value);
    };
  }

  #prepare(schema: Schema, level: number, room: { left: number }): unknown {
    if (typeof schema === "boolean") return schema;
    if (schema.$broken !== undefined) return { tests: [() => this.run.broken.add(schema)] };
    if (level === LEVELS_AT_ONCE || room.left-- < 0) return { tests: [this.#later(() => schema)] };
    const tests = {
      ...exactTests(schema, this.#mode.hasExact),
      ...wideTests(schema, () => this.run, this.#mode.piecemeal || this.#built > MOST_BUILT_WHOLE),
      ...this.#ownTests(schema),
    };
    const assertsFormat = this.#mode.formats && FORMAT_EXAMPLES.has(schema.format ?? "");
    const rest: Record<string, unknown> = {};
    for (const keyword in schema) {
      const isForAjv = keyword === "format" ? assertsFormat : !NOT_FOR_AJV.has(keyword) && !(keyword in tests);
      if (isForAjv) rest[keyword] = schema[keyword as keyof SchemaObject];
    }

    const prepared: Record<string, unknown> = mapSubschemas(
      rest,
      (child) => this.#prepare(child, level + 1, room) as Schema,
    );
    if (Object.keys(tests).length > 0) prepared.tests = Object.values(tests);
    if (prepared.prefixItems && schema.prefixItems) {
      // After a tuple that the list does not fill, Ajv skips the other keywords, such as `contains` and `uniqueItems`.
      prepared.allOf = [{ prefixItems: prepared.prefixItems }, ...((prepared.allOf as unknown[]) ?? [])];
      prepared.prefixItems = schema.prefixItems.map(() => true);
    }
    // On an empty list, Ajv's `contains` repeats its answer for the list before.
    if (schema.contains !== undefined && schema.minContains !== 0)
      prepared.minItems = Math.max(schema.minItems ?? 0, 1);
    // Ajv passes over a property of this name.
    const proto = own(prepared.properties as Record<string, unknown> | undefined, "__proto__");
    if (proto !== undefined)
      prepared.patternProperties = { ...(prepared.patternProperties as object), "^__proto__$": proto };
    if (!this.#mode.hasExact || !(prepared.required || schema.minProperties)) return prepared;
    // Ajv takes an exact number for an object with no fields.
    const { required, minProperties, allOf = [], ...others } = prepared;
    const unlessNumber = {
      if: { tests: [(value: Json) => value instanceof ExactNumber] },
      else: { required, minProperties },
    };
    return { ...others, allOf: [unlessNumber, ...(allOf as unknown[])] };
  }

  #ownTests(schema: SchemaObject): Partial<Record<keyof SchemaObject, Test>> {
    const { $ref, contentSchema } = schema;
    const tests: Partial<Record<keyof SchemaObject, Test>> = {};
    if ($ref !== undefined) tests.$ref = this.#later(() => this.#definition(referenceName($ref)));
    const chooser = this.run.chooserAt(schema);
    if (chooser) tests.$tag = (value) => this.run.accepts(chosenByTag(chooser, value) ?? true, value);
    for (const keyword of ["unevaluatedProperties", "unevaluatedItems"] as const) {
      const rest = schema[keyword];
      if (rest === undefined) continue;
      tests[keyword] = (value) =>
        unevaluatedKeys(this.run, schema, keyword, value).every((key) =>
          this.run.accepts(rest, (value as Record<string, Json>)[key] as Json),
        );
    }
    if (contentSchema !== undefined && this.#mode.content) {
      tests.contentSchema = (value) => {
        const content = typeof value === "string" ? tryParseJson(value) : undefined;
        return (
          typeof value !== "string" ||
          (content !== undefined && this.run.about(content).accepts(contentSchema, content))
        );
      };
    }
    return tests;
  }
}

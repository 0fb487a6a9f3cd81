import type { Json } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/model.ts";
import type { Matcher } from "../matcher.ts";

/** A value, and how it was reached. */
export type Spot = {
  value: Json;
  pointer: string;
  /** The outermost schema that applies to the value. */
  outer: Schema;
  parent?: Spot;
  key?: string | number;
  /** The tag or condition that made the schema apply: `"kind" is "git"`. */
  because?: string;
};

/** One thing that is wrong at one place. */
export type Failure = {
  /** The schema that holds the keyword. */
  schema: SchemaObject;
  keyword: string;
  /** The value that the keyword judged. For a missing or extra field, that is the object. */
  spot: Spot;
  /** Where the user should look. */
  pointer: string;
} & (
  | { kind: "assertion" }
  | { kind: "type"; expected: Schema }
  | { kind: "not-listed"; values: Json[] }
  | { kind: "missing"; name: string; because?: string; values?: Json[] }
  | { kind: "extra"; name: string | number }
  | { kind: "bad-name"; name: string }
  | { kind: "overlap"; branches: Schema[] }
  | { kind: "alternatives"; options: { branch: Schema; failures: Failure[] }[] }
  | { kind: "content"; inner?: Failure }
);

export type FailureOf<K extends Failure["kind"]> = Extract<Failure, { kind: K }>;

/** A search that yields each inner search for its driver to run, so that a deep value cannot fill the call stack. */
export type Steps = Generator<Steps, void>;

export type Sink = { push(failure: Failure): unknown };

export type Search = {
  matcher: Matcher;
  /** Adds the failures of a value that the schema is known to refuse. */
  explain(schema: Schema, spot: Spot, out: Sink): Steps;
  /** By branch and pointer. Trying several branches at each level of a recursive union would take exponential time. */
  tried?: Map<Schema, Map<string, Failure[]>>;
  /** Where set, only the way to this place is searched. */
  only?: string;
};

import type { Json } from "../../json/value.ts";
import { allowedTypes } from "../explain/describe.ts";
import type { Failure, FailureOf } from "../explain/failure.ts";
import type { Matcher } from "../matcher.ts";

export type Diagnosis = {
  hint: string;
  /** Fields of the same object that are refused as extra for this same cause. */
  explains?: string[];
};

/** A known cause of one kind of failure. It answers only where the evidence supports it. */
export type Cause<K extends Failure["kind"]> = {
  id: string;
  diagnose(failure: FailureOf<K>, matcher: Matcher): Diagnosis | string | false | undefined;
};

export const expects = ({ expected }: FailureOf<"type">, { view }: Matcher, ...types: string[]): boolean =>
  allowedTypes(view, expected).some((type) => types.includes(type));

/** Whether a value that is no part of the reply would fit in the place of the refused one. */
export const wouldPass = ({ expected }: FailureOf<"type">, matcher: Matcher, value: Json): boolean =>
  matcher.about(value).accepts(expected, value);

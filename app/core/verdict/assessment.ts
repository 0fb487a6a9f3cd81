import { parseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { type Checked, checkValue } from "./check-value.ts";
import { faultOf } from "./fault.ts";
import type { MatchOptions } from "./matcher.ts";
import type { Contract } from "./model.ts";

/** What reading and checking a reply gave, before it is summed up in an outcome. */
export type Assessment = Checked & { value?: Json; envelope?: Json; toolError?: string; noSchema?: boolean };

export const withoutSchema = (reason: string) => ({ unchecked: reason, noSchema: true });

/** Holds a value to the contract's schema, or says why that cannot be done. */
export function assessValue(
  { schema, broken, kind, setting }: Contract,
  value: Json,
  options: MatchOptions,
): Assessment {
  if (schema && !broken) return { ...checkValue(viewOfBundle(schema), value, { ...options, setting }), value };
  const { faults } = checkValue(undefined, value, options);
  const reason =
    kind === "http" ? "The description gives no schema for this response." : "The tool declares no output schema.";
  if (!broken) return { faults, value, ...withoutSchema(reason) };
  return { value, ...brokenSchema(broken, faults) };
}

export const brokenSchema = (broken: NonNullable<Contract["broken"]>, faults: Checked["faults"]): Checked => ({
  faults: [...broken.map((finding) => faultOf({ ...finding, severity: "warning" })), ...faults],
  unchecked: `The output schema is broken. ${broken[0]?.message}`,
});

const NOT_JSON_HINTS: [form: RegExp, hint: string][] = [
  [/^\s*</, "This is HTML or XML, perhaps the error page of a proxy or a framework."],
  [/^\s*[{[].*[}\]]\s*\n\s*[{[]/, "This looks like JSON Lines. Declare application/jsonl, or send one JSON value."],
  [/^\s*[^\s{[][^\n]*\n(.*\n){0,20}?\s*[{[]/, "Other text comes before the JSON. Write logs to stderr."],
  [
    /[:,[]\s*(NaN|-?Infinity)\b/,
    "JSON has no NaN or Infinity, though Python's json module writes them unless allow_nan is off.",
  ],
  [/^\s*[{[]+\s*'|:\s*(None|True|False)\b/, "This looks like a Python value printed with str(). Use json.dumps."],
];

/** The value of a text that should be JSON, or the fault that it is not. */
export function readJson(text: string, what = "The reply"): { value: Json } | Checked {
  if (text.trim() === "") {
    return {
      faults: [faultOf({ rule: "not-json", severity: "error", message: `${what} is empty; expected JSON.` }, [""])],
    };
  }
  try {
    return { value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const hint = NOT_JSON_HINTS.find(([form]) => form.test(text.slice(0, 20_000)))?.[1];
    return {
      faults: [
        faultOf({ rule: "not-json", severity: "error", message: `${what} is not JSON. ${error.message}`, hint }, [""]),
      ],
    };
  }
}

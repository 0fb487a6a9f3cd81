import { parseJson } from "../json/text.ts";
import type { Json } from "../json/value.ts";
import { Problem } from "../problem.ts";
import { viewOfBundle } from "../schema/standalone.ts";
import { notJsonHint } from "./causes/texts.ts";
import { type Checked, checkValue } from "./check-value.ts";
import { faultOf } from "./fault.ts";
import type { MatchOptions } from "./matcher.ts";
import type { Contract, Setting } from "./model.ts";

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

/** The value of a text that should be JSON, or the fault that it is not. */
export function readJson(text: string, kind?: Setting["kind"]): { value: Json } | Checked {
  const what = kind === "mtp" ? "Stdout" : "The reply";
  if (text.trim() === "") {
    return {
      faults: [faultOf({ rule: "not-json", severity: "error", message: `${what} is empty; expected JSON.` }, [""])],
    };
  }
  try {
    return { value: parseJson(text) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const hint = notJsonHint(text, kind);
    return {
      faults: [
        faultOf({ rule: "not-json", severity: "error", message: `${what} is not JSON. ${error.message}`, hint }, [""]),
      ],
    };
  }
}

import { checkedExample } from "../../core/example/checked-example.ts";
import { parseJson, stringifyJson } from "../../core/json/text.ts";
import type { Bundle } from "../../core/schema/model.ts";
import { viewOfBundle } from "../../core/schema/standalone.ts";

export function exampleText(bundleText: string, side?: "input" | "output"): { text: string; valid: boolean } {
  const { value, valid } = checkedExample(viewOfBundle(parseJson(bundleText) as Bundle), side);
  return { text: stringifyJson(value, 2), valid };
}

// Which control shows a value that is already there. It looks one level down and runs no pattern.

import { fileOf } from "../call/values.ts";
import { equalJson } from "../json/equal.ts";
import { isNumber, isObject, type Json, type JsonObject, own } from "../json/value.ts";
import type { SchemaView } from "../schema/model.ts";
import { type Control, controlOf, type Option } from "./control.ts";
import { itemSchema } from "./members.ts";

/** Whether the control can show the value, right or wrong. A number box keeps what is not yet a number as text. */
export function canShow(control: Control, value: Json | undefined): boolean {
  if (value === undefined || value === null) return true;
  switch (control.kind) {
    case "union":
      return control.options.some((option) => canShow(option.control, value));
    case "choice":
      return typeof value !== "object" || isNumber(value) || control.values.some((each) => equalJson(each, value));
    case "text":
      return typeof value === "string" || fileOf(value) !== undefined;
    case "number":
      return typeof value === "string" || isNumber(value);
    case "list":
      return Array.isArray(value);
    case "object":
      return isObject(value) && fileOf(value) === undefined;
  }
}

/** The option that the value is meant for. `current` stays for as long as it can, so typing never swaps a control. */
export function pickOption(view: SchemaView, options: Option[], value: Json | undefined, current?: Option): Option {
  const kept = current && options.includes(current) ? current : undefined;
  if (kept && canShow(kept.control, value) && tagScore(kept, value) >= 0) return kept;
  const scores = options.map((option) => (value === undefined || value === null ? 0 : score(view, option, value)));
  return options[scores.indexOf(Math.max(...scores))] as Option;
}

const WRONG = -1e6;

function score(view: SchemaView, option: Option, value: Json): number {
  const { control } = option;
  if (!canShow(control, value)) return -Infinity;
  if (control.kind === "choice") return control.values.some((each) => equalJson(each, value)) ? 1 : WRONG;
  if (control.kind === "number") return isNumber(value) ? 0 : WRONG;
  if (Array.isArray(value)) {
    const item = controlOf(view, itemSchema(control, 0));
    return canShow(item, value[0]) && (item.kind !== "number" || typeof value[0] !== "string") ? 0 : -1;
  }
  return isObject(value) ? tagScore(option, value) * -WRONG + fieldScore(control, value) : 0;
}

function fieldScore({ schema }: Control, value: JsonObject): number {
  const declared = Object.keys(schema.properties ?? {}).filter((key) => Object.hasOwn(value, key));
  const required = (schema.required ?? []).map((key): number => (Object.hasOwn(value, key) ? 1 : -1));
  return declared.length * 2 + required.reduce((sum, each) => sum + each, 0);
}

/** 1 when the value carries this option's tag, -1 when it carries another, and 0 when there is none. */
function tagScore({ tag }: Option, value: Json | undefined): number {
  const given = tag && isObject(value) ? own(value, tag.property) : undefined;
  if (!tag || given === undefined) return 0;
  return tag.values.some((each) => equalJson(each, given)) ? 1 : -1;
}

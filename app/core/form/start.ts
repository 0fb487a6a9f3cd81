// The values that a form starts from. An optional field is never filled in, so it is never sent untouched.
import { isObject, type Json, type JsonObject, own, setOwn } from "../json/value.ts";
import type { SchemaView } from "../schema/model.ts";
import { type Control, controlOf, type Option } from "./control.ts";
import { canShow, pickOption } from "./fit.ts";
import { membersOf } from "./members.ts";

/** Required objects may hold each other without end. */
const MOST_OBJECTS = 24;

type Walk = { view: SchemaView; objects: number; above: Control[] };

/** A tool's first arguments: each required field that has a default, an example or only one value. */
export function startArguments(view: SchemaView): JsonObject {
  const value = blankValue(view, controlOf(view, view.root));
  return isObject(value) ? value : {};
}

/** What a field holds when the user adds it. */
export function blankValue(view: SchemaView, control: Control, tag?: Option["tag"]): Json {
  const value = offered({ view, objects: 0, above: [] }, control, undefined, tag);
  if (value !== undefined) return value;
  if (control.kind === "union") return blankValue(view, pickOption(view, control.options, undefined).control);
  if (control.kind === "choice") return control.values[0] ?? null;
  return control.kind === "number" ? 0 : "";
}

/** `given` is this field's part of an example further up. */
function offered(walk: Walk, control: Control, given: Json | undefined, tag?: Option["tag"]): Json | undefined {
  const { default: fallback, examples = [] } = control.schema;
  const example = [given, fallback, ...examples].find(
    (value) => value !== undefined && (value === null ? control.nullable : canShow(control, value)),
  );
  if (control.kind === "union") {
    const option = pickOption(walk.view, control.options, example);
    return offered(walk, option.control, example, option.tag);
  }
  if (control.kind === "object") return offeredObject(walk, control, isObject(example) ? example : {}, tag);
  if (example !== undefined) return example;
  if (control.kind === "list") return [];
  return control.kind === "choice" && control.values.length === 1 ? control.values[0] : undefined;
}

function offeredObject(walk: Walk, control: Control, example: JsonObject, tag?: Option["tag"]): Json | undefined {
  if (walk.above.includes(control) || ++walk.objects > MOST_OBJECTS) return undefined;
  const members = membersOf(walk.view, control);
  const value: JsonObject = members.length === 0 ? { ...example } : {};
  walk.above.push(control);
  for (const { key, schema } of members.filter((member) => member.required)) {
    const field = offered(walk, controlOf(walk.view, schema), own(example, key));
    if (field !== undefined) setOwn(value, key, field);
  }
  walk.above.pop();
  if (tag?.values[0] !== undefined) setOwn(value, tag.property, tag.values[0]);
  return value;
}

/** The value for another branch of a union. What was typed into fields that both branches have is kept. */
export function switchedValue(view: SchemaView, { control, tag }: Option, before: Json | undefined): Json {
  const value = blankValue(view, control, tag);
  if (control.kind !== "object" || !isObject(value) || !isObject(before)) return value;
  for (const { key, schema } of membersOf(view, control)) {
    const kept = own(before, key);
    const field = controlOf(view, schema);
    const fixed = key === tag?.property || (field.kind === "choice" && field.values.length === 1);
    if (kept !== undefined && !fixed && canShow(field, kept)) setOwn(value, key, kept);
  }
  return value;
}

// From a changed value to the overlay actions that make that change.
import { equalJson } from "../json/equal.ts";
import { childOf, type Path } from "../json/pointer.ts";
import { stringifyJson } from "../json/text.ts";
import { asObject, isObject, type Json, type JsonObject, own, setOwn } from "../json/value.ts";
import type { Action } from "./model.ts";

const literal = (text: string) =>
  `'${JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\.|'/g, (mark) => (mark === '\\"' ? '"' : mark === "'" ? "\\'" : mark))}'`;

const member = (key: string) => (/^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${literal(key)}]`);

/** An item is chosen by its name where it has one, since a server may list its tools in any order. */
function item(list: Json[], index: number): string {
  const { name } = asObject(list[index]);
  const isNamed = typeof name === "string" && list.filter((other) => asObject(other).name === name).length === 1;
  return isNamed ? `[?@.name == ${literal(name)}]` : `[${index}]`;
}

export function jsonPathOf(root: Json, path: Path): string {
  let query = "$";
  let value: Json | undefined = root;
  for (const key of path) {
    query += Array.isArray(value) ? item(value, Number(key)) : member(String(key));
    value = childOf(value, String(key));
  }
  return query;
}

/** Tools disagree on how lists merge, so a list is only ever added to, taken from, or removed and written anew. */
export function actionsFor(target: string, before: JsonObject, after: JsonObject): Action[] {
  const actions: Action[] = [];
  const update: JsonObject = {};
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [old, value] = [own(before, key), own(after, key)];
    if (equalJson(old, value)) continue;
    const inside = insideActions(target + member(key), old, value);
    const isOverwritten = [old, value].every((each) => each !== undefined && !isObject(each) && !Array.isArray(each));
    if (inside) actions.push(...inside);
    else if (old !== undefined && !isOverwritten) actions.push({ target: target + member(key), remove: true });
    if (!inside && value !== undefined) setOwn(update, key, value);
  }
  return Object.keys(update).length > 0 ? [...actions, { target, update }] : actions;
}

function insideActions(target: string, old: Json | undefined, value: Json | undefined): Action[] | undefined {
  if (isObject(old) && isObject(value)) return actionsFor(target, old, value);
  if (!Array.isArray(old) || !Array.isArray(value)) return undefined;
  const added = value.slice(old.length);
  // An update of null is taken by some tools for no update.
  if (equalJson(value.slice(0, old.length), old) && !added.some((each) => each === null || Array.isArray(each)))
    return added.map((update) => ({ target, update }));
  const gone = old.filter((each): each is string => typeof each === "string" && !value.includes(each));
  const rest = old.filter((each) => !gone.includes(each as string));
  if (stringifyJson(rest) !== stringifyJson(value)) return undefined;
  return gone.map((word) => ({ target: `${target}[?@ == ${literal(word)}]`, remove: true }));
}

// Fields that a side need not send: `writeOnly` ones in a response, `readOnly` ones in a request.
import { cached } from "../../cached.ts";
import { childPointer } from "../../json/pointer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Place } from "../../model.ts";
import type { Registry } from "../registry.ts";
import type { Site } from "./site.ts";

type Part = { raw: JsonObject; at: Place };
type Flag = "writeOnly" | "readOnly";

const NONE: ReadonlySet<string> = new Set();

/** What a schema as written takes in through its own `$ref` and `allOf`. */
function takenIn(registry: Registry, { raw, at }: Part): Part[] {
  const target = typeof raw.$ref === "string" ? registry.resolve(raw.$ref, registry.around(at)) : undefined;
  const parts: { raw: Json; at: Place }[] = asArray(raw.allOf).map((part, index) => ({
    raw: part,
    at: childPointer(at, "allOf", index),
  }));
  if (target) parts.push({ raw: target.value, at: target.at });
  return parts.filter((part): part is Part => isObject(part.raw));
}

function isFlagged(registry: Registry, field: Part, flag: Flag): boolean {
  const parts = new Map([[field.raw, field]]);
  for (const part of parts.values()) {
    if (part.raw[flag] === true) return true;
    for (const inner of takenIn(registry, part)) parts.set(inner.raw, inner);
  }
  return false;
}

function ownFlagged(registry: Registry, { raw, at }: Part, flag: Flag): ReadonlySet<string> {
  const fields = asObject(raw.properties);
  const names = Object.keys(fields).filter((name) => {
    const field = fields[name];
    if (!isObject(field)) return false;
    if (field.$ref === undefined && field.allOf === undefined) return field[flag] === true;
    return isFlagged(registry, { raw: field, at: childPointer(at, "properties", name) }, flag);
  });
  return names.length > 0 ? new Set(names) : NONE;
}

/** A chain of schemas that adds no name shares one set. */
function unionOf(sets: ReadonlySet<string>[]): ReadonlySet<string> {
  const [first = NONE, ...others] = new Set(sets.filter(({ size }) => size > 0));
  return others.length === 0 ? first : new Set([first, ...others].flatMap((set) => [...set]));
}

const known = new WeakMap<Registry, Record<Flag, Map<JsonObject, ReadonlySet<string>>>>();

/** The flagged fields of a schema and of all that it takes in. Each is worked out once, with no recursion. */
function flaggedFields(registry: Registry, start: Part, flag: Flag): ReadonlySet<string> {
  if (start.raw.$ref === undefined && start.raw.allOf === undefined) return ownFlagged(registry, start, flag);
  const found = cached(known, registry, () => ({ writeOnly: new Map(), readOnly: new Map() }))[flag];
  const pending: [part: Part, inner?: Part[]][] = [[start]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [part, inner] = next;
    if (inner) found.set(part.raw, unionOf([part, ...inner].map(({ raw }) => found.get(raw) ?? NONE)));
    else if (!found.has(part.raw)) {
      const parts = takenIn(registry, part);
      found.set(part.raw, ownFlagged(registry, part, flag));
      pending.push([part, parts]);
      for (const each of parts) pending.push([each]);
    }
  }
  return found.get(start.raw) ?? NONE;
}

export function excusedFields({ raw, at, context: { registry, side, excused } }: Site): (name: string) => boolean {
  let names: ReadonlySet<string> | undefined;
  return (name) => {
    names ??= flaggedFields(registry, { raw, at }, side === "output" ? "writeOnly" : "readOnly");
    return names.has(name) || excused?.(name) === true;
  };
}

// From a value in a reply to the row that describes it.
import { pointerKeys } from "../json/pointer.ts";
import type { Finding, Place } from "../model.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import { stepTakes } from "./field-path.ts";
import { definitionPlace } from "./identity.ts";
import { outlineOf } from "./outline.ts";

/** A way down the tree: how many of the pointer's keys it follows, and how many of the given places it passes. */
type Way = { key: string; followed: number; passed: number };

const NO_WAY: Way = { key: "", followed: -1, passed: 0 };

/** The key of the row for a data pointer, or of the nearest row above. `places` choose among a union's branches. */
export function keyForPointer(view: SchemaView, pointer: string, places: Place[]): string {
  const keys = pointerKeys(pointer);
  const known = Array.from({ length: keys.length + 1 }, () => new Map<Schema, Way>());
  const passes = (at: Place | undefined) =>
    at !== undefined && places.some((place) => place === at || place.startsWith(`${at}/`));

  function bestWay(schema: Schema, start: number): Way {
    const earlier = known[start]?.get(schema);
    if (earlier) return earlier;
    // A union may name itself as a branch.
    known[start]?.set(schema, NO_WAY);

    const { shape, element, itemDepth, children } = outlineOf(view, schema);
    let offset = start;
    while (offset < start + itemDepth && /^\d+$/.test(keys[offset] ?? "")) offset += 1;
    let best: Way = { key: "", followed: offset, passed: 0 };
    for (const { step, segment, schema: child } of offset === start + itemDepth ? children : []) {
      const next = keys[offset];
      if (step !== undefined && (next === undefined || !stepTakes(step, next))) continue;
      const way = bestWay(child, step === undefined ? offset : offset + 1);
      if ((way.followed - best.followed || way.passed - best.passed) > 0) best = { ...way, key: segment + way.key };
    }
    const ownPlaces = [shape.schema.$at, element.schema.$at, definitionPlace(view, element.name)];
    const result = {
      ...best,
      passed: best.passed + Number(ownPlaces.some(passes)),
    };
    known[start]?.set(schema, result);
    return result;
  }
  return bestWay(view.root, 0).key;
}

export type Mark = { severity: "error" | "warning"; messages: string[] };

const MOST_MESSAGES = 5;

/** The rows that a reply's findings are about, by key. */
export function marksOf(view: SchemaView, findings: Finding[]): Map<string, Mark> {
  const marks = new Map<string, Mark>();
  for (const { severity, message, dataPointers = [], schemaPointer } of findings) {
    if (severity === "info") continue;
    const places = schemaPointer === undefined ? [] : [schemaPointer];
    for (const key of new Set(dataPointers.map((pointer) => keyForPointer(view, pointer, places)))) {
      const mark = marks.get(key) ?? { severity, messages: [] };
      if (severity === "error") mark.severity = severity;
      if (mark.messages.length < MOST_MESSAGES) mark.messages.push(message);
      marks.set(key, mark);
    }
  }
  return marks;
}

// Counts, for each place of a schema, the values that replies had there.
import { cached } from "../cached.ts";
import { canonicalJson } from "../json/equal.ts";
import { isObject, type Json, type JsonType, own, typeOf } from "../json/value.ts";
import { schemasForChild } from "../schema/children.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { preview } from "../text/phrases.ts";
import { applicable } from "../verdict/applicable.ts";
import { createMatcher, type Matcher } from "../verdict/matcher.ts";
import type { Sighting } from "./model.ts";
import type { Places } from "./places.ts";

/** The schemas that some values start from, and what was worked out for them, since rows tend to be alike. */
type Plan = { start: Schema[]; fixed: Map<JsonType, Level>; levels: Level[] };

type Level = {
  schemas: SchemaObject[];
  sightings: Sighting[];
  enums: { sighting: Sighting; unseen: Set<string> }[];
  tupleLength: number;
  children: Map<string | number, Plan>;
};

/** The value at the same place of the reply with its secrets masked. It is asked for only when a sample is taken. */
type Masked = (path: (string | number)[]) => Json | undefined;

const LEVELS_OF_A_PLAN = 64;

/** Such a sample stands only until a reply has more to show. */
const isBlank = (sample?: string) => sample === "null" || sample === '""';

export class Sightings {
  readonly byKey = new Map<string, Sighting>();
  readonly #places: Places;
  readonly #plans = new WeakMap<SchemaObject, Plan>();

  constructor(places: Places) {
    this.#places = places;
  }

  add(view: SchemaView, root: Json, masked: Masked): void {
    const matcher = createMatcher(view, root, { formats: "ignore" });
    const path: (string | number)[] = [];
    const sampleOf = (value: Json) =>
      isObject(value) || Array.isArray(value) ? undefined : preview(masked(path) ?? null, 48);
    const visit = (plan: Plan, value: Json) => {
      if (plan.start.length === 0) return;
      const level = this.#levelOf(matcher, plan, value);
      for (const sighting of level.sightings) {
        sighting.count += 1;
        if (sighting.count === 1 || (isBlank(sighting.sample) && value !== null && value !== ""))
          sighting.sample = sampleOf(value);
      }
      for (const { sighting, unseen } of level.enums) {
        const text = unseen.size > 0 && canonicalJson(value);
        if (text && unseen.delete(text) && !sighting.values?.includes(text)) sighting.values?.push(text);
      }
      if (!Array.isArray(value) && !isObject(value)) return;
      for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
        path.push(key);
        visit(this.#childPlan(level, key), (value as Record<string, Json>)[key] as Json);
        path.pop();
      }
    };
    visit(this.#planOf([view.root]), root);
  }

  #planOf(start: Schema[]): Plan {
    const make = (): Plan => ({ start, fixed: new Map(), levels: [] });
    const [only] = start;
    return start.length === 1 && typeof only === "object" ? cached(this.#plans, only, make) : make();
  }

  #childPlan({ schemas, children, tupleLength }: Level, key: string | number): Plan {
    const kind = typeof key === "number" ? Math.min(key, tupleLength) : key;
    const known = children.get(kind);
    if (known) return known;
    const plan = this.#planOf(schemasForChild(schemas, kind));
    // The keys of a map are not kept, since there is no end to them.
    if (typeof kind === "number" || schemas.some(({ properties }) => own(properties, kind) !== undefined))
      children.set(kind, plan);
    return plan;
  }

  #levelOf(matcher: Matcher, plan: Plan, value: Json): Level {
    const type = typeOf(value);
    const fixed = plan.fixed.get(type);
    if (fixed) return fixed;
    const { schemas, isFixed } = applicable(matcher, plan.start, value);
    const isSame = (level: Level) =>
      level.schemas.length === schemas.length && level.schemas.every((schema, index) => schema === schemas[index]);
    let level = plan.levels.find(isSame);
    if (!level) {
      level = this.#newLevel(schemas);
      plan.levels = [level, ...plan.levels.slice(0, LEVELS_OF_A_PLAN - 1)];
    }
    if (isFixed) plan.fixed.set(type, level);
    return level;
  }

  #newLevel(schemas: SchemaObject[]): Level {
    const sightings = new Set<Sighting>();
    const enums: Level["enums"] = [];
    for (const schema of schemas) {
      if (schema.$at === undefined) continue;
      const sighting = cached(this.byKey, this.#places.keyOf(schema.$at), () => ({ count: 0 }));
      sightings.add(sighting);
      if (!schema.enum) continue;
      sighting.values ??= [];
      enums.push({ sighting, unseen: new Set(schema.enum.map(canonicalJson)) });
    }
    const tupleLength = Math.max(0, ...schemas.map(({ prefixItems = [] }) => prefixItems.length));
    return { schemas, sightings: [...sightings], enums, tupleLength, children: new Map() };
  }
}

import { createSameTest } from "../diff/same.ts";
import { partOf } from "../diff/sets/part.ts";
import type { Schema, SchemaObject, SchemaView } from "../schema/model.ts";
import { forEachSubschema, mapSubschemas, referenceName, referenceTo } from "../schema/walk.ts";

export type Entry = { name: string; view: SchemaView; schema: Schema };

/** Only the latest few namesakes are compared, or 10,000 tools that each define their own `Item` would take hours. */
const MOST_NAMESAKES = 8;

/** Gathers the definitions of many views under one set of names. Equal definitions of one name become one. */
export class Pool {
  /** The parts that could not be read, among those reached. */
  readonly broken: SchemaObject[] = [];
  readonly #same = createSameTest();
  readonly #entries: Entry[] = [];
  readonly #namesakes = new Map<string, Entry[]>();
  readonly #names = new Map<SchemaObject, string>();
  /** By wish: `true` and `false` have no identity to know them by. */
  readonly #constants = new Map<string, string>();
  readonly #taken: Set<string>;
  readonly #suffixes = new Map<string, number>();
  readonly #spell: (name: string) => string;

  constructor(spell = (name: string) => name, reserved: Iterable<string> = []) {
    this.#spell = spell;
    this.#taken = new Set(reserved);
  }

  /** The name under which the pool holds the schema. `other` is the wish if a different schema has that name. */
  define(wish: string, view: SchemaView, schema: Schema, other = wish): string {
    const known = typeof schema === "object" ? this.#names.get(schema) : this.#constants.get(`${schema} ${wish}`);
    if (known !== undefined) return known;
    const namesakes = this.#namesakes.get(wish) ?? [];
    let entry = namesakes.find((each) => this.#same(partOf(each.schema, each.view), partOf(schema, view)));
    if (!entry) {
      entry = { name: this.reserve(namesakes.length > 0 ? other : wish), view, schema };
      this.#entries.push(entry);
      this.#namesakes.set(wish, [entry, ...namesakes.slice(0, MOST_NAMESAKES)]);
    }
    if (typeof schema === "object") this.#names.set(schema, entry.name);
    else this.#constants.set(`${schema} ${wish}`, entry.name);
    return entry.name;
  }

  nameOf(schema: SchemaObject): string | undefined {
    return this.#names.get(schema);
  }

  /** A name that nothing else will get. */
  reserve(wish: string): string {
    const stem = this.#spell(wish);
    let name = stem;
    while (this.#taken.has(name)) {
      this.#suffixes.set(stem, (this.#suffixes.get(stem) ?? 1) + 1);
      name = `${stem}${this.#suffixes.get(stem)}`;
    }
    this.#taken.add(name);
    return name;
  }

  /** The pool's name for what a reference of the view leads to. `suffix` ends it if a namesake differs. */
  target(view: SchemaView, reference: string, suffix = ""): string {
    const name = referenceName(reference);
    return this.define(name, view, view.definition(name), name + suffix);
  }

  /** Defines all that the schema refers to. */
  reach(view: SchemaView, root: Schema, suffix = ""): void {
    const visit = (schema: Schema) => {
      if (typeof schema === "boolean") return;
      forEachSubschema(schema, visit);
      if (schema.$ref !== undefined) this.target(view, schema.$ref, suffix);
      if (schema.$broken) this.broken.push(schema);
    };
    visit(root);
  }

  /** What has been defined since the last call, and all that it reaches. */
  reachAll(suffix = ""): Entry[] {
    for (const { view, schema } of this.#entries) this.reach(view, schema, suffix);
    return this.#entries.splice(0);
  }

  /** A copy whose references lead into the pool. */
  adopt(view: SchemaView, schema: Schema): Schema {
    if (typeof schema === "boolean") return schema;
    const { $tag: _, ...copy } = mapSubschemas(schema, (child) => this.adopt(view, child));
    return schema.$ref === undefined ? copy : { ...copy, $ref: referenceTo(this.target(view, schema.$ref)) };
  }

  /** As `reachAll`, with each definition adopted. */
  drain(): [name: string, schema: Schema][] {
    return this.reachAll().map(({ name, view, schema }) => [name, this.adopt(view, schema)]);
  }
}

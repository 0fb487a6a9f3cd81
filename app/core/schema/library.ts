import { pointerKeys } from "../json/pointer.ts";
import { asObject, asText, type Json } from "../json/value.ts";
import type { Finding, Place } from "../model.ts";
import { convertSchema, enterScope } from "./convert/convert.ts";
import type { DynamicScope, Side } from "./convert/site.ts";
import type { Reading } from "./dialect.ts";
import type { Schema, SchemaView } from "./model.ts";
import { Registry, type Target } from "./registry.ts";
import { referenceTo } from "./walk.ts";

type Definition = Target & { scope: DynamicScope } & Partial<Record<Side, Schema>>;

const NO_SCOPE: DynamicScope = new Map();
const UNTELLING_KEY = /^(schema|items|properties|content|allOf|anyOf|oneOf|additionalProperties|\d+|.*\/.*)$/;

/** The converted schemas of one registry. Each target of a reference gets a name, and is converted on first use. */
export class Library {
  readonly registry: Registry;
  readonly #findings = new Map<string, Finding>();
  readonly #names = new Map<string, string>();
  readonly #definitions = new Map<string, Definition>();
  readonly #roots = { input: new Map<Place, Schema>(), output: new Map<Place, Schema>() };
  readonly #definers = {
    input: (name: string) => this.#definition(name, "input"),
    output: (name: string) => this.#definition(name, "output"),
  };
  readonly #suffixes = new Map<string, number>();

  constructor(registry: Registry) {
    this.registry = registry;
  }

  /** The library of a schema that stands alone, such as one tool's. */
  static of(value: Json, at: Place, reading: Reading): Library {
    const registry = new Registry(reading);
    registry.add(value, at, "outshape:/schema");
    return new Library(registry);
  }

  /** Gives a schema its name. Each alias is a place that does nothing but refer to it. */
  name(name: string, target: Target, ...aliases: Place[]): void {
    this.#definitions.set(name, { ...target, scope: NO_SCOPE });
    for (const place of [target.at, ...aliases]) this.#names.set(place, name);
  }

  nameAt(place: Place): string | undefined {
    return this.#names.get(place);
  }

  view(at: Place, side: Side): SchemaView {
    return { root: this.#root(at, side), definition: this.definer(side) };
  }

  definer(side: Side): SchemaView["definition"] {
    return this.#definers[side];
  }

  /** Converts all that has been referred to so far and all that it refers to, and lists it. */
  definitions(): { name: string; at: Place }[] {
    for (const name of this.#definitions.keys()) this.#definition(name, "output");
    return [...this.#definitions].map(([name, { at }]) => ({ name, at }));
  }

  /** What conversion has met so far. */
  findings(): Finding[] {
    return [...this.#findings.values()];
  }

  #root(at: Place, side: Side): Schema {
    const name = this.#names.get(at);
    if (name !== undefined) return this.#definition(name, side);
    const root =
      this.#roots[side].get(at) ??
      this.#convert({ at, value: this.registry.valueAt(at) ?? null, scope: NO_SCOPE }, side);
    this.#roots[side].set(at, root);
    return root;
  }

  #definition(name: string, side: Side): Schema {
    const definition = this.#definitions.get(name);
    if (!definition) return { $broken: `There is no definition ${JSON.stringify(name)}.` };
    definition[side] ??= this.#convert(definition, side);
    return definition[side];
  }

  #convert({ value, at, scope }: Definition, side: Side): Schema {
    const { registry } = this;
    const resource = registry.around(at);
    return convertSchema(value, at, {
      registry,
      side,
      resource,
      draft: resource.draft,
      scope,
      depth: 0,
      refer: (target, scope) => referenceTo(this.#nameOf(target, scope)),
      report: (finding) => this.#findings.set(`${finding.schemaPointer} ${finding.message}`, finding),
    });
  }

  /** A target that is reached under different dynamic anchors means different things, and gets a name for each. */
  #nameOf(target: Target, scope: DynamicScope): string {
    const key = (scope.size === 0 ? target.at : this.#scopedKey(target, scope)) + (target.variant ?? "");
    const known = this.#names.get(key);
    if (known !== undefined) return known;
    const wished = (this.#names.get(target.at) ?? this.#wishedName(target)) + (target.variant ?? "");
    let name = wished;
    while (this.#definitions.has(name)) {
      const suffix = (this.#suffixes.get(wished) ?? 1) + 1;
      this.#suffixes.set(wished, suffix);
      name = `${wished}_${suffix}`;
    }
    this.#names.set(key, name);
    this.#definitions.set(name, { ...target, scope });
    return name;
  }

  #scopedKey(target: Target, scope: DynamicScope): string {
    const { dynamicAnchors } = this.registry.around(target.at);
    const differs = ([name, at]: [string, Place]) => at !== (dynamicAnchors.get(name) ?? target.at);
    const foreign = [...enterScope(scope, dynamicAnchors)].filter(differs).sort();
    return [target.at, ...foreign].join("\n");
  }

  #wishedName({ at, value }: Target): string {
    const resource = this.registry.around(at);
    const file = resource.file ?? resource;
    const keys = pointerKeys(at.slice(file.at.length));
    const isDefinition = /^(\$defs|definitions)$/.test(keys.at(-2) ?? "");
    const key = isDefinition ? keys.at(-1) : keys.findLast((key) => !UNTELLING_KEY.test(key));
    const fileName = /([^/]+?)(\.\w+)?#$/.exec(file.at)?.[1];
    return key || fileName || asText(asObject(value).title) || "Root";
  }
}

import { cached } from "../cached.ts";
import { childPointer, pointerKeys, valueAt } from "../json/pointer.ts";
import { asObject, isObject, type Json, type JsonObject, wordOf } from "../json/value.ts";
import type { Place } from "../model.ts";
import { type Draft, draftOf, type Reading } from "./dialect.ts";
import { metaSchemaAt } from "./meta-schemas.ts";

/** A file, or a schema with an identifier of its own: what `#` means in the references inside it. */
export type Resource = {
  uri: string;
  at: Place;
  value: Json;
  draft: Draft;
  /** Its own `$schema`, or that of a resource around it. */
  declared?: string;
  /** What an OpenAPI 3.2 file calls itself, in `$self`. */
  self?: string;
  /** The file that it stands in. */
  file?: Resource;
  anchors: Map<string, Place>;
  /** `$recursiveAnchor` is the dynamic anchor whose name is empty. */
  dynamicAnchors: Map<string, Place>;
  /** Where the references inside it have led. */
  targets: Map<string, Target | undefined>;
};

export type Target = {
  at: Place;
  value: Json;
  /** Ends the name of a definition that is only a part of what stands at its place. */
  variant?: string;
};

/** A reference to something that is not loaded yet: its address, then the same reference read beside its own file. */
export type Wanted = string[];

/** Their values are data, in which `$id` and `$ref` mean nothing. */
const DATA_KEYS = new Set(["const", "default", "enum", "example", "value"]);
/** Their keys are names that the author chose, not keywords. */
const NAME_MAPS = new Set(
  `properties patternProperties dependentSchemas dependencies $defs definitions schemas responses parameters headers
   requestBodies examples`.split(/\s+/),
);

const absolute = (reference: string, base: string) =>
  URL.canParse(reference, base) ? (new URL(reference, base).href.split("#")[0] as string) : undefined;

function decodeFragment(fragment: string): string {
  try {
    return decodeURIComponent(fragment);
  } catch {
    return fragment;
  }
}

/** Knows the resources of one description, or of one tool's schema, and resolves references among them. */
export class Registry {
  readonly reading: Reading;
  /** Why an address could not be read. */
  readonly refusals = new Map<string, string>();
  /** A number or a flag as it is spelled in its file, such as `01`. */
  spellingAt?: (place: Place) => string | undefined;
  readonly #byUri = new Map<string, Resource>();
  readonly #byPlace = new Map<Place, Resource>();

  constructor(reading: Reading) {
    this.reading = reading;
  }

  has(uri: string): boolean {
    return this.#byUri.has(uri) || metaSchemaAt(uri) !== undefined;
  }

  /** Adds a file. With `isPlain`, it is known to hold no identifier, anchor or outside reference, and is not walked. */
  add(value: Json, at: Place, uri: string, isPlain = false): Wanted[] {
    const draft = this.#byPlace.values().next().value?.draft ?? this.reading.draft;
    const { openapi, $self } = asObject(value);
    const self = openapi !== undefined && typeof $self === "string" ? absolute($self, uri) : undefined;
    const file = this.#enter({ uri, at, value, draft, self });
    if (self !== undefined && !this.#byUri.has(self)) this.#byUri.set(self, file);
    const wanted: Wanted[] = [];
    const pending: [value: Json, at: Place, resource: Resource, holdsNames: boolean][] = [];
    if (!isPlain) pending.push([value, at, file, false]);
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [node, place, outer, holdsNames] = next;
      const isSchema = isObject(node) && !holdsNames;
      const resource = isSchema ? this.#index(node, place, outer) : outer;
      for (const reference of isSchema ? referencesIn(node) : []) wanted.push(this.#addressesOf(reference, resource));
      for (const [key, child] of Object.entries(node ?? {})) {
        if (!isObject(child) && !Array.isArray(child)) continue;
        if (isSchema && (DATA_KEYS.has(key) || (key === "examples" && Array.isArray(child)))) continue;
        pending.push([child, childPointer(place, key), resource, isSchema && NAME_MAPS.has(key)]);
      }
    }
    return wanted;
  }

  /** The resource that starts exactly here. */
  startingAt(place: Place): Resource | undefined {
    // Looking a place up joins and hashes its text, and most descriptions are one resource.
    if (this.#byPlace.size > 1) return this.#byPlace.get(place);
    const only = this.around(place);
    return only.at === place ? only : undefined;
  }

  around(place: Place): Resource {
    if (this.#byPlace.size === 1) return this.#byPlace.values().next().value as Resource;
    let at = place;
    while (!this.#byPlace.has(at) && at.includes("/")) at = at.slice(0, at.lastIndexOf("/"));
    return this.#byPlace.get(at) as Resource;
  }

  valueAt(place: Place): Json | undefined {
    const { value, at } = this.around(place);
    return valueAt(value, place.slice(at.length));
  }

  resolve(reference: string, from: Resource): Target | undefined {
    return cached(from.targets, reference, () => this.#find(reference, from));
  }

  #find(reference: string, from: Resource): Target | undefined {
    const fragment = reference.includes("#") ? reference.slice(reference.indexOf("#") + 1) : "";
    for (const resource of this.resourcesNamedBy(reference, from)) {
      const target = this.#inside(resource, decodeFragment(fragment)) ?? this.#inside(resource, fragment);
      if (target) return target;
    }
    return undefined;
  }

  /** The resources that a reference may lead into: the one that the specification says, then the one often meant. */
  resourcesNamedBy(reference: string, from: Resource): Resource[] {
    if (reference.startsWith("#")) return from.file && this.reading.manner === "openapi" ? [from, from.file] : [from];
    return this.#addressesOf(reference, from).flatMap((uri) => this.#byUri.get(uri) ?? this.#addMetaSchema(uri) ?? []);
  }

  refusalOf(reference: string, from: Resource): string | undefined {
    return this.refusals.get(this.#addressesOf(reference, from).at(-1) ?? "");
  }

  #addressesOf(reference: string, from: Resource): string[] {
    const { uri, self } = from.file ?? from;
    const named = absolute(reference, from.file ? from.uri : (self ?? uri));
    // Files that name themselves as neighbours are looked for beside each other first, wherever they are published.
    const folder = self?.replace(/[^/]*$/, "");
    const isNeighbour = folder && named !== self && named?.startsWith(folder);
    const beside = isNeighbour ? absolute(`./${named?.slice(folder.length)}`, uri) : undefined;
    return [...new Set([beside, named, named === self ? named : absolute(reference, uri)])].filter(
      (each) => each !== undefined,
    );
  }

  #inside(resource: Resource, fragment: string): Target | undefined {
    const isPointer = fragment === "" || fragment.startsWith("/");
    const at = isPointer ? childPointer(resource.at, ...pointerKeys(fragment)) : resource.anchors.get(fragment);
    const value = at === undefined ? undefined : valueAt(resource.value, at.slice(resource.at.length));
    return at === undefined || value === undefined ? undefined : { at, value };
  }

  #addMetaSchema(uri: string): Resource | undefined {
    const document = metaSchemaAt(uri);
    if (document) this.add(document, `${uri}#`, uri);
    return this.#byUri.get(uri);
  }

  #enter(facts: Omit<Resource, "anchors" | "dynamicAnchors" | "targets">): Resource {
    const dialect = isObject(facts.value) ? facts.value.$schema : undefined;
    const resource: Resource = { ...facts, anchors: new Map(), dynamicAnchors: new Map(), targets: new Map() };
    // Editors want a `$schema` on an OpenAPI file itself, which says nothing of the schemas inside.
    const isDescription = isObject(facts.value) && ("openapi" in facts.value || "swagger" in facts.value);
    if (typeof dialect === "string" && !isDescription) {
      Object.assign(resource, { declared: dialect, draft: draftOf(dialect) ?? facts.draft });
    }
    this.#byPlace.set(resource.at, resource);
    if (!this.#byUri.has(resource.uri)) this.#byUri.set(resource.uri, resource);
    return resource;
  }

  /** Notes the identifier and anchors of one schema, and returns the resource that its children belong to. */
  #index(schema: JsonObject, at: Place, outer: Resource): Resource {
    const isOldOpenApi = this.reading.manner === "openapi" && outer.draft === 4 && !outer.declared;
    // Up to draft 7, `$ref` hides the keywords beside it.
    const id =
      isOldOpenApi || (outer.draft <= 7 && "$ref" in schema) ? undefined : schema[outer.draft === 4 ? "id" : "$id"];
    const uri = typeof id === "string" && !id.startsWith("#") ? absolute(id, outer.uri) : undefined;
    let resource = outer;
    if (uri !== undefined) {
      resource = this.#enter({ ...outer, uri, at, value: schema, file: outer.file ?? outer });
      if (outer.at === at) this.#byUri.set(outer.uri, resource).set(uri, resource);
    }
    for (const anchor of [typeof id === "string" && id.split("#")[1], schema.$anchor, schema.$dynamicAnchor]) {
      if (anchor && typeof anchor === "string") resource.anchors.set(anchor, at);
    }
    if (typeof schema.$dynamicAnchor === "string") resource.dynamicAnchors.set(schema.$dynamicAnchor, at);
    if (schema.$recursiveAnchor === true && resource.at === at) resource.dynamicAnchors.set("", at);
    return resource;
  }
}

/** The references of one object that lead out of its own resource. */
function referencesIn({ $ref, $dynamicRef, mapping, propertyName }: JsonObject): string[] {
  const mapped =
    propertyName && isObject(mapping)
      ? Object.values(mapping).filter((to) => /\/|\.(json|ya?ml)/.test(wordOf(to)))
      : [];
  return [$ref, $dynamicRef, ...mapped].filter((to): to is string => typeof to === "string" && !to.startsWith("#"));
}

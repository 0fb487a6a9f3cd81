// Which places of a source's schemas are the same place, and what to call them.
import { cached } from "../cached.ts";
import { canonicalJson } from "../json/equal.ts";
import { pointerKeys } from "../json/pointer.ts";
import { asObject, asText, isObject, type Json, type JsonObject } from "../json/value.ts";
import type { Place, Tool } from "../model.ts";
import type { Source } from "../sources/source.ts";

import type { Owner } from "./model.ts";

export type NamedPlace = {
  /** Equal for the copies of one definition that MCP tools and MTP commands each carry. It lasts as long as `Places`. */
  key: string;
  /** Holds no position of a tool, and survives changes to the rest of the definition. */
  name: string;
  label: string;
  isAnonymous: boolean;
};

/** What two copies of one definition may differ in. */
const NOT_OF_THE_DEFINITION = new Set(["$schema", "$defs", "definitions", "description", "title", "default"]);

const parentOf = (place: Place) => place.slice(0, Math.max(place.lastIndexOf("/"), 0));

export class Places {
  readonly #source: Source;
  readonly #named: Map<Place, string>;
  readonly #tools: Map<Place, Tool>;
  readonly #numbers = new WeakMap<JsonObject, number>();
  readonly #definitions = new Map<string, number>();

  constructor(source: Source) {
    const tools: Tool[] = source.catalog.tools;
    this.#source = source;
    this.#named = new Map(source.catalog.schemas.map(({ at, name }) => [at, name]));
    this.#tools = new Map(tools.map((tool) => [tool.at, tool]));
  }

  get #hasCopies(): boolean {
    const { kind } = this.#source.catalog;
    return kind === "mcp" || kind === "mtp";
  }

  keyOf(place: Place): string {
    return this.#hasCopies ? this.#inCopy(place).key : place;
  }

  /** The same after a server has reordered its tools. */
  lastingOf(place: Place): string {
    let owner = this.#hasCopies ? place : "";
    while (owner !== "" && !this.#tools.has(owner)) owner = parentOf(owner);
    return owner === "" ? place : `tool ${this.#tools.get(owner)?.id}${place.slice(owner.length)}`;
  }

  ownerOf(place: Place): Owner {
    let owner = place;
    while (owner !== "" && !this.#named.has(owner) && !this.#tools.has(owner)) owner = parentOf(owner);
    return { schema: this.#named.get(owner), toolId: this.#tools.get(owner)?.id };
  }

  /** A wrong type is a fault of the field, also where the field's own schema is a copy of some definition. */
  describe(place: Place, isField = false): NamedPlace {
    if (this.#hasCopies) return this.#inCopy(place, isField);
    let owner = place;
    while (owner !== "" && !this.#named.has(owner) && !this.#tools.has(owner)) owner = parentOf(owner);
    const title = this.#named.get(owner) ?? this.#tools.get(owner)?.id;
    const shared = /\/responses\/([^/]+)/.exec(place)?.[1];
    const label = labelOf(title?.replace(/^([\w-]+\.){2,}/, "") ?? shared ?? "", place.slice(owner.length));
    return { key: place, name: place, label: label || place, isAnonymous: false };
  }

  /** A place belongs to the nearest definition or object schema around it. */
  #inCopy(place: Place, isField = false): NamedPlace {
    let owner = isField && /\/(properties\/[^/]+|items|additionalProperties)$/.test(place) ? parentOf(place) : place;
    let value: Json | undefined;
    let defined: string | undefined;
    for (; ; owner = parentOf(owner)) {
      value = this.#source.valueAt(owner);
      defined = /\/(?:\$defs|definitions)\/([^/]+)$/.exec(owner)?.[1];
      const isObjectSchema = isObject(asObject(value).properties) && !/\/properties$/.test(owner);
      if (defined || isObjectSchema || owner === "" || /\/(outputSchema|stdout\/schema)$/.test(owner)) break;
    }
    const inside = place.slice(owner.length);
    const title = defined ?? asText(asObject(value).title);
    const field = /\/properties\/([^/]+)(\/(items|anyOf|oneOf|allOf|\d+))*$/.exec(owner)?.[1];
    return {
      key: `${this.#numberOf(asObject(value))}${inside}`,
      name: `${title ?? "*"}${inside}`,
      label: labelOf(title ?? (field === "result" ? undefined : field) ?? this.ownerOf(place).toolId ?? "", inside),
      isAnonymous: title === undefined,
    };
  }

  /** Equal definitions get one number. Those inside it stand as their own numbers, which keeps the work linear. */
  #numberOf(schema: JsonObject): number {
    const textOf = (value: Json): string => {
      if (Array.isArray(value)) return `[${value.map(textOf).join()}]`;
      if (!isObject(value)) return canonicalJson(value);
      return isObject(value.properties) ? `#${this.#numberOf(value)}` : membersOf(value, Object.keys(value));
    };
    const membersOf = (value: JsonObject, keys: string[]) =>
      `{${keys.sort().map((key) => `${JSON.stringify(key)}:${textOf(value[key] as Json)}`)}}`;
    return cached(this.#numbers, schema, () => {
      const keys = Object.keys(schema).filter((key) => !NOT_OF_THE_DEFINITION.has(key));
      return cached(this.#definitions, membersOf(schema, keys), () => this.#definitions.size);
    });
  }
}

/** `Book` and `/properties/tags/items` are `Book.tags[]`. */
function labelOf(owner: string, inside: string): string {
  const keys = pointerKeys(inside);
  let label = owner;
  for (let index = 0; index < keys.length; index += 1) {
    if (keys[index] === "properties") label += `${label && "."}${keys[++index] ?? ""}`;
    else if (keys[index] === "items") label += "[]";
    else if (keys[index] === "additionalProperties") label += "[key]";
  }
  return label;
}

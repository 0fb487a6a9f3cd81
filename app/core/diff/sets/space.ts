import { isObject, type Json, type JsonType, mapValues, typeOf } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/model.ts";
import { typesOf } from "../../schema/walk.ts";
import { MadeParts, type Part, partOf, skipReferences } from "./part.ts";
import { isEmptyRange, numbersIn, rangeOf, sizeOf } from "./range.ts";
import { acceptsAlone, listedIn } from "./scalars.ts";
import { productOf, type Term, termsOf } from "./terms.ts";

/** The values that all of `roots` accept, inside `within` if that is set. */
export type ValueSet = { id: number; roots: Part[]; within?: Variant; space: Space };

/** The values of one JSON type that one way through a set's unions accepts. */
export type Variant = {
  id: number;
  type: JsonType;
  parts: Part[];
  schemas: SchemaObject[];
  /** All of them, when they are scalars and are listed. */
  values?: Json[];
  /** The definition that it came from. */
  name?: string;
  space: Space;
};

/** How values travel: as JSON, as text in a URL, a header or a form, or as the words of a command. */
export type Carrier = "json" | "text" | "argv";

export const TYPES: JsonType[] = ["object", "array", "string", "number", "boolean", "null"];

const keyOf = (parts: Part[]) => (parts.length === 1 ? parts[0]?.id : parts.map((part) => part.id).sort());

/** Gives equal sets and variants one identity. That is what ends the walk through recursive schemas. */
export class Space {
  readonly made = new MadeParts();
  /** Fields with this mark never travel on the side that is compared. */
  readonly absent: "readOnly" | "writeOnly" | undefined;
  readonly carrier: Carrier;
  readonly #sets = new Map<string, ValueSet>();
  readonly #variants = new Map<string, Variant | undefined>();
  readonly #ofSet = new Map<ValueSet, Variant[] | undefined>();

  constructor(absent: Space["absent"], carrier: Carrier) {
    this.carrier = carrier;
    this.absent = absent;
  }

  set(parts: Part[], within?: Variant): ValueSet {
    const roots = [...new Set(parts.map(skipReferences))].filter((part) => part !== partOf(true));
    const key = `${within?.id ?? ""}:${keyOf(roots)}`;
    const set = this.#sets.get(key) ?? { id: this.#sets.size, roots, within, space: this };
    this.#sets.set(key, set);
    return set;
  }

  /** Undefined when the set's unions multiply beyond reason. */
  variantsOf(set: ValueSet): Variant[] | undefined {
    if (this.#ofSet.has(set)) return this.#ofSet.get(set);
    const { roots, within } = set;
    const terms = productOf([[{ parts: within?.parts ?? [], name: within?.name }], ...roots.map(termsOf)]);
    const variants = terms?.flatMap((term) => (within ? [within.type] : TYPES).flatMap((type) => this.#of(term, type)));
    this.#ofSet.set(set, variants && [...new Set(variants)]);
    return this.#ofSet.get(set);
  }

  #of(term: Term, type: JsonType): Variant[] {
    if (!term.parts.every((part) => allowsType(part.schema, type))) return [];
    const listed = listedInAll(term.parts)?.filter((value) => typeOf(value) === type);
    if (!listed || (type !== "object" && type !== "array")) return [this.#variant(term, type, listed) ?? []].flat();
    const spelledOut = listed.map((value) => [...new Set([...term.parts, this.made.get(schemaOfValue(value))])]);
    return spelledOut.flatMap((parts) => this.#variant({ ...term, parts }, type) ?? []);
  }

  #variant({ parts, name }: Term, type: JsonType, listed?: Json[]): Variant | undefined {
    const key = `${type}:${keyOf(parts)}`;
    if (!this.#variants.has(key)) {
      const schemas = parts.map((part) => part.schema);
      const values = (listed ?? fewValues(type, schemas))?.filter((value) =>
        parts.every((part) => acceptsAlone(part, value)),
      );
      const variant = { id: this.#variants.size, type, parts, schemas, values, space: this };
      this.#variants.set(key, values?.length === 0 ? undefined : variant);
    }
    const variant = this.#variants.get(key);
    if (variant) variant.name ??= name;
    return variant;
  }
}

function allowsType(schema: SchemaObject, type: JsonType): boolean {
  if (schema.type === undefined || schema.type === type) return true;
  return typesOf(schema)?.some((allowed) => allowed === type || (allowed === "integer" && type === "number")) ?? true;
}

function listedInAll(parts: Part[]): Json[] | undefined {
  const [first, ...rest] = parts.flatMap((part) => listedIn(part.schema) ?? []);
  return first && [...first].filter(([text]) => rest.every((other) => other.has(text))).map(([, value]) => value);
}

/** The values of a type that has only a few, or that bounds have left one or none. */
function fewValues(type: JsonType, schemas: SchemaObject[]): Json[] | undefined {
  if (type === "null") return [null];
  if (type === "boolean") return [true, false];
  if (type === "number") {
    const range = rangeOf(schemas);
    return isEmptyRange(range) ? [] : numbersIn(range, 1);
  }
  const { least, most } = sizeOf(schemas, type === "string" ? "Length" : type === "array" ? "Items" : "Properties");
  return least > most ? [] : type === "string" && most === 0 ? [""] : undefined;
}

function schemaOfValue(value: Json): SchemaObject {
  const only = (item: Json) => ({ const: item });
  if (Array.isArray(value)) return { prefixItems: value.map(only), items: false, minItems: value.length };
  const fields = isObject(value) ? value : {};
  return { properties: mapValues(fields, only), required: Object.keys(fields), additionalProperties: false };
}

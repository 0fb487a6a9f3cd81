import type { ExactNumber, Json, JsonType } from "../json/value.ts";
import type { Place } from "../model.ts";

export type SchemaType = JsonType | "integer";
type Numeric = number | ExactNumber;

/**
 * A schema of any dialect after conversion: well-formed 2020-12 with the meaning that its author intended.
 * It has no identifiers, anchors or dynamic references, and every `$ref` is `#/$defs/NAME`. Never change one.
 */
export type Schema = boolean | SchemaObject;

export type SchemaObject = {
  /** Where the user wrote it. Like the three notes below, it is dropped on export. */
  $at?: Place;
  /** Why this part cannot be checked, such as a reference with no target. */
  $broken?: string;
  /** Words that the author wrote and that the dialect ignores, such as `nullable` in an MCP schema. */
  $ignored?: string[];
  /** OpenAPI's discriminator, with its mapping completed: tag value to `#/$defs/NAME`. */
  $tag?: { property: string; mapping: Record<string, string>; fallback?: string };

  $ref?: string;
  type?: SchemaType | SchemaType[];
  const?: Json;
  enum?: Json[];
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  if?: Schema;
  then?: Schema;
  else?: Schema;

  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema;
  unevaluatedProperties?: Schema;
  propertyNames?: Schema;
  required?: string[];
  dependentRequired?: Record<string, string[]>;
  dependentSchemas?: Record<string, Schema>;
  minProperties?: number;
  maxProperties?: number;

  prefixItems?: Schema[];
  items?: Schema;
  unevaluatedItems?: Schema;
  contains?: Schema;
  minContains?: number;
  maxContains?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;

  minimum?: Numeric;
  maximum?: Numeric;
  exclusiveMinimum?: Numeric;
  exclusiveMaximum?: Numeric;
  multipleOf?: Numeric;

  minLength?: number;
  maxLength?: number;
  /** Compiles with the `u` flag. */
  pattern?: string;
  format?: string;
  contentEncoding?: string;
  contentMediaType?: string;
  contentSchema?: Schema;

  title?: string;
  description?: string;
  default?: Json;
  examples?: Json[];
  deprecated?: boolean;
  readOnly?: boolean;
  writeOnly?: boolean;
};

/** A schema, and the definitions that its references name. They are converted when first asked for. */
export type SchemaView = {
  root: Schema;
  definition(name: string): Schema;
  lineage?: Lineage;
};

/** The definitions that a parent's discriminator chooses among, by tag. `fallback` is for any other tag. */
export type Family = { property: string; heirs: Record<string, string>; fallback?: string };

/** What the discriminators of a bundle mean. It is absent when there are none. */
export type Lineage = {
  /** By the name of the parent. */
  families: Record<string, Family>;
  /** The references through which heirs take their parents in. A tag chooses nothing there. */
  inherited: Record<Place, true>;
  /** In Swagger a value must fit what its tag chooses. In OpenAPI 3 a discriminator changes no verdict. */
  isBinding: boolean;
};

/** A schema with every definition that it reaches. Plain data, unlike a view. */
export type Bundle = { root: Schema; definitions: Record<string, Schema>; lineage?: Lineage };

/** Which schema of a source is meant. `tool` is an id or a route. */
export type SchemaSelector =
  | { name: string }
  | { tool: string; side: "input" /** Of the request body. */; mediaType?: string }
  | { tool: string; side: "output"; status?: string; mediaType?: string };

// Holding a schema to a meta-schema, as some clients do before they use it. It needs eval.
import { Ajv, type ValidateFunction } from "ajv";
import draft7 from "ajv/dist/refs/json-schema-draft-07.json" with { type: "json" };
import { cached } from "../cached.ts";
import type { Json } from "../json/value.ts";
import { ENGINES, rounded } from "./sdk-validators.ts";

const OPTIONS = { strict: false, logger: false, code: { optimize: false } } as const;

const bundled = (dialect: keyof typeof ENGINES, address: string) => () =>
  new ENGINES[dialect](OPTIONS).getSchema(address) as ValidateFunction;

const COMPILERS = {
  "draft-07": bundled("draft-07", "http://json-schema.org/draft-07/schema"),
  "2019-09": bundled("2019-09", "https://json-schema.org/draft/2019-09/schema"),
  "2020-12": bundled("2020-12", "https://json-schema.org/draft/2020-12/schema"),
  /** As VS Code sets it up: "1" passes for a number, and null for a string. */
  "draft-07, coercing": () =>
    new Ajv({ ...OPTIONS, meta: false, validateSchema: false, coerceTypes: true }).compile(draft7),
};

export type MetaDialect = keyof typeof COMPILERS;

const validators = new Map<MetaDialect, ValidateFunction>();

/** The first way in which a schema breaks a dialect's meta-schema, whatever dialect it declares. */
export function metaSchemaFault(dialect: MetaDialect, schema: Json) {
  const validate = cached(validators, dialect, COMPILERS[dialect]);
  // Coercing writes into the value.
  const value = dialect === "draft-07, coercing" ? JSON.parse(JSON.stringify(schema)) : rounded(schema);
  const error = validate(value) ? undefined : validate.errors?.[0];
  return error && { pointer: error.instancePath, message: error.message ?? "is not allowed" };
}

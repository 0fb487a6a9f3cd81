// The validators of the two TypeScript SDK clients, set up as their sources set them up. They need eval.
import { Ajv } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { holdsExactNumber } from "../json/text.ts";
import { asObject, type Json } from "../json/value.ts";
import { messageOf } from "../problem.ts";

export type Sdk = "sdk-ts1" | "sdk-ts2";

/** `validate` gives the SDK's complaint about a value, if it has one. */
export type SdkValidator = { refusal: string } | { validate(value: Json): string | undefined };

export const ENGINES = { "draft-07": Ajv, "2019-09": Ajv2019, "2020-12": Ajv2020 };
type Dialect = keyof typeof ENGINES;

const DECLARED: [RegExp, Dialect][] = [
  [/^https?:\/\/json-schema\.org\/draft\/2020-12\/schema#?$/, "2020-12"],
  [/^https?:\/\/json-schema\.org\/draft\/2019-09\/schema#?$/, "2019-09"],
  [/^https?:\/\/json-schema\.org\/draft-0[67]\/schema#?$/, "draft-07"],
];

/** What `JSON.parse` would have given a client: every number a double. */
export const rounded = (value: Json): Json => (holdsExactNumber(value) ? JSON.parse(JSON.stringify(value)) : value);

/** Version 1 reads every schema as draft-07. Version 2 reads `$schema`. */
export function sdkDialect(sdk: Sdk, schema: Json): Dialect | undefined {
  const declared = asObject(schema).$schema;
  if (sdk === "sdk-ts1") return "draft-07";
  return typeof declared === "string" ? DECLARED.find(([address]) => address.test(declared))?.[1] : "2020-12";
}

export function sdkValidator(sdk: Sdk, schema: Json): SdkValidator {
  const dialect = sdkDialect(sdk, schema);
  if (!dialect) return { refusal: `it does not support the dialect ${asObject(schema).$schema}` };
  // The SDKs also set allErrors, which changes no verdict and can take exponential time.
  const ajv = new ENGINES[dialect]({ strict: false, validateSchema: false, logger: false, code: { optimize: false } });
  addFormats(ajv);
  try {
    const validate = ajv.compile(rounded(schema) as object);
    return {
      validate: (value) => (validate(rounded(value)) ? undefined : ajv.errorsText(validate.errors?.slice(0, 1))),
    };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

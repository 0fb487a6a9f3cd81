import type { Schema, SchemaType } from "../../schema/model.ts";
import type { Helper } from "./helpers.ts";

/** What the parts of the Zod generator share while one module is written. */
export type Writer = {
  /** The code of a subschema. `within` are the types that the value is known to have. */
  code(schema: Schema, within?: SchemaType[]): string;
  /** Declares a helper, and gives its name. */
  use(helper: Helper): string;
  /** Whether the code accepts just what the schema does. Only then may its answer be turned round or counted. */
  isExact(schema: Schema): boolean;
  /** Lists something in the module's comment as not checked. */
  leaveOut(what: string): void;
};

export const refine = (test: string, message: string): string => `.refine(${test}, ${JSON.stringify(message)})`;

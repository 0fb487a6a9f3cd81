// An MCP server's fitted output schemas, as text to paste into its code.
import { zodModuleOf } from "../export/zod.ts";
import { stringifyJson } from "../json/text.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import type { FittedSchema } from "./model.ts";

export const zodOfTools = (schemas: FittedSchema[]): string =>
  zodModuleOf(schemas.map(({ toolId, schema }) => [`${toolId} output`, viewOfSchema(schema)]));

/** One JSON object by tool, or one Zod module. */
export function writeSchemas(schemas: FittedSchema[], form: "json" | "zod"): string {
  if (form === "zod") return zodOfTools(schemas);
  return `${stringifyJson(Object.fromEntries(schemas.map(({ toolId, schema }) => [toolId, schema])), 2)}\n`;
}

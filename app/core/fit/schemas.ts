// An MCP server's fitted output schemas, as text to paste into its code.
import { zodOf } from "../export/zod.ts";
import { stringifyJson } from "../json/text.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import type { FittedSchema } from "./model.ts";

export const zodOfTool = ({ toolId, schema }: FittedSchema): string => zodOf(viewOfSchema(schema), `${toolId} output`);

/** One JSON object by tool, or a Zod module for each. */
export function writeSchemas(schemas: FittedSchema[], form: "json" | "zod"): string {
  if (form === "zod")
    return schemas
      .map((each) => `// ${JSON.stringify(each.toolId).replace(/[\u2028\u2029]/g, " ")}\n${zodOfTool(each)}`)
      .join("\n");
  return `${stringifyJson(Object.fromEntries(schemas.map(({ toolId, schema }) => [toolId, schema])), 2)}\n`;
}

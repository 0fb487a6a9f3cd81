import { zodOf } from "../export/zod.ts";
import type { Json } from "../json/value.ts";
import { viewOfSchema } from "../schema/standalone.ts";

export const zodOfTool = (toolId: string, schema: Json): string => zodOf(viewOfSchema(schema), `${toolId} output`);

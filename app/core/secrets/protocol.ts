// The fields of MCP's messages, so that masking leaves the protocol's own words and the tools' schemas whole.
import type { SchemaView } from "../schema/model.ts";
import type { Marks } from "./classify.ts";
import { FIXED, type Field, rootField, UNNAMED, withChildren } from "./fields.ts";

const fixed = (...keys: string[]) => Object.fromEntries(keys.map((key) => [key, FIXED]));

const KEYWORDS = new Set(["type", "format", "required", "name", "$ref", "$schema", "protocolVersion"]);

/** A tool list or a description. Only its prose and its sample values can hold a secret. */
export const SCHEMA: Field = {
  ...UNNAMED,
  child: (key) => (key === "properties" ? PROPERTIES : KEYWORDS.has(key as string) ? FIXED : SCHEMA),
};
const PROPERTIES: Field = { ...SCHEMA, child: () => SCHEMA };

export type ToolViews = { input?: SchemaView; output?: SchemaView };

/** A JSON-RPC message or, since a pasted reply may be either, a bare result or value. */
export function messageField({ input, output }: ToolViews, marks?: Marks): Field {
  const any = rootField(undefined, marks);
  const value = rootField(output, marks);
  const block = withChildren(any, { ...fixed("type", "mimeType"), text: { ...any, inner: value } });
  const inResult = { structuredContent: value, content: withChildren(any, { "*": block }) };
  const result = withChildren(any, {
    ...inResult,
    ...fixed("protocolVersion", "resultType", "nextCursor", "status"),
    tools: SCHEMA,
    capabilities: SCHEMA,
    inputRequests: SCHEMA,
  });
  const params = withChildren(any, {
    ...fixed("name", "protocolVersion", "cursor", "requestId", "progressToken", "level"),
    arguments: rootField(input, marks),
    capabilities: SCHEMA,
    requestedSchema: SCHEMA,
  });
  return withChildren(value, { ...inResult, ...fixed("jsonrpc", "id", "method"), params, result });
}

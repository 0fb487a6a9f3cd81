import { WRAPPER_KEY } from "./wrapper.ts";

export const HELPER_NAMES = [
  "Tools",
  "ToolName",
  "ToolInput",
  "ToolOutput",
  "ToolReturn",
  "ToolDefinition",
  "StructuredResult",
  "ErrorResult",
  "ContentBlock",
  "McpResult",
];

const WRAP = `
  // Structured content must be an object, so any other value is wrapped, as \`outshape extract --map\` describes it.
  const isObject = typeof payload === "object" && payload !== null && !Array.isArray(payload);
  const structuredContent = (isObject ? payload : { ${WRAPPER_KEY}: payload }) as Record<string, unknown>;`;

const AS_IT_IS = `
  const structuredContent = payload as Record<string, unknown>;`;

/** The code that follows the types. `wraps` is for sources whose outputs were not written for MCP. */
export const helpers = (wraps: boolean): string => `export type ToolName = keyof Tools;

export type ToolInput<Name extends ToolName> = Tools[Name]["input"];

export type ToolOutput<Name extends ToolName> = Tools[Name] extends { output: infer Output } ? Output : never;

/** A tool with an output schema returns that structure or an error. Any other may also return text or content. */
export type ToolReturn<Name extends ToolName> = Tools[Name] extends { output: infer Output }
  ? StructuredResult<Output> | ErrorResult
  : string | ContentBlock[] | { content: ContentBlock[]; isError?: boolean } | StructuredResult<unknown> | ErrorResult;

export type ContentBlock =
  | { type: "text"; text: string }
  | { type: "image"; data: string; mimeType: string }
  | { type: "audio"; data: string; mimeType: string }
  | { type: "resource_link"; uri: string; name: string; description?: string; mimeType?: string }
  | { type: "resource"; resource: { uri: string; mimeType?: string } & ({ text: string } | { blob: string }) };

const made: unique symbol = Symbol();

/** Only \`structuredResult\` makes one. Its text is derived from the payload, so it has no content of its own. */
export type StructuredResult<Payload> = {
  readonly [made]: "structured";
  readonly structuredContent: Payload;
  readonly content?: never;
};

export type ErrorResult = { readonly [made]: "error"; readonly message: string; readonly content?: never };

export type ToolDefinition<Name extends ToolName, Context = unknown> = {
  name: Name;
  handler(input: ToolInput<Name>, context?: Context): ToolReturn<Name> | Promise<ToolReturn<Name>>;
};

export type McpResult = { content: ContentBlock[]; structuredContent?: Record<string, unknown>; isError?: boolean };

/** The name decides what the handler is given and what it must return. */
export function defineTool<Name extends ToolName, Context = unknown>(
  name: Name,
  handler: (input: ToolInput<NoInfer<Name>>, context: Context) => ToolReturn<NoInfer<Name>> | Promise<ToolReturn<NoInfer<Name>>>,
): ToolDefinition<Name, Context> {
  return { name, handler };
}

/** The payload's type comes from where the result is returned, so a wrong or extra field is reported at that field. */
export function structuredResult<Payload>(payload: NoInfer<Payload>): StructuredResult<Payload> {
  return { [made]: "structured", structuredContent: payload };
}

/** A failure for the model to read. Clients do not hold it to the output schema. */
export function errorResult(message: string): ErrorResult {
  return { [made]: "error", message };
}

/** What a handler returned, as the result of \`tools/call\`. Structured content is repeated as JSON text. */
export function toMcpResult(
  returned: string | ContentBlock[] | { content: ContentBlock[]; isError?: boolean } | StructuredResult<unknown> | ErrorResult,
): McpResult {
  if (typeof returned === "string") return { content: [{ type: "text", text: returned }] };
  if (Array.isArray(returned)) return { content: returned };
  if (!(made in returned)) return returned;
  if ("message" in returned) return { content: [{ type: "text", text: returned.message }], isError: true };
  const payload = returned.structuredContent;${wraps ? WRAP : AS_IT_IS}
  return { content: [{ type: "text", text: JSON.stringify(structuredContent) }], structuredContent };
}
`;

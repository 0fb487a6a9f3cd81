import { childPointer } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { Finding, Place } from "../model.ts";
import { preview } from "../text/phrases.ts";
import { keywordsAbove, type WrittenNode, writtenNodes } from "./written.ts";

const KEYWORD = "x-mcp-header";
const HEADER_TOKEN = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;
const HEADER_TYPES: unknown[] = ["string", "integer", "boolean"];

/** From MCP 2026-07-28, an HTTP client must leave out a tool that has any of these. */
export function headerFindings(inputSchema: Json | undefined, at: Place): Finding[] {
  const taken = new Set<string>();
  return writtenNodes(inputSchema, at).flatMap((node) => {
    const name = node.schema[KEYWORD];
    const fault = name === undefined ? undefined : faultOf(name, node, taken);
    if (name === undefined || !fault) return [];
    return {
      rule: "mcp-header",
      severity: "error",
      message: `${KEYWORD} ${preview(name)} ${fault}.`,
      hint: "Clients on Streamable HTTP must leave this tool out of their list.",
      schemaPointer: childPointer(node.pointer, KEYWORD),
    };
  });
}

function faultOf(name: Json, node: WrittenNode, taken: Set<string>): string | undefined {
  if (typeof name !== "string" || !HEADER_TOKEN.test(name)) return "is not a name that an HTTP header may have";
  if (taken.has(name.toLowerCase())) return "is used twice in this schema, ignoring case";
  taken.add(name.toLowerCase());
  if (!node.parent || keywordsAbove(node).some((keyword) => keyword !== "properties")) {
    return "must stand on a property that is reached from the root through properties alone";
  }
  const { type } = node.schema;
  if (HEADER_TYPES.includes(type)) return undefined;
  return `needs a property of type string, integer or boolean, but ${type === undefined ? "it has none" : `its type is ${preview(type)}`}`;
}

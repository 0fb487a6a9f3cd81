// What a client rule sees, and the tests that several vendors share.
import { childPointer } from "../../json/pointer.ts";
import { asArray, asObject, type Json, type JsonObject } from "../../json/value.ts";
import { isStateless } from "../../mcp/messages.ts";
import type { Finding } from "../../model.ts";
import { listOf, preview, quote } from "../../text/phrases.ts";
import { type MetaDialect, metaSchemaFault } from "../meta-schemas.ts";
import type { WrittenNode } from "../written.ts";
import type { RuleFacts } from "./clients.ts";

/** A tool as a client receives it. Pointers lead into that definition: `/inputSchema/properties/id`. */
export type Subject = {
  definition: Json;
  name: string;
  description: Json | undefined;
  input: Json | undefined;
  output: Json | undefined;
  inputNodes: WrittenNode[];
  outputNodes: WrittenNode[];
  /** What reading the output schema in its own dialect met. */
  outputFindings: Finding[];
  /** The earlier tool whose output schema differs, and has the same `$id`. */
  sharesIdWith: string | undefined;
  /** Its position in the list, from 0, and the list's length. */
  index: number;
  toolCount: number;
  serverName: string;
  protocol: string | undefined;
};

export type Trip = { detail: string; pointer: string };
export type Test = (tool: Subject) => Trip | undefined;
export type ClientRule = RuleFacts & { test: Test };

export const speaksStateless = ({ protocol = "" }: Subject): boolean => isStateless(protocol);

const hasType = (schema: JsonObject, type: string): boolean =>
  schema.type === type || asArray(schema.type).includes(type);

const describesObject = (schema: JsonObject): boolean => hasType(schema, "object") || "properties" in schema;

/** Trips at the first subschema of which `faultOf` has something to say. */
export function firstNode(
  nodes: WrittenNode[],
  faultOf: (schema: JsonObject, node: WrittenNode) => string | false | undefined,
): Trip | undefined {
  for (const node of nodes) {
    const detail = faultOf(node.schema, node);
    if (detail) return { detail, pointer: node.pointer };
  }
  return undefined;
}

export const anyInput =
  (faultOf: Parameters<typeof firstNode>[1]): Test =>
  (tool) =>
    firstNode(tool.inputNodes, faultOf);

export function used(schema: JsonObject, keywords: string[]): string | undefined {
  const found = keywords.filter((keyword) => keyword in schema);
  return found.length > 0 ? `It uses ${listOf(found, "and")}.` : undefined;
}

export const usesKeywords = (...keywords: string[]): Test => anyInput((schema) => used(schema, keywords));

export const hasFormatBeyond = (formats: string[]): Test =>
  anyInput(
    ({ format }) => typeof format === "string" && !formats.includes(format) && `It has the format ${preview(format)}.`,
  );

export const lacksItems = ({ type, items }: JsonObject) => type === "array" && !items && "An array has no items.";

/** Trips where the input or the output schema breaks a meta-schema. */
export function breaksMetaSchema(tool: Subject, side: "input" | "output", dialect: MetaDialect): Trip | undefined {
  const schema = tool[side];
  const fault = schema === undefined ? undefined : metaSchemaFault(dialect, schema);
  return (
    fault && { detail: `${fault.pointer || "The root"} ${fault.message}.`, pointer: `/${side}Schema${fault.pointer}` }
  );
}

export const rootUses =
  (...keywords: string[]): Test =>
  (tool) =>
    firstNode(tool.inputNodes.slice(0, 1), (schema) => used(schema, keywords));

export const nameMatches =
  (pattern: RegExp): Test =>
  ({ name }) =>
    pattern.test(name)
      ? undefined
      : { detail: `Its name is ${quote(name)} (${name.length} characters).`, pointer: "/name" };

export const argumentNamesMatch =
  (pattern: RegExp): Test =>
  ({ input }) => {
    const name = Object.keys(asObject(asObject(input).properties)).find((key) => !pattern.test(key));
    if (name === undefined) return undefined;
    return { detail: `It has the argument ${quote(name)}.`, pointer: childPointer("/inputSchema/properties", name) };
  };

export const rootIsNoObject: Test = ({ input }) =>
  asObject(input).type === "object" ? undefined : { detail: 'Its root lacks type: "object".', pointer: "/inputSchema" };

export const hasOpenObject = anyInput(
  (schema) => describesObject(schema) && schema.additionalProperties !== false && "An object is open.",
);

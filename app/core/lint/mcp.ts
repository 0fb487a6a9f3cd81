import { childPointer } from "../json/pointer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject } from "../json/value.ts";
import { revisionHas, SINCE } from "../mcp/messages.ts";
import type { Finding, McpTool, Place } from "../model.ts";
import type { Source } from "../sources/load.ts";
import { nearest } from "../text/nearest.ts";
import { preview, quote } from "../text/phrases.ts";
import { headerFindings } from "./mcp-headers.ts";
import { ROOTS, shapeFindings } from "./mcp-tool.ts";
import { idClashes } from "./shared-ids.ts";

type Listed = { tool: McpTool; written: JsonObject; protocol: string | undefined };

const RULES: ((listed: Listed) => Finding[])[] = [
  nameRule,
  rootRule,
  propertyRule,
  headerRule,
  iconRule,
  earlyOutputRule,
  strayFieldRule,
];

export function mcpFindings(source: Source, tools: McpTool[], protocol: string | undefined): Finding[] {
  const seen = new Set<string>();
  return tools.flatMap((tool) => {
    const value = source.valueAt(tool.at);
    const listed = { tool, written: asObject(value), protocol };
    const findings = [...shapeFindings(value, tool.at, protocol), ...RULES.flatMap((rule) => rule(listed))];
    if (typeof listed.written.name === "string" && seen.has(tool.name)) findings.push(repeatedName(tool));
    seen.add(tool.name);
    const earlier = idClashes(source).get(tool.id);
    if (earlier !== undefined) findings.push(repeatedId(tool, earlier));
    return findings.map((finding) => ({ ...finding, toolId: tool.id }));
  });
}

/** A schema's dialect finds most of these too, and has better words for them. */
export const rootKeywordFindings = (source: Source, tools: McpTool[], protocol: string | undefined): Finding[] =>
  tools.flatMap(({ at }) => shapeFindings(source.valueAt(at), at, protocol, ROOTS));

const repeatedName = ({ name, at }: McpTool): Finding => ({
  rule: "repeated-name",
  severity: "error",
  message: `An earlier tool is also named ${quote(name)}.`,
  hint: "A call names its tool, so only one of the two can be reached. Rename the other.",
  schemaPointer: childPointer(at, "name"),
});

const repeatedId = ({ at }: McpTool, earlier: string): Finding => ({
  rule: "mcp-repeated-id",
  severity: "warning",
  message: `The output schema of ${quote(earlier)} has the same $id, so TypeScript SDK 1 and TypeScript SDK 2 hold this tool's replies to that one.`,
  hint: "Give each schema its own $id, or none.",
  schemaPointer: childPointer(at, "outputSchema", "$id"),
});

function nameRule({ tool, written: { name } }: Listed): Finding[] {
  if (typeof name !== "string" || /^[\w.-]{1,128}$/.test(name)) return [];
  return [
    {
      rule: "mcp-tool-name",
      severity: "warning",
      message: `The name ${quote(name)} should be 1 to 128 ASCII letters, digits, underscores, hyphens and dots.`,
      schemaPointer: childPointer(tool.at, "name"),
    },
  ];
}

const schemasOf = ({ tool, written }: Listed) =>
  (["inputSchema", "outputSchema"] as const).flatMap((side) => {
    const schema = written[side];
    return isObject(schema) ? { side, schema, at: childPointer(tool.at, side) } : [];
  });

/** What 2026-07-28 made legal. A list that names no revision may be of that one, so there it is only a warning. */
function beforeFreeForm(finding: Omit<Finding, "severity">, side: string, protocol: string | undefined): Finding[] {
  if (protocol === undefined) {
    const hint = `${finding.hint} This list names no revision; from ${SINCE.anySchema} it is allowed.`;
    return [{ ...finding, severity: "warning", hint }];
  }
  if (revisionHas(protocol, "anySchema")) return [];
  return [
    {
      ...finding,
      severity: side === "outputSchema" && !revisionHas(protocol, "structuredOutput") ? "warning" : "error",
    },
  ];
}

function rootRule(listed: Listed): Finding[] {
  return schemasOf(listed).flatMap(({ side, schema, at }) => {
    const { type } = schema;
    if (type === "object") return [];
    const seen = type === undefined ? "it has no type" : `its type is ${preview(type)}`;
    const finding = {
      rule: "mcp-root",
      message: `The root of ${side} must have type "object", but ${seen}.`,
      hint: rootHint(schema),
      schemaPointer: type === undefined ? at : childPointer(at, "type"),
    };
    return side === "inputSchema"
      ? { ...finding, severity: "error" as const }
      : beforeFreeForm(finding, side, listed.protocol);
  });
}

function rootHint({ type, $ref }: JsonObject): string {
  if (type === undefined)
    return `Add "type": "object"${$ref === undefined ? "" : " beside the $ref"}; the SDK clients refuse the whole list without it.`;
  if (Array.isArray(type) && type.includes("object")) return 'Write the one word "object", not a list.';
  return 'Put the value inside a property, such as "result"; the SDK clients refuse the whole list otherwise.';
}

function propertyRule(listed: Listed): Finding[] {
  const finding = (name: string, schema: Json, at: Place) => ({
    rule: "mcp-boolean-property",
    message: `The schema of the top-level property ${quote(name)} must be an object, not ${schema}.`,
    hint: `Write ${schema ? "{}" : '{ "not": {} }'}, which means the same.`,
    schemaPointer: childPointer(at, "properties", name),
  });
  return schemasOf(listed).flatMap(({ side, schema, at }) =>
    Object.entries(asObject(schema.properties)).flatMap(([name, child]) =>
      typeof child === "boolean" ? beforeFreeForm(finding(name, child, at), side, listed.protocol) : [],
    ),
  );
}

function headerRule({ tool, written, protocol }: Listed): Finding[] {
  if (protocol !== undefined && !revisionHas(protocol, "anySchema")) return [];
  const findings = headerFindings(written.inputSchema, childPointer(tool.at, "inputSchema"));
  return protocol === undefined ? findings.map((finding) => ({ ...finding, severity: "warning" })) : findings;
}

/** The SDKs list such a tool, and no client can show its icon. */
function iconRule({ tool, written }: Listed): Finding[] {
  return asArray(written.icons).flatMap((icon, index) => {
    const { src } = asObject(icon);
    if (typeof src !== "string" || URL.canParse(src)) return [];
    return {
      rule: "mcp-icon-address",
      severity: "warning",
      message: `The icon's src ${preview(src)} is not a URI.`,
      hint: "Give a whole https: address, or a data: URI.",
      schemaPointer: childPointer(tool.at, "icons", index, "src"),
    };
  });
}

function earlyOutputRule({ tool, written, protocol = SINCE.structuredOutput }: Listed): Finding[] {
  if (revisionHas(protocol, "structuredOutput") || !isObject(written.outputSchema)) return [];
  return [
    {
      rule: "mcp-early-output-schema",
      severity: "warning",
      message: `MCP ${protocol} has no outputSchema, so a client of that revision ignores it.`,
      hint: `Negotiate ${SINCE.structuredOutput} or later.`,
      schemaPointer: childPointer(tool.at, "outputSchema"),
    },
  ];
}

/** Clients drop unknown fields in silence, so a misspelt `outputSchema` promises nothing. */
function strayFieldRule({ tool, written }: Listed): Finding[] {
  const absent = ["outputSchema", "description", "annotations"].filter((field) => !(field in written));
  return Object.keys(written).flatMap((key) => {
    const meant = nearest(key, absent);
    if (meant === undefined) return [];
    const message = `Clients ignore the field ${quote(key)}.`;
    return {
      rule: "mcp-stray-field",
      severity: "warning",
      message,
      hint: `Rename it to ${meant}.`,
      schemaPointer: childPointer(tool.at, key),
    };
  });
}

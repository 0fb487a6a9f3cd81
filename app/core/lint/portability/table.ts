import { asObject, type JsonObject } from "../../json/value.ts";
import type { Finding, Place, Tool } from "../../model.ts";
import { forEachReached } from "../../schema/reachable.ts";
import { standalone } from "../../schema/standalone.ts";
import type { Source } from "../../sources/load.ts";
import { viewAt, viewOf } from "../../sources/select.ts";
import { writtenNodes } from "../written.ts";
import { BEDROCK_RULES } from "./bedrock.ts";
import { CLAUDE_RULES } from "./claude.ts";
import { CLIENTS, type ClientId, EFFECTS, type Portability } from "./clients.ts";
import { CURSOR_RULES } from "./cursor.ts";
import { GEMINI_RULES } from "./gemini.ts";
import { MICROSOFT_RULES } from "./microsoft.ts";
import { OPENAI_RULES } from "./openai.ts";
import type { Subject } from "./rule.ts";
import { SDK_RULES } from "./sdk.ts";

export const CLIENT_RULES = [
  SDK_RULES,
  CLAUDE_RULES,
  OPENAI_RULES,
  GEMINI_RULES,
  MICROSOFT_RULES,
  CURSOR_RULES,
  BEDROCK_RULES,
].flat();

/** Which clients would refuse or change each tool. Compiling schemas as the SDKs do needs eval. */
export function portabilityOf(source: Source): Portability {
  const rules: Portability["rules"] = {};
  const tools: Tool[] = source.catalog.tools;
  const rows = tools.map((tool, index) => {
    const subject = subjectOf(source, tool, index);
    const hits = CLIENT_RULES.flatMap(({ test, ...facts }) => {
      const trip = test(subject);
      if (!trip) return [];
      rules[facts.id] = facts;
      return { rule: facts.id, detail: trip.detail, at: tool.kind === "mcp" ? tool.at + trip.pointer : tool.at };
    });
    return { id: tool.id, hits };
  });
  return { rules, tools: rows };
}

function subjectOf(source: Source, tool: Tool, index: number): Subject {
  const { catalog } = source;
  const {
    description,
    inputSchema: input,
    outputSchema: output,
  } = tool.kind === "mcp" ? asObject(source.valueAt(tool.at)) : wrapped(source, tool);
  return {
    name: tool.kind === "mcp" ? tool.name : tool.id,
    description,
    input,
    output,
    inputNodes: writtenNodes(input, "/inputSchema"),
    outputNodes: writtenNodes(output, "/outputSchema"),
    isOutputFaulty: tool.kind === "mcp" && hasFindings(source, tool.outputs[0]?.schema),
    index,
    serverName: catalog.kind === "mcp" ? String(asObject(source.valueAt("/serverInfo")).name ?? "") : "",
    protocol: catalog.kind === "mcp" ? catalog.protocol : undefined,
  };
}

function hasFindings(source: Source, place: Place | undefined): boolean {
  if (place === undefined) return false;
  forEachReached(viewAt(source, place));
  return source.libraryAt(place).findings().length > 0;
}

/** An operation or a command as a model would be offered it: its id for a name, and its one object of arguments. */
function wrapped(source: Source, { id }: Tool): JsonObject {
  const view = viewOf(source, { tool: id, side: "input" });
  const { $schema: _, ...inputSchema } = view ? standalone(view) : { $schema: "", type: "object" };
  return { inputSchema };
}

/** For a client that the user has asked about, a refusal is an error. A change, or a mere report, is a warning. */
export function clientFindings({ rules, tools }: Portability, client: ClientId): Finding[] {
  return tools.flatMap(({ id, hits }) =>
    hits.flatMap(({ rule, detail, at }): Finding | [] => {
      const facts = rules[rule];
      const effect = facts?.effects[client];
      if (!facts || !effect) return [];
      const isReport = facts.basis === "reported";
      return {
        rule,
        severity: effect === "changes" || isReport ? "warning" : "error",
        message: `${CLIENTS[client]} ${isReport ? "reportedly " : ""}${EFFECTS[effect]}. ${detail}`,
        hint: `${facts.text} See ${facts.link}`,
        toolId: id,
        schemaPointer: at,
      };
    }),
  );
}

import { cached } from "../../cached.ts";
import { asObject, type JsonObject } from "../../json/value.ts";
import type { Finding, Place, Tool } from "../../model.ts";
import { forEachReached } from "../../schema/reachable.ts";
import { standalone } from "../../schema/standalone.ts";
import type { Source } from "../../sources/load.ts";
import { viewAt, viewOf } from "../../sources/select.ts";
import { listOf } from "../../text/phrases.ts";
import { idClashes } from "../shared-ids.ts";
import { writtenNodes } from "../written.ts";
import { BEDROCK_RULES } from "./bedrock.ts";
import { CLAUDE_RULES } from "./claude.ts";
import { type ClientId, clientName, EFFECTS, type Portability, type RuleFacts, SDK_CLIENT_IDS } from "./clients.ts";
import { CURSOR_RULES } from "./cursor.ts";
import { GEMINI_RULES } from "./gemini.ts";
import { MICROSOFT_RULES } from "./microsoft.ts";
import { OPENAI_RULES } from "./openai.ts";
import type { ClientRule, Subject } from "./rule.ts";
import { SDK_RULES } from "./sdk.ts";
import { PYTHON_RULES } from "./sdk-python.ts";

export const CLIENT_RULES = [
  SDK_RULES,
  PYTHON_RULES,
  CLAUDE_RULES,
  OPENAI_RULES,
  GEMINI_RULES,
  MICROSOFT_RULES,
  CURSOR_RULES,
  BEDROCK_RULES,
].flat();

/** Which clients would refuse or change each tool. Compiling schemas as the SDKs do needs eval. */
export function portabilityOf(source: Source, wanted: ClientRule[] = CLIENT_RULES): Portability {
  const rules: Portability["rules"] = {};
  const tools: Tool[] = source.catalog.tools;
  const rows = tools.map((tool, index) => {
    const subject = subjectOf(source, tool, index);
    const hits = wanted.flatMap((rule) => {
      const trip = rule.test(subject);
      if (!trip) return [];
      const { test: _, ...facts } = rule;
      rules[facts.id] = facts;
      return { rule: facts.id, detail: trip.detail, at: tool.kind === "mcp" ? tool.at + trip.pointer : tool.at };
    });
    return { id: tool.id, hits };
  });
  return { rules, tools: rows };
}

function subjectOf(source: Source, tool: Tool, index: number): Subject {
  const { catalog } = source;
  const definition = tool.kind === "mcp" ? (source.valueAt(tool.at) ?? null) : wrapped(source, tool);
  const { description, inputSchema: input, outputSchema: output } = asObject(definition);
  return {
    definition,
    name: tool.kind === "mcp" ? tool.name : tool.id,
    description,
    input,
    output,
    inputNodes: writtenNodes(input, "/inputSchema"),
    outputNodes: writtenNodes(output, "/outputSchema"),
    outputFindings: tool.kind === "mcp" ? findingsIn(source, tool.outputs[0]?.schema) : [],
    sharesIdWith: idClashes(source).get(tool.id),
    index,
    toolCount: catalog.tools.length,
    serverName: catalog.kind === "mcp" ? String(asObject(source.valueAt("/serverInfo")).name ?? "") : "",
    protocol: catalog.kind === "mcp" ? catalog.protocol : undefined,
  };
}

function findingsIn(source: Source, place: Place | undefined): Finding[] {
  if (place === undefined) return [];
  forEachReached(viewAt(source, place));
  return source.libraryAt(place).findings();
}

/** An operation or a command as a model would be offered it: its id for a name, and its one object of arguments. */
function wrapped(source: Source, { id }: Tool): JsonObject {
  const view = viewOf(source, { tool: id, side: "input" });
  const { $schema: _, ...inputSchema } = view ? standalone(view) : { $schema: "", type: "object" };
  return { name: id, inputSchema };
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
        message: `${clientName(client, facts)} ${isReport ? "reportedly " : ""}${EFFECTS[effect]}. ${detail}`,
        hint: `${facts.text} See ${facts.link}`,
        toolId: id,
        schemaPointer: at,
      };
    }),
  );
}

/** A note for each way in which an official SDK client would refuse an MCP tool. `table` saves making one. */
export function sdkNotes(source: Source, table?: Portability): Finding[] {
  if (source.catalog.kind !== "mcp") return [];
  const { tools, rules } = table ?? portabilityOf(source, [...SDK_RULES, ...PYTHON_RULES]);
  return tools.flatMap(({ id, hits }) => {
    // The clients that would do the same share a sentence.
    const notes = new Map<string, { names: string[]; words: string; at: Place }>();
    for (const { rule, detail, at } of hits) {
      const facts = rules[rule] as RuleFacts;
      for (const client of SDK_CLIENT_IDS) {
        const effect = facts.effects[client];
        if (effect === undefined || effect === "changes") continue;
        const words = `would refuse ${effect === "refuses" ? "this tool" : "the whole tool list"}. ${detail}`;
        cached(notes, `${at} ${words}`, () => ({ names: [], words, at })).names.push(clientName(client, facts));
      }
    }
    return [...notes.values()].map(
      ({ names, words, at }): Finding => ({
        rule: "sdk-client",
        severity: "info",
        message: `${listOf(names, "and")} ${words}`,
        toolId: id,
        schemaPointer: at,
      }),
    );
  });
}

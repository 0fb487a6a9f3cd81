// Tools that have every field, each with one of them changed, and what Outshape says of each.
import { asObject, asText, type Json, type JsonObject } from "../../json/value.ts";
import { isStateless, REVISIONS } from "../../mcp/messages.ts";
import { checkSource } from "../check.ts";
import type { Client } from "../client-results.ts";
import { CLIENTS, effectOn } from "../portability/clients.ts";
import { portabilityOf, sdkNotes } from "../portability/table.ts";
import { mutantsOf } from "./mutations.ts";
import { judgeCase } from "./result-cases.ts";
import type { Fate, Script } from "./sdk-clients.ts";
import { sourceFrom } from "./sources.ts";

export type ToolCase = Script & { label: string };

const DIALECTS = ["draft-04/schema#", "draft-06/schema#", "draft-07/schema#"]
  .map((path) => `http://json-schema.org/${path}`)
  .concat(["2019-09", "2020-12"].map((draft) => `https://json-schema.org/draft/${draft}/schema`));

const PLAIN = { name: "probe", inputSchema: { type: "object" } };
const schemaOf = (count: JsonObject) => ({
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: { count },
  required: ["count"],
  additionalProperties: false,
});
const OUTPUT = {
  ...schemaOf({ type: "integer", minimum: 0, exclusiveMaximum: 9, description: "A count" }),
  $defs: { word: { type: "string", pattern: "^a", format: "hostname", enum: ["a"] } },
};
Object.assign(OUTPUT.properties, { words: { type: "array", items: { $ref: "#/$defs/word" } } });
const VALUE = { count: 1, words: ["a"] };

const ABOUT = {
  ...PLAIN,
  title: "Probe",
  description: "Probes",
  annotations: { title: "P", readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  icons: [{ src: "https://example.com/a.png", mimeType: "image/png", sizes: ["48x48"], theme: "dark" }],
  execution: { taskSupport: "optional" },
  _meta: { note: 1 },
};

/** Draft-07 ignores what stands beside a reference, and clients do not. */
const REFERRING = {
  ...schemaOf({}),
  $schema: "http://json-schema.org/draft-07/schema#",
  $ref: "#/definitions/any",
  definitions: { any: {} },
};

const RIGHT: [name: string, right: JsonObject, toTool: (changed: Json) => Json][] = [
  ["list", { tool: PLAIN }, (changed) => asObject(changed).tool ?? null],
  ["tool", { ...ABOUT, outputSchema: { type: "object" } }, (changed) => changed],
  ["input", schemaOf({ type: "integer" }), (inputSchema) => ({ ...PLAIN, inputSchema })],
  ["referring input", REFERRING, (inputSchema) => ({ ...PLAIN, inputSchema })],
  ["output", OUTPUT, (outputSchema) => ({ ...PLAIN, outputSchema })],
];

const EXTRA: Record<string, Json[]> = {
  $schema: DIALECTS,
  type: ["array", "int", ["object"], ["object", "null"]],
  required: [["count", "count"]],
  enum: [["a", "a"]],
  items: [[{}]],
  pattern: ["^\\p{L}", "^(?<first>a)", "^a\\:?", "(?i)a", "(a"],
  $ref: ["#/$defs/none"],
  taskSupport: ["required"],
  readOnlyHint: [1, "no"],
};

/** With `changed` off, the right tools themselves. */
export const toolCases = (changed = true): ToolCase[] =>
  REVISIONS.flatMap((protocol) =>
    RIGHT.flatMap(([name, right, toTool]) =>
      (changed ? mutantsOf(right, EXTRA) : [{ change: "unchanged", value: right }]).map(({ change, value }) => ({
        label: `${protocol} ${name}: ${change}`,
        protocol,
        tools: [toTool(value)],
        result: { ...(isStateless(protocol) && { resultType: "complete" }), content: [], structuredContent: VALUE },
      })),
    ),
  );

export const nameIn = ({ tools: [tool] }: Script): string => asText(asObject(tool as Json).name) ?? "probe";

export async function checkCase({ protocol, tools }: Script) {
  const source = await sourceFrom({ protocolVersion: protocol, tools });
  const table = portabilityOf(source);
  return { table, findings: checkSource(source, sdkNotes(source, table)).findings };
}

/** How Outshape misleads about what a client, of a major version, did with a case, if it does. */
export async function toolDisagreement(client: Client, each: ToolCase, fate: Fate, major?: number) {
  const { table, findings } = await checkCase(each);
  const hits = table.tools
    .flatMap(({ hits }) => hits)
    .filter(({ rule }) => (table.rules[rule]?.versions?.[client] ?? major) === major);
  const effect = effectOn(client, hits, table.rules);
  const marked = effect === "blocks-all" ? "list fails" : effect === "refuses" ? "call fails" : "passes";
  const happened = `${each.label}: ${CLIENTS[client]}: ${fate}`;
  if (fate === "call fails" && marked === "passes" && (await isReplyAtFault(each))) return undefined;
  if (fate !== marked) return `${happened}; Portability: ${marked}`;
  const isTold = findings.some(
    ({ severity, message }) => severity === "error" || (severity === "info" && message.includes(CLIENTS[client])),
  );
  return fate === "passes" || isTold ? undefined : `${happened}; check has no error and no note`;
}

/** The changed schema may be usable, and refuse the reply. Revisions before output schemas have no verdict to ask for. */
const isReplyAtFault = async (each: Script) =>
  (await judgeCase({ ...each, protocol: isStateless(each.protocol) ? each.protocol : "2025-11-25" })).outcome ===
  "invalid";

// The SDK clients read a result of any revision before 2026 by their own, newest schema, which also asks a little more.
import { cached } from "../cached.ts";
import { asObject, isObject, type Json, type JsonObject } from "../json/value.ts";
import { ASSUMED_REVISION, isStateless, LATEST_REVISION } from "../mcp/messages.ts";
import type { SchemaView } from "../schema/model.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { breachesOf, isPlainResult } from "../verdict/mcp-envelope.ts";
import { type Demands, objectOf, resultSchema } from "../verdict/mcp-schema.ts";
import type { Sdk } from "./sdk-validators.ts";

export type Client = Sdk | "sdk-python";

/** Zod's datetime has only capital letters, and no leap second. */
const lastModified = { type: "string", format: "date-time", pattern: "T\\d\\d:\\d\\d:[0-5][^z]*$" };

const meta = {
  progressToken: { type: ["string", "integer"], minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER },
  "io.modelcontextprotocol/related-task": objectOf({ taskId: { type: "string" } }, ["taskId"]),
};

/** Pydantic takes null for an absent field, and the SDK does not know an icon's theme. */
function asPythonReads(value: Json): Json {
  if (Array.isArray(value)) return value.map(asPythonReads);
  if (!isObject(value)) return value;
  const known = Object.entries(value).filter(([key, field]) => field !== null && key !== "theme");
  return Object.fromEntries(known.map(([key, field]) => [key, key === "_meta" ? field : asPythonReads(field)]));
}

const views = new Map<string, SchemaView>();

/** Why a client would not read a result, whatever the tool's output schema says. */
export function whyUnreadable(client: Client, result: JsonObject, protocol: string): string | undefined {
  const isPython = client === "sdk-python";
  const { structuredContent = {} } = result;
  if (!isStateless(protocol) && !isObject(structuredContent) && !(isPython && structuredContent === null))
    return "structuredContent is not an object";
  if (isPlainResult(result)) return undefined;

  const revision = isStateless(protocol) ? LATEST_REVISION : ASSUMED_REVISION;
  const demands: Demands = isPython ? { lastModified: {} } : { lastModified, meta: isStateless(protocol) ? {} : meta };
  const view = cached(views, `${revision} ${isPython}`, () => viewOfSchema(resultSchema(revision, demands)));
  const { structuredContent: _, ...envelope } = result;
  const read = isPython ? asObject(asPythonReads(envelope)) : { content: [], ...envelope };
  const [breach] = breachesOf(view, { resultType: "complete", ...read });
  return breach && `of ${breach.pointer}. ${breach.message.slice(0, -1)}`;
}

// What MCP says of its messages: what each revision has, what is a reply, and what is a result.
import { asObject, isObject, type Json, own } from "../json/value.ts";
import type { Envelope } from "./envelope.ts";

/** Newest first. */
export const REVISIONS = ["2026-07-28", "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"] as const;

export const LATEST_REVISION = REVISIONS[0];

/** For a session whose handshake was not seen: the last revision that has one. Later messages name their own. */
export const ASSUMED_REVISION = "2025-11-25";

/** The revision that brought each feature. */
export const SINCE = {
  basicContent: "2024-11-05",
  audioContent: "2025-03-26",
  toolAnnotations: "2025-03-26",
  resourceLinks: "2025-06-18",
  /** `outputSchema` and `structuredContent`. */
  structuredOutput: "2025-06-18",
  toolTitle: "2025-06-18",
  toolMeta: "2025-06-18",
  icons: "2025-11-25",
  toolExecution: "2025-11-25",
  /** A schema that declares no dialect is 2020-12. */
  defaultDialect: "2025-11-25",
  /** An output may have any root, and a property any schema. */
  anySchema: "2026-07-28",
  resultType: "2026-07-28",
  headerArguments: "2026-07-28",
  tasksAsExtension: "2026-07-28",
  /** There is no handshake, and a server asks for input in its results, never by a request. */
  stateless: "2026-07-28",
} as const;

export const revisionHas = (protocol: string, feature: keyof typeof SINCE): boolean => protocol >= SINCE[feature];

export const isStateless = (protocol: string): boolean => revisionHas(protocol, "stateless");

/** Some servers repeat the method in a reply. It is malformed then, but still ends its request. */
export const isReply = ({ method, members }: Envelope): boolean =>
  method === undefined || members.has("result") || members.has("error");

/** Whether a value of unknown origin, such as a pasted one, is a whole JSON-RPC reply. */
export const isReplyValue = (value: Json): boolean =>
  isObject(value) && "jsonrpc" in value && ("result" in value || "error" in value);

const RESULT_KEYS = new Set(["content", "structuredContent", "isError", "_meta", "resultType"]);
const BLOCK_TYPES = new Set<unknown>(["text", "image", "audio", "resource", "resource_link"]);

/**
 * Whether a value of unknown origin is a whole `tools/call` result. A tool's own value may have a field named `content`
 * too, so the fields that its schema declares are no sign of one.
 */
export function isResult(value: Json, declared?: Record<string, unknown>): boolean {
  if (!isObject(value)) return false;
  const isForeign = (key: string) => key in value && own(declared, key) === undefined;
  if (isForeign("structuredContent")) return true;
  if (!Array.isArray(value.content) || !(isForeign("content") || isForeign("isError"))) return false;
  const types = value.content.map((block) => asObject(block).type);
  if (types.includes(undefined)) return false;
  if (Object.keys(value).every((key) => RESULT_KEYS.has(key))) return true;
  // A result may have other keys. So has a page of records, and a node of rich text, which has a `type` of its own.
  return !("type" in value) && types.length > 0 && types.every((type) => BLOCK_TYPES.has(type));
}

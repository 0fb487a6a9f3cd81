import { cached } from "../cached.ts";
import { valueAt } from "../json/pointer.ts";
import { asObject, type JsonObject } from "../json/value.ts";
import { LATEST_REVISION, REVISIONS, revisionHas } from "../mcp/messages.ts";
import type { SchemaView } from "../schema/model.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { plural } from "../text/phrases.ts";
import { inLanguage, sentences } from "./causes/wording.ts";
import { explain } from "./explain/explain.ts";
import { faultOf } from "./fault.ts";
import { createMatcher } from "./matcher.ts";
import { resultSchema } from "./mcp-schema.ts";
import { type Breach, stringBreaches } from "./mcp-strings.ts";
import type { Fault, Setting } from "./model.ts";

/** Whether a result is only text blocks and a flag, beside its value. Most are, and need no schema compiled. */
export function isPlainResult({
  content,
  isError = false,
  resultType = "complete",
  structuredContent: _,
  ...others
}: JsonObject) {
  const isText = ({ type, text, ...rest }: JsonObject) =>
    type === "text" && typeof text === "string" && Object.keys(rest).length === 0;
  return (
    Array.isArray(content) &&
    content.map(asObject).every(isText) &&
    typeof isError === "boolean" &&
    resultType === "complete" &&
    Object.keys(others).length === 0
  );
}

/** The schema is the protocol's, so the fix is always in the server, whatever a cause's own hint offers. */
function hintAt(
  result: JsonObject,
  pointer: string,
  ofCause: string | undefined,
  setting: Setting,
): string | undefined {
  const value = valueAt(result, pointer);
  if (pointer === "/content" && (value ?? null) === null)
    return "Every result needs a content list, even an empty one. Repeat structuredContent there as JSON text.";
  if (pointer === "/resultType")
    return 'A finished result has "resultType": "complete". A failure is marked by "isError".';
  if (value === null)
    return sentences(
      "MCP has no null here. Leave an optional field out.",
      inLanguage(setting, { python: "Dump the model with exclude_none=True.", go: "Give it omitempty." }),
    );
  if (pointer.endsWith("/text") && value !== undefined)
    return "A text block holds a string. Encode the value as JSON text first.";
  return /^(Did you mean|The reply has "[^"]*"( where|, which))/.test(ofCause ?? "")
    ? ofCause?.replace(/(?<=[.?]) .*/, "")
    : undefined;
}

/** What a result breaks of a schema for results. */
export function breachesOf(view: SchemaView, result: JsonObject, setting: Setting = {}): Breach[] {
  const { structuredContent: _, ...envelope } = result;
  const matcher = createMatcher(view, envelope, { formats: "assert" });
  return explain(matcher, view.root, envelope).map(
    ({ finding: { message, hint, count }, pointers: [pointer = ""] }) => ({
      pointer,
      severity: "error",
      message,
      hint: hintAt(envelope, pointer, hint, setting),
      count,
    }),
  );
}

const views = new Map<string, SchemaView>();

/** What a `tools/call` result breaks of its revision, `structuredContent` aside. */
export function envelopeFaults(sent: JsonObject, protocol: string, isPasted: boolean, setting?: Setting): Fault[] {
  // What is pasted may have been copied from an SDK, which takes `resultType` out.
  const result = isPasted ? { resultType: "complete", ...sent } : sent;
  if (isPlainResult(result) && ("resultType" in result || !revisionHas(protocol, "resultType"))) return [];
  const revision = REVISIONS.find((known) => known <= protocol) ?? LATEST_REVISION;
  const view = cached(views, revision, () => viewOfSchema(resultSchema(revision)));
  // Data pointers lead into structuredContent, so these places are named in the message.
  return [...breachesOf(view, result, setting), ...stringBreaches(result)].map(
    ({ pointer, severity, message, hint, count = 1 }) => {
      const others = count > 1 ? ` and ${plural(count - 1, "more place")}` : "";
      return faultOf({
        rule: "wrong-envelope",
        severity,
        message: `The result breaks MCP ${protocol} at ${pointer}${others}. ${message}`,
        hint,
      });
    },
  );
}

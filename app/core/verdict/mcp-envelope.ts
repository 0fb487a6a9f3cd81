import { cached } from "../cached.ts";
import type { JsonObject } from "../json/value.ts";
import { revisionHas, SINCE } from "../mcp/messages.ts";
import type { SchemaView } from "../schema/model.ts";
import { viewOfSchema } from "../schema/standalone.ts";
import { explain } from "./explain/explain.ts";
import { faultOf } from "./fault.ts";
import { createMatcher } from "./matcher.ts";
import type { Fault } from "./model.ts";

const text = { type: "string" };
const object = (properties: JsonObject, required = Object.keys(properties)) => ({
  type: "object",
  properties,
  required,
});

const media = { data: text, mimeType: text };
const resource = {
  ...object({ uri: text, text, blob: text, mimeType: text }, ["uri"]),
  anyOf: [{ required: ["text"] }, { required: ["blob"] }],
};

/** Each type of content block, its required fields, and the revision that brought it. */
const BLOCKS: [type: string, fields: JsonObject, since: string][] = [
  ["text", { text }, SINCE.basicContent],
  ["image", media, SINCE.basicContent],
  ["resource", { resource }, SINCE.basicContent],
  ["audio", media, SINCE.audioContent],
  ["resource_link", { uri: text, name: text }, SINCE.resourceLinks],
];

function resultSchema(allowed: typeof BLOCKS, needsResultType: boolean): JsonObject {
  const blocks = allowed.map(([type, fields]) => object({ type: { const: type }, ...fields }));
  return object(
    {
      content: { type: "array", items: { anyOf: blocks } },
      isError: { type: "boolean" },
      _meta: { type: "object" },
      resultType: text,
    },
    needsResultType ? ["content", "resultType"] : ["content"],
  );
}

const views = new Map<string, SchemaView>();

/** What a `tools/call` result breaks of its revision, `structuredContent` aside. */
export function envelopeFaults(result: JsonObject, protocol: string, isPasted: boolean): Fault[] {
  const needsResultType = revisionHas(protocol, "resultType") && !isPasted;
  const allowed = BLOCKS.filter(([, , since]) => since <= protocol);
  // Revisions that ask the same share one compiled schema.
  const view = cached(views, `${allowed.length} ${needsResultType}`, () =>
    viewOfSchema(resultSchema(allowed, needsResultType)),
  );
  const { structuredContent: _, ...envelope } = result;
  const matcher = createMatcher(view, envelope, { formats: "ignore" });
  // Data pointers lead into structuredContent, so these places are named in the message.
  return explain(matcher, view.root, envelope).map(({ finding: { message }, pointers: [first] }) =>
    faultOf({
      rule: "wrong-envelope",
      severity: "error",
      message: `The result breaks MCP ${protocol} at ${first}. ${message}`,
      hint:
        first === "/content"
          ? "Every result needs a content list, even an empty one. Repeat structuredContent there as JSON text."
          : undefined,
    }),
  );
}

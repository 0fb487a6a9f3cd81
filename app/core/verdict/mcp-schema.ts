// The result of `tools/call` as each revision's schema has it. Base64 and addresses are checked apart.
import type { JsonObject } from "../json/value.ts";
import { revisionHas, type SINCE } from "../mcp/messages.ts";

const text = { type: "string" };
const anyObject = { type: "object" };
const listOf = (items: JsonObject) => ({ type: "array", items });

export const objectOf = (properties: JsonObject, required: string[] = []): JsonObject => ({
  type: "object",
  properties,
  required,
});

export const ICONS = listOf(
  objectOf({ src: text, mimeType: text, sizes: listOf(text), theme: { enum: ["light", "dark"] } }, ["src"]),
);

const SERVER_INFO = objectOf(
  { name: text, version: text, title: text, description: text, websiteUrl: text, icons: ICONS },
  ["name", "version"],
);

/** Where a client asks more than the revision does. */
export type Demands = { lastModified?: JsonObject; meta?: JsonObject };

export function resultSchema(protocol: string, { lastModified = text, meta = {} }: Demands = {}): JsonObject {
  const from = (feature: keyof typeof SINCE, fields: JsonObject) => (revisionHas(protocol, feature) ? fields : {});
  // The revision that brought links also brought `lastModified`, and `_meta` inside blocks.
  const _meta = from("resourceLinks", { _meta: anyObject });
  const annotations = objectOf({
    audience: listOf({ enum: ["user", "assistant"] }),
    priority: { type: "number", minimum: 0, maximum: 1 },
    ...from("resourceLinks", { lastModified }),
  });
  const block = (type: string, required: JsonObject, optional?: JsonObject) =>
    objectOf({ type: { const: type }, ...required, ...optional, annotations, ..._meta }, [
      "type",
      ...Object.keys(required),
    ]);

  const media = { data: text, mimeType: text };
  const resource = {
    ...objectOf({ uri: text, mimeType: text, ..._meta }, ["uri"]),
    anyOf: [objectOf({ text }, ["text"]), objectOf({ blob: text }, ["blob"])],
  };
  const link = {
    title: text,
    description: text,
    mimeType: text,
    size: { type: "integer" },
    ...from("icons", { icons: ICONS }),
  };
  const blocks = [
    block("text", { text }),
    block("image", media),
    block("resource", { resource }),
    ...(revisionHas(protocol, "audioContent") ? [block("audio", media)] : []),
    ...(revisionHas(protocol, "resourceLinks") ? [block("resource_link", { uri: text, name: text }, link)] : []),
  ];
  return objectOf(
    {
      content: listOf({ anyOf: blocks }),
      isError: { type: "boolean" },
      _meta: objectOf({ ...meta, ...from("stateless", { "io.modelcontextprotocol/serverInfo": SERVER_INFO }) }),
      // The other types are interim results, which a runner follows up and never hands on.
      ...from("resultType", { resultType: { const: "complete" } }),
    },
    ["content", ...Object.keys(from("resultType", { resultType: true }))],
  );
}

// The shape of a tool, as each MCP revision's schema defines it.

import { asObject, isObject, type Json, type JsonObject } from "../json/value.ts";
import { SINCE } from "../mcp/messages.ts";
import type { Finding, Place } from "../model.ts";
import { type Field, FLAG, list, type Misfit, misfitsOf, object, oneOf, type Shape, TEXT } from "./shape.ts";

export const annotationsWith = (flag: Shape): Shape =>
  object({ title: TEXT, readOnlyHint: flag, destructiveHint: flag, idempotentHint: flag, openWorldHint: flag });

export const ICON_FIELDS = { src: { ...TEXT, required: true }, mimeType: TEXT, sizes: list(TEXT) };

export const TOOL_FIELDS = {
  name: { ...TEXT, required: true },
  description: TEXT,
  inputSchema: { ...object(), required: true },
  annotations: { ...annotationsWith(FLAG), since: SINCE.toolAnnotations },
  title: { ...TEXT, since: SINCE.toolTitle },
  outputSchema: { ...object(), since: SINCE.structuredOutput },
  _meta: { ...object(), since: SINCE.toolMeta },
  icons: { ...list(object({ ...ICON_FIELDS, theme: oneOf("light", "dark") })), since: SINCE.icons },
  execution: {
    ...object({ taskSupport: oneOf("forbidden", "optional", "required") }),
    since: SINCE.toolExecution,
    until: SINCE.tasksAsExtension,
  },
} satisfies Record<string, Field>;

const TOOL = object(TOOL_FIELDS);

/** A boolean among the properties has a rule of its own. */
export const PROPERTY: Shape = { expected: "an object", fits: (value) => isObject(value) || FLAG.fits(value) };

/** Looks inside a value, and leaves to another rule what the value itself must be. */
export const ANYTHING: Shape = { expected: "anything", fits: () => true };

const ROOT: Shape = {
  ...ANYTHING,
  members: {
    $schema: { ...TEXT, since: SINCE.defaultDialect },
    properties: { ...object(), each: PROPERTY, until: SINCE.anySchema },
    required: { ...list(TEXT), until: SINCE.anySchema },
  },
};

/** What a revision asks of the keywords at a schema's root, even where the dialect ignores them. */
export const ROOTS: Shape = {
  ...ANYTHING,
  members: { inputSchema: ROOT, outputSchema: { ...ROOT, since: SINCE.structuredOutput } },
};

/** A malformed field that the revision does not define breaks no rule of it, though the SDKs refuse it all the same. */
export function shapeFindings(
  tool: Json | undefined,
  at: Place,
  protocol: string | undefined,
  shape = TOOL,
): Finding[] {
  const isDefined = ({ since = "", until = "9" }: Field) =>
    protocol === undefined || (since <= protocol && protocol < until);
  return misfitsOf(tool ?? null, shape).map((misfit) => ({
    rule: "mcp-tool-field",
    severity: misfit.fields.every(isDefined) ? "error" : "warning",
    schemaPointer: at + misfit.pointer,
    message: misfit.message,
    hint: misfit.missing ? missingHint(misfit.missing, asObject(misfit.value)) : hintFor(misfit),
  }));
}

function hintFor({ value, fields }: Misfit): string | undefined {
  const { expected, required } = fields.at(-1) ?? (TOOL as Field);
  if (value === null) return required ? undefined : "Leave an unset field out instead of sending null.";
  if (expected !== "an object") return undefined;
  if (Array.isArray(value) && value.length === 0) return "PHP writes an empty array as []. Encode it as an object.";
  return typeof value === "string" && value.trimStart().startsWith("{")
    ? "It was encoded as JSON twice. Send the object itself."
    : undefined;
}

function missingHint(key: string, holder: JsonObject): string | undefined {
  if (key !== "inputSchema") return undefined;
  const other = ["input_schema", "parameters", "schema", "InputSchema"].find((name) => name in holder);
  return other ? `Rename ${other} to inputSchema.` : 'A tool without arguments needs { "type": "object" }.';
}

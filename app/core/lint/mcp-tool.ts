// The shape of a tool, as each MCP revision's schema defines it.

import { childOf, childPointer } from "../json/pointer.ts";
import { asArray, asObject, isObject, type Json, type JsonObject } from "../json/value.ts";
import { SINCE } from "../mcp/messages.ts";
import type { Finding, Place } from "../model.ts";
import { preview } from "../text/phrases.ts";

type Shape = { expected: string; fits(value: Json): boolean; members?: Record<string, Field>; items?: Shape };

/** A field is part of the revisions from `since`, and before `until`. */
type Field = Shape & { required?: boolean; since?: string; until?: string };

const TEXT: Shape = { expected: "a string", fits: (value) => typeof value === "string" };
const FLAG: Shape = { expected: "true or false", fits: (value) => typeof value === "boolean" };
const object = (members?: Record<string, Field>): Shape => ({ expected: "an object", fits: isObject, members });
const list = (items: Shape): Shape => ({ expected: "a list", fits: Array.isArray, items });
const oneOf = (...words: string[]): Shape => ({
  expected: `one of ${words.map((word) => `"${word}"`).join(", ")}`,
  fits: (value) => words.some((word) => word === value),
});

const TOOL = object({
  name: { ...TEXT, required: true },
  description: TEXT,
  inputSchema: { ...object(), required: true },
  annotations: {
    ...object({ title: TEXT, readOnlyHint: FLAG, destructiveHint: FLAG, idempotentHint: FLAG, openWorldHint: FLAG }),
    since: SINCE.toolAnnotations,
  },
  title: { ...TEXT, since: SINCE.toolTitle },
  outputSchema: { ...object(), since: SINCE.structuredOutput },
  _meta: { ...object(), since: SINCE.toolMeta },
  icons: {
    ...list(
      object({ src: { ...TEXT, required: true }, mimeType: TEXT, sizes: list(TEXT), theme: oneOf("light", "dark") }),
    ),
    since: SINCE.icons,
  },
  execution: {
    ...object({ taskSupport: oneOf("forbidden", "optional", "required") }),
    since: SINCE.toolExecution,
    until: SINCE.tasksAsExtension,
  },
});

/** A malformed field that the revision does not define breaks no rule of it, though the SDKs refuse it all the same. */
export function shapeFindings(tool: Json | undefined, at: Place, protocol: string | undefined): Finding[] {
  const isDefined = ({ since = "", until = "9" }: Field) =>
    protocol === undefined || (since <= protocol && protocol < until);

  function visit(value: Json, shape: Shape, name: string, place: Place, binding: boolean): Finding[] {
    const base = { rule: "mcp-tool-field", severity: binding ? "error" : "warning", schemaPointer: place } as const;
    if (!shape.fits(value)) {
      return [
        {
          ...base,
          message: `${name || "A tool"} must be ${shape.expected}, not ${preview(value)}.`,
          hint: hintFor(value, shape),
        },
      ];
    }
    const { items, members = {} } = shape;
    if (items)
      return asArray(value).flatMap((item, i) => visit(item, items, `${name}[${i}]`, childPointer(place, i), binding));
    return Object.entries(members).flatMap(([key, field]) => {
      const child = childOf(value, key);
      if (child !== undefined)
        return visit(
          child,
          field,
          name ? `${name}.${key}` : key,
          childPointer(place, key),
          binding && isDefined(field),
        );
      return field.required
        ? { ...base, message: `${name || "This tool"} has no ${key}.`, hint: missingHint(key, asObject(value)) }
        : [];
    });
  }
  return visit(tool ?? null, TOOL, "", at, true);
}

function hintFor(value: Json, { expected }: Shape): string | undefined {
  if (value === null) return "Leave an unset field out instead of sending null.";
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

// Examples that break their own schema. Holding them to it needs eval, and a time limit from the caller.
import { childPointer, valueAt } from "../json/pointer.ts";
import { tryParseJson } from "../json/text.ts";
import { asObject, isNumber, type Json } from "../json/value.ts";
import type { Content, Finding, Place, Tool } from "../model.ts";
import type { Side } from "../schema/convert/site.ts";
import type { Schema, SchemaView } from "../schema/model.ts";
import type { Source } from "../sources/load.ts";
import { viewAt } from "../sources/select.ts";
import { isJsonType } from "../text/media-type.ts";
import { plural } from "../text/phrases.ts";
import { judgeValue } from "../verdict/judge.ts";
import { createMatcher } from "../verdict/matcher.ts";
import { schemasOf } from "./reached.ts";

const OPTIONS = { formats: "assert", piecemeal: true } as const;

const wantsText = ({ rule, message }: Finding) => rule === "wrong-type" && /; expected [^;]*\ba string/.test(message);

export function checkExamples(source: Source): Finding[] {
  if (source.catalog.kind === "mcp") return [];
  const tools: Tool[] = source.catalog.tools;
  const held = new Set<string>();
  const findings = [...tools.flatMap((tool) => toolExamples(source, tool, held)), ...schemaExamples(source)];
  // A shared example may break the schemas of several operations in one way.
  return [...new Map(findings.map((finding) => [`${finding.schemaPointer} ${finding.message}`, finding])).values()];
}

function toolExamples(source: Source, tool: Tool, held: Set<string>): Finding[] {
  if (tool.kind === "mcp") return [];
  if (tool.kind === "mtp") {
    const place = tool.outputs[0]?.schema;
    return tool.examples.flatMap(({ output, at }) => {
      // An output that is not JSON is most often an abridged one.
      const value = output === undefined ? undefined : tryParseJson(output);
      return place === undefined || value === undefined
        ? []
        : breaches(source, viewAt(source, place), value, childPointer(at, "output"));
    });
  }
  return [
    ...[...tool.parameters, ...(tool.body?.contents ?? [])].flatMap((content) =>
      contentExamples(source, content, "input", held),
    ),
    ...tool.outputs.flatMap((content) => contentExamples(source, content, "output", held)),
  ];
}

/** `held` names the examples that have met their schema. Operations share both by reference. */
function contentExamples(source: Source, content: Content, side: Side, held: Set<string>): Finding[] {
  const { schema, examples = [], mediaType } = content;
  if (schema === undefined) return [];
  return examples.flatMap((at) => {
    const value = source.valueAt(at) ?? null;
    // Text may stand for the serialised body: XML, a form, or JSON inside a string.
    if (typeof value === "string" && mediaType !== undefined && !isJsonType(mediaType)) return [];
    const view = viewAt(source, schema, side);
    const meeting = [at, side, mediaType, onlyReference(view.root) ?? schema].join("\n");
    if (held.has(meeting)) return [];
    held.add(meeting);
    const parsed = typeof value === "string" && mediaType !== undefined ? tryParseJson(value) : undefined;
    return parsed !== undefined && fits(view, parsed) ? [] : breaches(source, view, value, at);
  });
}

const onlyReference = (schema: Schema) =>
  typeof schema === "object" && Object.keys(schema).every((key) => key === "$ref" || key === "$at")
    ? schema.$ref
    : undefined;

function schemaExamples(source: Source): Finding[] {
  const findings: Finding[] = [];
  for (const { schema, view: outer } of schemasOf(source)) {
    const { examples, $at } = schema;
    if (!examples || $at === undefined) continue;
    const view = { root: schema, definition: outer.definition };
    for (const [index, value] of examples.entries()) {
      // An example may be of a request, which lacks the read-only fields.
      if (fits(view, value) || (typeof value === "object" && fits(viewAt(source, $at, "input"), value))) continue;
      const isListed = Array.isArray(asObject(source.valueAt($at)).examples);
      const at = isListed ? childPointer($at, "examples", index) : childPointer($at, "example");
      findings.push(...breaches(source, view, value, at));
    }
  }
  return findings;
}

function fits(view: SchemaView, value: Json): boolean {
  try {
    return createMatcher(view, value, OPTIONS).accepts(view.root, value);
  } catch {
    // Judging says why the schema cannot be used, and then has no fault to report.
    return false;
  }
}

function breaches(source: Source, view: SchemaView, value: Json, at: Place): Finding[] {
  const errors = fits(view, value)
    ? []
    : judgeValue(view, value, OPTIONS).findings.filter(({ severity }) => severity === "error");
  const [first] = errors;
  if (!first) return [];
  const others = errors.length > 1 ? ` It has ${plural(errors.length - 1, "other fault")}.` : "";
  return [
    {
      rule: "wrong-example",
      severity: "warning",
      message: `This example breaks its schema. ${first.message}${others}`,
      hint: wantsText(first) ? quotingHint(source, value, at, first.dataPointers?.[0]) : undefined,
      schemaPointer: at,
      dataPointers: first.dataPointers?.[0] ? first.dataPointers : undefined,
      count: first.dataPointers?.[0] ? first.count : undefined,
    },
  ];
}

/** YAML reads 007391 as a number and loses its zeros, so the message shows a value that nobody wrote. */
function quotingHint(source: Source, value: Json, at: Place, pointer = ""): string | undefined {
  const read = valueAt(value, pointer);
  const isJson = /^\s*\{/.test(source.fileOf(at)?.text ?? "");
  if (isJson || (!isNumber(read) && typeof read !== "boolean")) return undefined;
  const spelling = source.libraryAt(at).registry.spellingAt?.(at + pointer);
  return spelling && `${spelling} is read as a ${isNumber(read) ? "number" : "boolean"}. Put it in quotes.`;
}

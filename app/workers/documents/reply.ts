// Contracts leave as text, since they may hold numbers that a double cannot.
import { stringifyJson } from "../../core/json/text.ts";
import type { Place } from "../../core/model.ts";
import type { SchemaSelector } from "../../core/schema/model.ts";
import { bundleOf } from "../../core/schema/standalone.ts";
import { viewOf } from "../../core/sources/select.ts";
import { locate } from "../../core/text/locate.ts";
import { contractFor } from "../../core/verdict/contract.ts";
import type { Contract, ReplyHead } from "../../core/verdict/model.ts";
import { sourceById } from "./open.ts";

export function replyContract(sourceId: string, target: Parameters<typeof contractFor>[1], head: ReplyHead): string {
  return stringifyJson(contractFor(sourceById(sourceId), target, head));
}

/** Holds a value to one schema of a source, with no protocol around it. */
export function valueContract(sourceId: string, selector: SchemaSelector): string {
  const view = viewOf(sourceById(sourceId), selector);
  return stringifyJson({ kind: "schema", schema: view && bundleOf(view), findings: [] } satisfies Contract);
}

const EXCERPT_LINES = 6;

/** A place's file and line, and the first lines of what the user wrote there. */
export function excerpt(sourceId: string, at: Place): { place: string; text?: string } {
  const source = sourceById(sourceId);
  const file = source.fileOf(at);
  const span = file && locate(file.text, file.pointer);
  const indent = new RegExp(`^\\s{0,${Math.min((span?.column ?? 1) - 1, 200)}}`);
  const lines = span && file.text.slice(span.start, Math.min(span.end, span.start + 600)).split("\n");
  const text = lines?.slice(0, EXCERPT_LINES).map((line) => line.replace(indent, ""));
  return { place: source.describePlace(at), text: text?.join("\n") };
}

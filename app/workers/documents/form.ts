import { inputView } from "../../core/call/prepare.ts";
import { exampleOf } from "../../core/example/example.ts";
import { stringifyJson } from "../../core/json/text.ts";
import type { SchemaView } from "../../core/schema/model.ts";
import { bundleOf, standalone, viewOfBundle } from "../../core/schema/standalone.ts";
import { findTool } from "../../core/sources/select.ts";
import { sourceById } from "./open.ts";

/** Whose arguments are meant. `mediaType` is that of the request body. */
export type Input = { sourceId: string; toolId: string; mediaType?: string };

/** A tool with no input schema takes any object. */
function viewFor({ sourceId, toolId, mediaType }: Input): SchemaView {
  const source = sourceById(sourceId);
  const view = inputView(source, findTool(source, toolId), mediaType);
  return view ?? viewOfBundle({ root: { type: "object" }, definitions: {} });
}

// Each gives text, since only text carries exact numbers between threads.

export const bundleText = (input: Input): string => stringifyJson(bundleOf(viewFor(input)));

export const schemaText = (input: Input): string => stringifyJson(standalone(viewFor(input)));

export function exampleText(input: Input, fields: "required" | "all"): string {
  const view = viewFor(input);
  return stringifyJson(exampleOf(view, view.root, { fields, side: "input" }), 2);
}

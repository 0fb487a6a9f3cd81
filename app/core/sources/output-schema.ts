// Whether a tool has an output schema.
import type { Output, Place, Tool } from "../model.ts";

/** `default` describes errors, unless no success is listed. */
function successesOf({ outputs }: Tool): Output[] {
  const successes = outputs.filter(({ status = "200" }) => /^[23]/.test(status));
  return successes.length > 0 ? successes : outputs.filter(({ status }) => status === "default");
}

/** HTTP sends no body here, whatever the description says. */
export const forbidsBody = (tool: Tool, status: string | undefined): boolean =>
  tool.kind === "http" && (tool.method === "HEAD" || status === "204" || status === "304");

export const declaresNoBody = ({ mediaType, schema }: Output): boolean => (mediaType ?? schema) === undefined;

/** The schemas of what a tool returns when it succeeds. */
export const successSchemas = (tool: Tool): Place[] =>
  successesOf(tool).flatMap(({ schema, itemSchema }) => schema ?? itemSchema ?? []);

export const hasOutputSchema = (tool: Tool): boolean => successSchemas(tool).length > 0;

/** An operation that succeeds with no body needs no schema. */
export function returnsNoBody(tool: Tool): boolean {
  const successes = tool.kind === "http" ? successesOf(tool) : [];
  return successes.length > 0 && successes.every((each) => forbidsBody(tool, each.status) || declaresNoBody(each));
}

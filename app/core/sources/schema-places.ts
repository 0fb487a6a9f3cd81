import type { Content, Place, Tool } from "../model.ts";

const inContent = (content: Content | undefined) => [content?.schema, content?.itemSchema];

function inputPlaces(tool: Tool): (Place | undefined)[] {
  if (tool.kind === "mcp") return [tool.inputSchema];
  if (tool.kind === "mtp") return inContent(tool.stdin);
  const inBody = tool.body?.contents.flatMap((content) => [
    ...inContent(content),
    ...(content.fields ?? []).map(({ schema }) => schema),
  ]);
  return [...tool.parameters.map(({ schema }) => schema), ...(inBody ?? [])];
}

/** The place of every schema that a tool has, for input or output. */
export function schemaPlaces(tool: Tool): Place[] {
  const outputs = tool.outputs.flatMap((output) => [
    ...inContent(output),
    ...(output.headers ?? []).map(({ schema }) => schema),
  ]);
  return [...new Set([...inputPlaces(tool), ...outputs])].filter((place) => place !== undefined);
}

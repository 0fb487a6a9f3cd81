import { refKey, type SchemaRef } from "../../core/explore/names.ts";
import { childPointer } from "../../core/json/pointer.ts";
import type { Tool } from "../../core/model.ts";
import { contentFor } from "../../core/sources/select-output.ts";
import { preferJson } from "../../core/text/media-type.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Select } from "../../ui/inputs.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { TreeToolbar } from "./TreeToolbar.tsx";

export function InputTab({ tool, subject }: { tool: Tool; subject: SchemaRef }) {
  const chosen = useSelection((selection) => selection.body);
  if (!takesArguments(tool)) return <EmptyState title={tool.kind === "mcp" ? "No input schema" : "No arguments"} />;

  const { parameters = [], body } = tool.kind === "http" ? tool : {};
  const contents = body?.contents ?? [];
  const mediaType = (contentFor(contents, chosen) ?? preferJson(contents))?.mediaType;
  const notes = new Map(parameters.map((parameter) => [childPointer("", parameter.key), `in ${parameter.in}`]));
  if (mediaType !== undefined) notes.set("/body", mediaType);
  return (
    <>
      <TreeToolbar subject={subject}>
        {contents.length > 1 && (
          <Select
            aria-label="Media type of the body"
            className="w-32 grow border-line text-xs"
            value={mediaType}
            onChange={({ target }) => refine({ body: target.value, field: "/body" })}
          >
            {contents.map((content) => (
              <option key={content.mediaType}>{content.mediaType}</option>
            ))}
          </Select>
        )}
      </TreeToolbar>
      <SchemaTree key={refKey(subject)} label="Input" subject={subject} notes={notes} />
    </>
  );
}

export function takesArguments(tool: Tool): boolean {
  if (tool.kind === "mcp") return tool.inputSchema !== undefined;
  return tool.kind === "http" ? tool.parameters.length > 0 || !!tool.body : tool.args.length > 0 || !!tool.stdin;
}

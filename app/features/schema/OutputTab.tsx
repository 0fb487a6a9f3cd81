import { CircleDashed } from "lucide-react";
import { refKey } from "../../core/explore/names.ts";
import type { Output, Tool } from "../../core/model.ts";
import { refine } from "../../state/view/selection.ts";
import { Boundary } from "../../ui/Boundary.tsx";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { MappingPanel } from "./lazy-tabs.ts";
import { ResponsePicker } from "./ResponsePicker.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { TreeToolbar } from "./TreeToolbar.tsx";
import type { ShownOutput } from "./useOutput.ts";

export function OutputTab({ sourceId, tool, shown }: { sourceId: string; tool: Tool; shown: ShownOutput }) {
  const { output, subject, reply } = shown;
  const canBorrow = tool.kind === "mcp" && output?.schema === undefined;
  const address = tool.outputs.length > 1 ? { status: output?.status, mediaType: output?.mediaType } : undefined;
  return (
    <>
      {tool.kind === "http" && output ? (
        <ResponsePicker sourceId={sourceId} outputs={tool.outputs} output={output} subject={subject} />
      ) : (
        subject && <TreeToolbar subject={subject} />
      )}
      {!subject && (
        <EmptyState
          icon={CircleDashed}
          title="No output schema"
          action={<Button onClick={() => refine({ tab: "infer" })}>Infer one from replies</Button>}
        >
          {whyNone(tool, output)} Its replies are shown, but cannot be checked.
        </EmptyState>
      )}
      {canBorrow && (
        <Boundary>
          <MappingPanel sourceId={sourceId} toolId={tool.id} />
        </Boundary>
      )}
      {output?.itemSchema !== undefined && output.schema === undefined && (
        <p className="border-b px-3 py-1 text-faint text-xs">
          The reply is a sequence, and this schema describes each item.
        </p>
      )}
      {subject && <SchemaTree key={refKey(subject)} label="Output" subject={subject} reply={reply} output={address} />}
    </>
  );
}

function whyNone(tool: Tool, output: Output | undefined): string {
  if (tool.kind === "mcp") return "This tool declares no outputSchema.";
  if (tool.kind === "mtp") return "This command gives no schema for its standard output.";
  return output ? `The ${output.status} response describes no body.` : "This operation documents no response.";
}

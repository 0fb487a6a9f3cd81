import { FileQuestion, MousePointerClick } from "lucide-react";
import { useEffect } from "react";
import { useDocument } from "../../state/documents.ts";
import { useTool } from "../../state/documents-tool.ts";
import { searcher } from "../../state/explore.ts";
import { useSelection } from "../../state/selection.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { NamedSchemaView } from "./NamedSchemaView.tsx";
import { ToolView } from "./ToolView.tsx";

/** The middle pane: what the selected tool or named schema promises. */
export function SchemaPane() {
  const sourceId = useSelection((selection) => selection.source);
  const toolId = useSelection((selection) => selection.tool);
  const name = useSelection((selection) => selection.schema);
  const { outline, revision } = useDocument(sourceId) ?? {};
  const hasTool = outline?.tools.some(({ id }) => id === toolId);
  const tool = useTool(sourceId, hasTool ? toolId : undefined);

  useEffect(() => {
    // Whoever searches is told of a failure.
    if (sourceId !== undefined && revision !== undefined) searcher.prepare(sourceId).catch(() => {});
  }, [sourceId, revision]);

  if (sourceId === undefined || !outline) return null;
  const key = JSON.stringify([sourceId, toolId, name]);
  if (hasTool) return tool && <ToolView key={key} sourceId={sourceId} tool={tool} />;
  if (name !== undefined && outline.schemas.includes(name)) {
    return <NamedSchemaView key={key} sourceId={sourceId} name={name} />;
  }
  if ((toolId ?? name) === undefined) return <EmptyState icon={MousePointerClick} title="Choose a tool or a schema" />;
  return (
    <EmptyState
      icon={FileQuestion}
      title={`This source has no ${toolId === undefined ? "schema" : "tool"} of that name`}
    >
      <code>{toolId ?? name}</code> may have been renamed or removed.
    </EmptyState>
  );
}

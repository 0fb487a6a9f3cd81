import { useTool } from "../../state/sources/tool.ts";
import { useSelection } from "../../state/view/selection.ts";
import { NamedSchemaView } from "./NamedSchemaView.tsx";
import { ToolView } from "./ToolView.tsx";

/** The middle pane: what the selected tool or named schema promises. */
export function SchemaPane() {
  const sourceId = useSelection((selection) => selection.source);
  const toolId = useSelection((selection) => selection.tool);
  const name = useSelection((selection) => selection.schema);
  const tool = useTool(sourceId, toolId);
  const key = JSON.stringify([sourceId, toolId, name]);

  if (sourceId === undefined) return null;
  if (tool) return <ToolView key={key} sourceId={sourceId} tool={tool} />;
  return name !== undefined && <NamedSchemaView key={key} sourceId={sourceId} name={name} />;
}

import { useMemo } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { Tool } from "../../core/model.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { sideOf } from "../../state/view/address.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { MethodLabel } from "../../ui/MethodLabel.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { InputTab, takesArguments } from "./InputTab.tsx";
import { InferPanel, ReferencesTab, SourceTab, TypesTab, UsageTab } from "./lazy-tabs.ts";
import { OutputTab } from "./OutputTab.tsx";
import { SubjectHeader } from "./SubjectHeader.tsx";
import { useOutput } from "./useOutput.ts";

const TABS = [
  { id: "output", label: "Output" },
  { id: "input", label: "Input" },
  { id: "usage", label: "Usage" },
  { id: "references", label: "References" },
  { id: "types", label: "Types" },
  { id: "infer", label: "Infer" },
  { id: "source", label: "Source" },
] as const;

export function ToolView({ sourceId, tool }: { sourceId: string; tool: Tool }) {
  const hasNamedSchemas = Boolean(useDocument(sourceId)?.outline.schemas.length);
  const tabs = TABS.filter(({ id }) => (id === "usage" ? tool.kind === "mtp" : id !== "references" || hasNamedSchemas));
  const tab = useSelection((selection) => tabs.find(({ id }) => id === selection.tab)?.id ?? "output");
  const shown = useOutput(sourceId, tool);
  const body = useSelection((selection) => selection.body);
  const input = useMemo<SchemaRef>(
    () => ({ sourceId, selector: { tool: tool.id, side: "input", mediaType: body } }),
    [sourceId, tool.id, body],
  );

  // Types and Source are about the tree that was last on screen, and keep its selected row.
  const side = useSelection((selection) => sideOf({ ...selection, tab }));
  const own = side === "input" ? input : shown.own;
  const subject = side === "input" ? (takesArguments(tool) ? input : undefined) : shown.subject;
  function show(id: string, wanted: string) {
    const next = sideOf({ tab: id, side: wanted });
    refine({
      tab: id,
      side: next === "input" && id !== next ? next : undefined,
      ...(next !== side && { field: undefined }),
    });
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <SubjectHeader subject={own} badges={<ToolBadges tool={tool} />} description={summaryOf(tool)}>
        {tool.kind === "http" && (
          <p className="flex items-baseline gap-1.5">
            <MethodLabel method={tool.method} /> <code className="wrap-anywhere text-muted text-xs">{tool.path}</code>
          </p>
        )}
      </SubjectHeader>
      <Tabs label="Views of the tool" tabs={tabs} value={tab} onChange={(id) => show(id, side)}>
        {tab === "output" && <OutputTab sourceId={sourceId} tool={tool} shown={shown} />}
        {tab === "input" && <InputTab tool={tool} subject={input} />}
        {tab === "usage" && tool.kind === "mtp" && <UsageTab sourceId={sourceId} tool={tool} />}
        {tab === "references" && <ReferencesTab sourceId={sourceId} target={{ tool: tool.id }} />}
        {tab === "types" && <TypesTab {...own} onSide={(wanted) => show(tab, wanted)} />}
        {tab === "infer" && <InferPanel sourceId={sourceId} toolId={tool.id} />}
        {tab === "source" && <SourceTab subject={subject} tool={{ sourceId, at: tool.at }} />}
      </Tabs>
    </div>
  );
}

function ToolBadges({ tool }: { tool: Tool }) {
  return (
    <>
      {tool.deprecated && <Badge tone="warning">deprecated</Badge>}
      {tool.kind === "http" && tool.route === undefined && <Badge tone="info">webhook</Badge>}
      {tool.kind === "mcp" && tool.changesThings === false && <Badge>read-only</Badge>}
    </>
  );
}

function summaryOf({ id, title, description }: Tool): string | undefined {
  if (!title || title === id || description?.startsWith(title)) return description;
  return description ? `${title}\n\n${description}` : title;
}

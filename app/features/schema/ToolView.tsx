import { useMemo, useState } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import { childPointer } from "../../core/json/pointer.ts";
import type { Tool } from "../../core/model.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { MethodLabel } from "../../ui/MethodLabel.tsx";
import { Tabs } from "../../ui/Tabs.tsx";
import { InferPanel, ReferencesTab, SourceTab, TypesTab, UsageTab } from "./lazy-tabs.ts";
import { OutputTab } from "./OutputTab.tsx";
import { SchemaTree } from "./SchemaTree.tsx";
import { SubjectHeader } from "./SubjectHeader.tsx";
import { TreeToolbar } from "./TreeToolbar.tsx";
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
  const input = useMemo<SchemaRef>(
    () => ({ sourceId, selector: { tool: tool.id, side: "input" } }),
    [sourceId, tool.id],
  );

  // Types and Source are about the tree that was last on screen, and keep its selected row.
  const [side, setSide] = useState<"output" | "input">("output");
  if ((tab === "output" || tab === "input") && tab !== side) setSide(tab);
  const subject = side === "input" ? (takesArguments(tool) ? input : undefined) : shown.subject;
  const changeTab = (id: string) =>
    refine((id === "output" || id === "input") && id !== side ? { tab: id, field: undefined } : { tab: id });

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <SubjectHeader
        subject={side === "input" ? input : shown.own}
        badges={<ToolBadges tool={tool} />}
        description={summaryOf(tool)}
      >
        {tool.kind === "http" && (
          <p className="flex items-baseline gap-1.5">
            <MethodLabel method={tool.method} /> <code className="wrap-anywhere text-muted text-xs">{tool.path}</code>
          </p>
        )}
      </SubjectHeader>
      <Tabs label="Views of the tool" tabs={tabs} value={tab} onChange={changeTab}>
        {tab === "output" && <OutputTab sourceId={sourceId} tool={tool} shown={shown} />}
        {tab === "input" &&
          (takesArguments(tool) ? (
            <>
              <TreeToolbar subject={input} />
              <SchemaTree label="Input" subject={input} notes={parameterNotes(tool)} />
            </>
          ) : (
            <EmptyState title={tool.kind === "mcp" ? "No input schema" : "No arguments"} />
          ))}
        {tab === "usage" && tool.kind === "mtp" && <UsageTab sourceId={sourceId} tool={tool} />}
        {tab === "references" && <ReferencesTab sourceId={sourceId} target={{ tool: tool.id }} />}
        {tab === "types" && <TypesTab {...shown.own} lastSide={side} />}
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

function takesArguments(tool: Tool): boolean {
  if (tool.kind === "mcp") return tool.inputSchema !== undefined;
  return tool.kind === "http" ? tool.parameters.length > 0 || !!tool.body : tool.args.length > 0 || !!tool.stdin;
}

function parameterNotes(tool: Tool): Map<string, string> | undefined {
  if (tool.kind !== "http") return undefined;
  const notes = new Map(tool.parameters.map((parameter) => [childPointer("", parameter.key), `in ${parameter.in}`]));
  const mediaTypes = tool.body?.contents.map(({ mediaType }) => mediaType).join(", ");
  return mediaTypes ? notes.set("/body", mediaTypes) : notes;
}

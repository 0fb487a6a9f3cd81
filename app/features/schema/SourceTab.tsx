import { useMemo, useState } from "react";
import { partOf, type SchemaRef } from "../../core/explore/names.ts";
import type { Place } from "../../core/model.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { explorer } from "../../state/view/explore.ts";
import { useSelection } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";

type Text = { sourceId: string; at: Place };
type Part = Text & { id: string; label: string };

/** A line this long comes from a minified file, and is wrapped. */
const MINIFIED = /[^\n]{1000}/;

async function partsOf(subject: SchemaRef | undefined, field: string | undefined, tool: Text | undefined) {
  const parts: Part[] = tool ? [{ ...tool, id: "tool", label: "Tool" }] : [];
  if (!subject) return parts;
  const add = (id: string, label: string, at: Place | undefined) => {
    const isNew = !parts.some((part) => part.at === at && part.sourceId === subject.sourceId);
    if (at !== undefined && isNew) parts.push({ sourceId: subject.sourceId, at, id, label });
  };
  const root = await explorer.details(subject, "");
  const part = tool && partOf(subject.selector);
  add(
    "schema",
    part ? `Schema of ${part}` : "Schema",
    tool ? (root.definitionAt ?? root.at) : (root.at ?? root.definitionAt),
  );
  const row = field === undefined ? undefined : await explorer.details(subject, field);
  add("field", "Field", row?.at);
  add("definition", "Definition", row?.definitionAt);
  return parts;
}

/** The user's own text for the selected row, its schema or its tool. */
export function SourceTab({ subject, tool }: { subject?: SchemaRef; tool?: Text }) {
  const field = useSelection((selection) => selection.field);
  const revision = useDocument(tool?.sourceId ?? subject?.sourceId)?.revision;
  const sourceId = useSelection((selection) => selection.source) ?? "";
  const at = useSelection((selection) => selection.at);
  const [choice, setChoice] = useState({ at, id: "field" });
  const { latest: own, error: partsError } = useQuery(
    () => partsOf(subject, field, tool),
    [subject, field, tool?.at, revision],
  );
  // A place that no tree shows, such as a callback's field, stands for the selected row.
  const parts = [...(at === undefined ? [] : [{ sourceId, at, id: "place", label: "Field" }]), ...(own ?? [])];
  const chosen = choice.at === at && choice.id !== "field" ? choice.id : at === undefined ? "field" : "place";
  const part = parts.find(({ id }) => id === chosen) ?? parts[0];
  const { latest: file, error = partsError } = useQuery(
    () => part && explorer.sourceText(part.sourceId, part.at),
    [part?.sourceId, part?.at, revision],
  );
  const wrap = useMemo(() => MINIFIED.test(file?.text.slice(0, 3000) ?? ""), [file]);

  if (error) {
    return (
      <Notice tone="danger" className="m-3">
        {error}
      </Notice>
    );
  }
  if (!file || !part) return null;
  return (
    <>
      <div className="toolbar pr-2">
        {parts.length > 1 && (
          <Segmented label="Part to show" options={parts} value={part.id} onChange={(id) => setChoice({ at, id })} />
        )}
        <span dir="rtl" className="min-w-0 truncate font-mono text-muted text-xs">
          <bdi>{file.part ? `${file.name}:${file.part.line}` : file.name}</bdi>
        </span>
        {!file.whole && <Badge title="The file is large, so only this part is shown.">excerpt</Badge>}
        <span className="flex-1" />
        <CopyButton label="Copy this part" text={() => file.text.slice(file.part?.start, file.part?.end)} />
      </div>
      <CodeEditor
        label="Source text"
        value={file.text}
        language={file.language}
        firstLine={file.firstLine}
        highlight={file.part}
        wrap={wrap}
      />
    </>
  );
}

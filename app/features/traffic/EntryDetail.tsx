import { Download, X } from "lucide-react";
import { useState } from "react";
import type { TrafficRow } from "../../core/mcp/traffic.ts";
import { byteSize } from "../../core/text/units.ts";
import { fetchEntry } from "../../state/live/traffic.ts";
import { maskTraffic } from "../../state/masking.ts";
import { useQuery } from "../../state/query.ts";
import { notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { CodeEditor } from "../../ui/CodeEditor.tsx";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { download } from "../../ui/download.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { CHANNELS } from "./EntryRow.tsx";

const FORMS = [
  { id: "formatted", label: "Formatted" },
  { id: "exact", label: "Exact" },
] as const;

export function EntryDetail({ sourceId, row, onClose }: { sourceId: string; row: TrafficRow; onClose: () => void }) {
  const [form, setForm] = useState<"formatted" | "exact">("formatted");
  const { latest: entry, error } = useQuery(() => fetchEntry(sourceId, row.number), [sourceId, row.number]);
  const formatted = form === "formatted" ? entry?.formatted : undefined;
  // What leaves the page is masked, though the log itself is exact.
  const exported = () => maskTraffic(sourceId, entry?.blob ?? new Blob());
  const save = () => exported().then((blob) => download(`traffic-${row.number}.txt`, blob), notifyError);

  return (
    <section aria-label="Traffic entry" className="flex min-w-0 flex-1 flex-col md:max-w-[45%] md:border-l">
      <div className="toolbar">
        <h3 className="min-w-0 flex-1 truncate font-medium font-mono text-xs">
          {row.label ?? CHANNELS[row.channel].label}
        </h3>
        {entry?.formatted !== undefined && <Segmented label="Text" options={FORMS} value={form} onChange={setForm} />}
        {entry?.whole && <CopyButton label="Copy the exact text" text={async () => (await exported()).text()} />}
        {entry && <IconButton icon={Download} label="Download the exact text" onClick={save} />}
        <IconButton icon={X} label="Close the entry" onClick={onClose} />
      </div>
      {error && (
        <Notice tone="danger" className="m-2">
          {error}
        </Notice>
      )}
      {entry && !entry.whole && (
        <Notice tone="neutral" className="rounded-none!">
          This is the start of {byteSize(row.size)}.{" "}
          {row.cut ? `The log keeps its first ${byteSize(entry.blob.size)}.` : "Download it for the rest."}
        </Notice>
      )}
      {entry && (
        <CodeEditor
          label="Text of the entry"
          value={formatted ?? entry.exact}
          language={entry.formatted === undefined ? "plaintext" : "json"}
          firstLine={false}
          wrap
        />
      )}
    </section>
  );
}

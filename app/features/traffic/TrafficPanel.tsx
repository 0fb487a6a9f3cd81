import { ArrowDownUp, Ban } from "lucide-react";
import { useDeferredValue, useState } from "react";
import type { TrafficFilter, TrafficRow } from "../../core/mcp/traffic.ts";
import { plural, withCommas } from "../../core/text/phrases.ts";
import { useLiveServer } from "../../state/live/live.ts";
import { clearTraffic, useTraffic } from "../../state/live/traffic.ts";
import { notifyError } from "../../state/view/notices.ts";
import { IconButton } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Segmented } from "../../ui/Segmented.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { ConnectionFaults } from "./ConnectionFaults.tsx";
import { EntryDetail } from "./EntryDetail.tsx";
import { EntryRow } from "./EntryRow.tsx";

const SHOWN = [
  { id: "all", label: "All" },
  { id: "messages", label: "Messages" },
  { id: "logs", label: "Logs" },
] as const;

export function TrafficPanel({ sourceId }: { sourceId: string }) {
  const [search, setSearch] = useState("");
  const [show, setShow] = useState<TrafficFilter["show"]>("all");
  const [selected, setSelected] = useState<TrafficRow>();
  const server = useLiveServer(sourceId);
  const { view, error } = useTraffic(sourceId, { search: useDeferredValue(search), show });
  const rows = view?.rows ?? [];

  function clear() {
    setSelected(undefined);
    clearTraffic(sourceId).catch(notifyError);
  }

  return (
    <div className="flex min-h-0 flex-1">
      <div className={`@container flex min-w-0 flex-1 flex-col ${selected ? "max-md:hidden" : ""}`}>
        <div className="toolbar">
          <SearchInput
            label="Search the traffic"
            className="w-56"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Segmented label="Show" options={SHOWN} value={show} onChange={setShow} />
          <span className="ml-auto truncate text-faint text-xs">
            {view && plural(rows.length, "entry", "entries")}
            {view && view.dropped > 0 && `, ${withCommas(view.dropped)} older dropped`}
          </span>
          {server && <IconButton icon={Ban} label="Clear the traffic" onClick={clear} />}
        </div>
        {error && (
          <Notice tone="danger" className="m-2">
            {error}
          </Notice>
        )}
        <ConnectionFaults findings={server?.findings ?? []} />
        {view && rows.length === 0 ? (
          <EmptyState icon={ArrowDownUp} title={search ? "Nothing matches" : "No traffic"}>
            {search
              ? "The search reads the whole text of each entry."
              : "Each message and each line of the server's stderr appears here."}
          </EmptyState>
        ) : (
          <VirtualList
            label="Traffic"
            items={rows}
            rowHeight={24}
            keyOf={({ number }) => number}
            renderItem={(row) => <EntryRow row={row} />}
            selectedIndex={rows.findIndex(({ number }) => number === selected?.number)}
            onSelect={setSelected}
            followEnd={!selected}
          />
        )}
      </div>
      {selected && <EntryDetail sourceId={sourceId} row={selected} onClose={() => setSelected(undefined)} />}
    </div>
  );
}

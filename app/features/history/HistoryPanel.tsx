import { Columns2, History, Trash2 } from "lucide-react";
import { useDeferredValue, useMemo, useState } from "react";
import { type Entry, searchEntries } from "../../core/history/entry.ts";
import { plural } from "../../core/text/phrases.ts";
import { useHistory } from "../../state/runs/history.ts";
import { openRun } from "../../state/runs/history-actions.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { ClearDialog } from "./ClearDialog.tsx";
import { CompareRuns } from "./CompareRuns.tsx";
import { HistoryRow } from "./HistoryRow.tsx";

export function HistoryPanel() {
  const entries = useHistory((history) => history.entries);
  const [query, setQuery] = useState("");
  const [selectedId, setSelectedId] = useState<string>();
  const [ticked, setTicked] = useState<string[]>([]);
  const [dialog, setDialog] = useState<"compare" | "clear">();
  const searched = useDeferredValue(query);
  const found = useMemo(() => searchEntries(entries, searched), [entries, searched]);
  const [newer, older] = entries.filter(({ id }) => ticked.includes(id));

  // A third tick takes the place of the first.
  const tick = (id: string) =>
    setTicked(ticked.includes(id) ? ticked.filter((each) => each !== id) : [...ticked.slice(-1), id]);
  function select(entry: Entry) {
    setSelectedId(entry.id);
    openRun(entry).catch(notifyError);
  }

  return (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <div className="toolbar">
        <SearchInput label="Search history" className="w-72" value={query} onChange={(e) => setQuery(e.target.value)} />
        <span className="mr-auto shrink-0 text-faint text-xs">
          {found !== entries && `${found.length} of `}
          {plural(entries.length, "run")}
        </span>
        {!older && entries.length > 1 && (
          <span className="@max-2xl:hidden text-faint text-xs">Tick two to compare</span>
        )}
        <Button size="sm" icon={Columns2} disabled={!older} onClick={() => setDialog("compare")}>
          Compare
        </Button>
        <Button size="sm" variant="ghost" icon={Trash2} onClick={() => setDialog("clear")}>
          Clear…
        </Button>
      </div>
      {found.length > 0 ? (
        <VirtualList
          label="History"
          items={found}
          keyOf={({ id }) => id}
          selectedIndex={found.findIndex(({ id }) => id === selectedId)}
          onSelect={select}
          renderItem={(entry) => <HistoryRow entry={entry} ticked={ticked.includes(entry.id)} onTick={tick} />}
        />
      ) : entries.length > 0 ? (
        <EmptyState title="No run matches">
          Tools, verdicts, and the start of arguments and replies are searched.
        </EmptyState>
      ) : (
        <EmptyState icon={History} title="No runs yet">
          Each run is kept here with its arguments and its reply, and without its secrets.
        </EmptyState>
      )}
      {dialog === "compare" && newer && older && (
        <CompareRuns {...{ older, newer }} onClose={() => setDialog(undefined)} />
      )}
      {dialog === "clear" && <ClearDialog onClose={() => setDialog(undefined)} />}
    </div>
  );
}

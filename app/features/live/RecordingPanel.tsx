import { Radio } from "lucide-react";
import { useMemo, useState } from "react";
import { plural, withCommas } from "../../core/text/phrases.ts";
import { duration } from "../../core/text/units.ts";
import { showRecordedCall, useRecordings } from "../../state/live/recording.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Badge } from "../../ui/Badge.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Checkbox, SearchInput } from "../../ui/inputs.tsx";
import { OutcomeBadge } from "../../ui/Outcome.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import type { CallRow } from "../../workers/documents/live.ts";
import { when } from "../history/when.ts";

/** The calls that a real client made, as `outshape watch` recorded and judged them. */
export function RecordingPanel({ sourceId }: { sourceId: string }) {
  const recording = useRecordings((recordings) => recordings[sourceId]);
  const [search, setSearch] = useState("");
  const [onlyInvalid, setOnlyInvalid] = useState(false);
  const [selected, setSelected] = useState<number>();
  const all = recording?.calls;
  const calls = useMemo(() => {
    const matches = ({ tool, preview, summary }: CallRow) =>
      `${tool} ${preview} ${summary ?? ""}`.toLowerCase().includes(search.toLowerCase());
    return (all ?? []).filter((call) => (!onlyInvalid || call.outcome === "invalid") && (!search || matches(call)));
  }, [all, search, onlyInvalid]);
  if (!recording) return null;

  const show = ({ index }: CallRow) => {
    setSelected(index);
    showRecordedCall(sourceId, recording, index).catch(notifyError);
  };
  const invalid = recording.calls.filter(({ outcome }) => outcome === "invalid").length;

  return (
    <div className="@container flex min-h-0 flex-1 flex-col">
      <div className="toolbar gap-3! text-xs">
        <SearchInput
          label="Search the calls"
          className="w-56"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <Checkbox
          label="Only invalid"
          className="shrink-0"
          checked={onlyInvalid}
          onChange={(event) => setOnlyInvalid(event.target.checked)}
        />
        <span className="ml-auto truncate text-faint">
          {plural(recording.calls.length, "call")}, {withCommas(invalid)} invalid
        </span>
      </div>
      {calls.length === 0 ? (
        <EmptyState icon={Radio} title={recording.calls.length === 0 ? "No calls yet" : "Nothing matches"}>
          {recording.calls.length === 0 &&
            "When the recording is opened by its path, calls appear as the client makes them."}
        </EmptyState>
      ) : (
        <VirtualList
          label="Recorded calls"
          items={calls}
          keyOf={({ index }) => index}
          renderItem={(call) => <Call call={call} />}
          selectedIndex={calls.findIndex(({ index }) => index === selected)}
          onSelect={show}
          followEnd={selected === undefined}
        />
      )}
    </div>
  );
}

function Call({ call: { time, outcome, tool, preview, summary, outdated, elapsedMs } }: { call: CallRow }) {
  return (
    <div className="flex h-7 items-center gap-2.5 px-3 text-xs">
      <span className="min-w-14 shrink-0 text-faint tabular-nums">{when(time)}</span>
      <span className="flex w-22 shrink-0">
        {outcome ? <OutcomeBadge outcome={outcome} /> : <Badge>Not judged</Badge>}
      </span>
      <span className="@max-3xl:w-28 w-44 shrink-0 truncate font-medium font-mono">{tool}</span>
      <span className="@max-3xl:hidden w-1/4 shrink-0 truncate font-mono text-muted">{preview}</span>
      <span title={summary} className="min-w-0 flex-1 truncate text-muted">
        {summary}
      </span>
      {outdated && (
        <Badge title="This verdict is by the definition of that time. Opening the call holds it to the latest one.">
          Older definition
        </Badge>
      )}
      <span className="@max-xl:hidden shrink-0 text-faint tabular-nums">{duration(elapsedMs)}</span>
    </div>
  );
}

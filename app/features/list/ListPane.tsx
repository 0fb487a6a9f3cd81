import { ListFilter, SearchX, X } from "lucide-react";
import { type KeyboardEvent, useDeferredValue, useMemo, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { CheckReport } from "../../core/lint/model.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/Menu.tsx";
import type { SourceOutline } from "../../workers/documents/open.ts";
import { chooseEntry, EntryList } from "./EntryList.tsx";
import { tallyOf, useReport } from "./EntryMarks.tsx";
import { type Entry, filterSections, rowsOf, sectionsOf, TOOL_NOUNS } from "./entries.ts";

export const FILTER_ID = "list-filter";

type Scope = { label: string; keep: (entry: Entry, report?: CheckReport) => boolean };

const EVERYTHING: Scope = { label: "Everything", keep: () => true };
const SCOPES: Scope[] = [
  EVERYTHING,
  { label: "Named schemas", keep: (entry) => entry.kind === "schema" },
  { label: "With an output schema", keep: (entry) => entry.kind === "tool" && entry.tool.hasSchema },
  { label: "With no output schema", keep: (entry) => entry.kind === "tool" && !entry.tool.hasSchema },
  { label: "With problems", keep: (entry, report) => tallyOf(report, entry) !== undefined },
];

export function ListPane({ sourceId, outline }: { sourceId: string; outline: SourceOutline }) {
  const [typed, setTyped] = useState("");
  const [scope, setScope] = useState(EVERYTHING);
  const [submitted, setSubmitted] = useState<string>();
  const deferred = useDeferredValue(typed);
  const filter = submitted === typed ? typed : deferred;
  const report = useReport(sourceId);
  const list = useRef<{ focus(): void }>(null);

  const sections = useMemo(() => sectionsOf(outline), [outline]);
  const rows = useMemo(
    () => rowsOf(filterSections(sections, filter, (entry) => scope.keep(entry, report))),
    [sections, filter, scope, report],
  );

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    const first = filterSections(sections, typed, (entry) => scope.keep(entry, report))[0]?.entries[0];
    if (!first) return;
    event.preventDefault();
    // The rows on screen may be a keystroke behind, or absent, and the next key must find the list as typed.
    flushSync(() => setSubmitted(typed));
    chooseEntry(first);
    list.current?.focus();
  }

  function showAll() {
    setTyped("");
    setScope(EVERYTHING);
  }

  const isEmpty = outline.tools.length + outline.schemas.length === 0;
  return (
    <>
      <div className="toolbar gap-1 px-1.5">
        <SearchInput
          id={FILTER_ID}
          label="Filter"
          aria-keyshortcuts="/"
          className="flex-1"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <Menu
          label="Show only"
          icon={ListFilter}
          items={SCOPES.map((each) => ({ label: each.label, checked: each === scope, onSelect: () => setScope(each) }))}
        />
      </div>
      {scope !== EVERYTHING && (
        <Button size="sm" className="mx-1.5 mt-1.5 self-start" onClick={() => setScope(EVERYTHING)}>
          {scope.label}
          <X role="img" aria-label="clear" className="size-3" />
        </Button>
      )}
      {rows.length > 0 ? (
        <EntryList
          query={scope === EVERYTHING ? filter : `${scope.label} ${filter}`}
          ref={list}
          sourceId={sourceId}
          rows={rows}
        />
      ) : isEmpty ? (
        <EmptyState title="Nothing to list">This source has no {TOOL_NOUNS[outline.kind]}s or schemas.</EmptyState>
      ) : (
        <EmptyState icon={SearchX} title="No match" action={<Button onClick={showAll}>Show everything</Button>} />
      )}
    </>
  );
}

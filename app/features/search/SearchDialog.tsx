import { Search } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import type { Hit } from "../../core/explore/search.ts";
import { plural } from "../../core/text/phrases.ts";
import { useSourceLabels } from "../../state/sources/labels.ts";
import { openSpot, searcher } from "../../state/view/explore.ts";
import { notifyError } from "../../state/view/notices.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Kbd } from "../../ui/Kbd.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import { stepIndex } from "../../ui/stepIndex.ts";
import { HitView } from "./HitView.tsx";
import { useHits } from "./useHits.ts";

/** Kept between openings, since the next hit of the same search is often what is wanted. */
let lastQuery = "";

export function SearchDialog({ onClose }: { onClose: () => void }) {
  const id = useId();
  const [query, setQuery] = useState(lastQuery);
  const [active, setActive] = useState(0);
  const labels = useSourceLabels();
  const { hits, total, progress, pending, error } = useHits(query);

  function open(hit: (Hit & { sourceId: string }) | undefined) {
    if (!hit) return;
    onClose();
    const { sourceId, selector, fields, at } = hit;
    const show = (key: string) => openSpot(sourceId, { selector, key, at });
    if (fields.length === 0 || at !== undefined) show("");
    else searcher.rowOfHit({ sourceId, selector }, fields).then(show, notifyError);
  }

  // Enter may come before the answer to the last letter, and must not open a hit of the search before it.
  const entered = useRef(false);
  useEffect(() => {
    if (pending || !entered.current) return;
    entered.current = false;
    open(hits[0]);
  });

  function onKeyDown(event: KeyboardEvent) {
    const next = event.key === "Home" || event.key === "End" ? undefined : stepIndex(event.key, active, hits.length, 8);
    if (next !== undefined) {
      setActive(next);
      document.getElementById(id + next)?.scrollIntoView({ block: "nearest" });
    } else if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    else if (pending) entered.current = true;
    else open(hits[active]);
    event.preventDefault();
  }

  function onChange(text: string) {
    lastQuery = text;
    entered.current = false;
    setQuery(text);
    setActive(0);
    document.getElementById(id)?.scrollTo(0, 0);
  }

  return (
    <Dialog title="Search" bare onClose={onClose}>
      <div className="flex h-11 shrink-0 items-center gap-2 border-b px-3">
        <Search aria-hidden className="text-faint" />
        <input
          role="combobox"
          aria-label="Search all sources"
          aria-expanded={hits.length > 0}
          aria-controls={id}
          aria-activedescendant={hits[active] && id + active}
          placeholder="Search tools, schemas, fields, values and descriptions"
          spellCheck={false}
          autoComplete="off"
          value={query}
          onFocus={(event) => event.target.select()}
          onChange={(event) => onChange(event.target.value)}
          onKeyDown={onKeyDown}
          className="h-full min-w-0 flex-1 text-base outline-none"
        />
        {progress < 1 && (
          <span className="flex shrink-0 items-center gap-1.5 text-faint text-xs tabular-nums">
            <Spinner label="Reading the sources" /> {Math.floor(progress * 100)}% read
          </span>
        )}
      </div>
      {error && (
        <Notice tone="danger" className="m-3">
          {error}
        </Notice>
      )}
      <div
        id={id}
        role="listbox"
        aria-label="Hits"
        aria-busy={pending || progress < 1}
        tabIndex={0}
        hidden={hits.length === 0}
        onKeyDown={onKeyDown}
        className="max-h-104 min-h-0 overflow-y-auto p-1"
      >
        {hits.map((hit, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the box handles the keys
          // biome-ignore lint/a11y/useFocusableInteractive: the box keeps the focus, and names its active hit
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a hit has no state, and reusing its element is faster
            key={index}
            id={id + index}
            role="option"
            aria-selected={index === active}
            onClick={() => open(hit)}
            onPointerMove={() => setActive(index)}
            className="cursor-pointer rounded-md px-2 py-1 aria-selected:bg-selected"
          >
            <HitView hit={hit} source={labels.size > 1 ? labels.get(hit.sourceId) : undefined} />
          </div>
        ))}
      </div>
      {hits.length === 0 && !error && (
        <EmptyState
          title={query.trim() === "" ? "Search every open source" : pending ? "Searching…" : "Nothing matches"}
        >
          Add a word to narrow by path, as in <code>invoice.total</code>. Case, <code>_</code> and <code>-</code> do not
          matter.
        </EmptyState>
      )}
      <div className="flex h-8 shrink-0 items-center gap-1.5 border-t px-3 text-faint text-xs">
        <Kbd keys="↑↓" /> move <Kbd keys="Enter" /> open <Kbd keys="Esc" /> close
        <span aria-live="polite" className="ml-auto">
          {total > 0 && `${total > hits.length ? `Best ${hits.length} of ` : ""}${plural(total, "hit")}`}
        </span>
      </div>
    </Dialog>
  );
}

import { clsx } from "clsx";
import { Braces, ChevronDown, CircleAlert, FileText, Globe, Plug, Plus, SquareTerminal, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useDocument, useDocuments } from "../../state/sources/documents.ts";
import { useSourceLabels } from "../../state/sources/labels.ts";
import { closeSource } from "../../state/sources/open.ts";
import { reopenSource } from "../../state/sources/reopen.ts";
import { type OpenSource, useSources } from "../../state/sources/sources.ts";
import { showDialog } from "../../state/view/layout.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { navigate, selectSource, useSelection } from "../../state/view/selection.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Spinner } from "../../ui/Spinner.tsx";

const KIND_ICONS = { openapi: Globe, mcp: Plug, mtp: SquareTerminal, schema: Braces };

export function SourceTabs() {
  const sources = useSources((state) => state.sources);
  const selected = useSelection((selection) => selection.source);
  const labels = useSourceLabels();
  const [list, overflows] = useTabStrip([selected, ...labels.values()].join());
  const items = [...labels].map(([id, label]) => ({
    label,
    checked: id === selected,
    onSelect: () => selectSource(id),
  }));
  return (
    <nav aria-label="Sources" className="flex min-w-0 flex-1 items-center gap-1">
      <ul ref={list} className="flex min-w-0 gap-1 overflow-x-auto [scrollbar-width:none]">
        {sources.map((source) => (
          <SourceTab key={source.id} source={source} label={labels.get(source.id)} current={source.id === selected} />
        ))}
      </ul>
      {overflows && <Menu icon={ChevronDown} label="All sources" items={items} />}
      <IconButton icon={Plus} label="Add a source" onClick={() => showDialog("add-source")} />
    </nav>
  );
}

/** Keeps the current tab in view, and tells whether some of the others are out of it. */
function useTabStrip(contents: string) {
  const list = useRef<HTMLUListElement>(null);
  const [overflows, setOverflows] = useState(false);
  // biome-ignore lint/correctness/useExhaustiveDependencies: new contents need not change the size of the list
  useEffect(() => {
    const element = list.current;
    if (!element) return;
    const observer = new ResizeObserver(() => {
      setOverflows(element.scrollWidth > element.clientWidth);
      element.querySelector("li:has([aria-current=true])")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [contents]);
  return [list, overflows] as const;
}

function SourceTab({ source, label = source.name, current }: { source: OpenSource; label?: string; current: boolean }) {
  return (
    <li
      className={clsx(
        "flex h-7 min-w-24 max-w-64 shrink-0 items-center rounded-md border pr-0.5",
        current ? "border-line-strong bg-raised" : "border-transparent text-muted hover:bg-hover",
      )}
    >
      <button
        type="button"
        aria-current={current}
        title={current ? `${label}: show the overview` : label}
        onClick={() => (current ? navigate({}) : selectSource(source.id))}
        className="flex h-full min-w-0 flex-1 cursor-pointer items-center gap-1.5 rounded-md pl-2 font-medium"
      >
        <SourceIcon source={source} />
        <span className="min-w-6 truncate">{source.name}</span>
        {label !== source.name && (
          <span className="max-w-32 shrink-0 truncate font-normal text-muted">{label.slice(source.name.length)}</span>
        )}
      </button>
      <IconButton icon={X} label={`Close ${label}`} onClick={() => close(source)} />
    </li>
  );
}

function SourceIcon({ source: { id, status, link } }: { source: OpenSource }) {
  const kind = useDocument(id)?.outline.kind;
  if (status === "opening" || link === "opening") return <Spinner label="Opening" />;
  if (status === "failed" || link === "failed") {
    return <CircleAlert role="img" aria-label="Failed" className="text-danger" />;
  }
  const Icon = kind ? KIND_ICONS[kind] : FileText;
  return <Icon aria-hidden className="text-faint" />;
}

function close(closing: OpenSource): void {
  const { id, name } = closing;
  const { sources } = useSources.getState();
  const index = sources.findIndex((source) => source.id === id);
  if (useSelection.getState().source === id) selectSource((sources[index + 1] ?? sources[index - 1])?.id);

  const content = useDocuments.getState().documents.get(id)?.content;
  const closed = closeSource(id).catch(notifyError);
  if (!content) return;
  const reopen = () => reopenSource(closing, content);
  notify(`Closed ${name}.`, "info", { label: "Reopen", run: () => closed.then(reopen).catch(notifyError) });
}

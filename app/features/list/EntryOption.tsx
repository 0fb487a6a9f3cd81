import { clsx } from "clsx";
import { Braces } from "lucide-react";
import { memo } from "react";
import { MethodLabel } from "../../ui/MethodLabel.tsx";
import { EntryMarks, useMarks } from "./EntryMarks.tsx";
import type { Entry } from "./entries.ts";
import { splitName, splitPath } from "./names.ts";

type EntryOptionProps = {
  id: string;
  sourceId: string;
  entry: Entry;
  selected: boolean;
  position: number;
  siblings: number;
  top: number;
  height: number;
  onChoose: (entry: Entry) => void;
};

export const EntryOption = memo(function EntryOption(props: EntryOptionProps) {
  const { id, sourceId, entry, selected, position, siblings, top, height, onChoose } = props;
  const marks = useMarks(sourceId, entry);
  const tool = entry.kind === "tool" ? entry.tool : undefined;
  const route = tool?.method && `${tool.method} ${tool.path}`;
  // An operation with no id of its own is named by its route, which the second line shows already.
  const name = route === entry.name ? (tool?.title ?? entry.name) : entry.name;
  const notes = [...marks.map(({ meaning }) => meaning), ...(tool?.deprecated ? ["Deprecated"] : [])];
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the list handles the keys
    // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option
    <div
      id={id}
      role="option"
      aria-selected={selected}
      aria-label={route && route !== name ? `${name} ${route}` : name}
      aria-description={notes.join(". ") || undefined}
      aria-posinset={position}
      aria-setsize={siblings}
      title={[...new Set([entry.name, route, tool?.title])].filter(Boolean).join("\n")}
      onClick={() => onChoose(entry)}
      className={clsx(
        "absolute inset-x-1.5 flex cursor-default flex-col justify-center rounded-md px-1.5",
        selected ? "bg-selected outline-accent -outline-offset-1 group-focus-visible/list:outline" : "hover:bg-hover",
      )}
      style={{ top, height }}
    >
      <div className="flex items-center gap-1.5">
        {!tool && <Braces aria-hidden className="size-3 text-faint" />}
        <Name parts={splitName(name, tool?.group)} struck={tool?.deprecated} />
        <EntryMarks marks={marks} />
      </div>
      {tool?.method && (
        <div className="-mt-0.5 flex items-center gap-1.5 text-2xs text-faint">
          <MethodLabel method={tool.method} />
          <Name parts={splitPath(tool.path ?? "")} />
        </div>
      )}
    </div>
  );
});

function Name({ parts: [shared, own], struck }: { parts: [string, string]; struck?: boolean }) {
  return (
    <span className={clsx("flex min-w-0 flex-1 whitespace-pre", struck && "text-faint line-through")}>
      {shared && <span className="min-w-3 overflow-hidden text-ellipsis text-faint">{shared}</span>}
      <span
        className={clsx("shrink-0 overflow-hidden text-ellipsis", shared ? "max-w-[calc(100%-0.75rem)]" : "max-w-full")}
      >
        {own}
      </span>
    </span>
  );
}

import { clsx } from "clsx";
import { Braces } from "lucide-react";
import { memo } from "react";
import { MethodLabel } from "../../ui/MethodLabel.tsx";
import { EntryMarks, useMarks } from "./EntryMarks.tsx";
import type { Entry } from "./entries.ts";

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
        <Name name={name} struck={tool?.deprecated} />
        <EntryMarks marks={marks} />
      </div>
      {tool?.method && (
        <div className="-mt-0.5 flex items-center gap-1.5 text-2xs text-faint">
          <MethodLabel method={tool.method} />
          <Name name={tool.path ?? ""} />
        </div>
      )}
    </div>
  );
});

/** Long names share their beginnings (`io.k8s.api.core.v1.`, `/repos/{owner}/{repo}/`), so the middle gives way. */
function Name({ name, struck }: { name: string; struck?: boolean }) {
  const letters = [...name.slice(0, 400)];
  const cut = letters.length > 20 ? letters.length - 14 : letters.length;
  return (
    <span className={clsx("flex min-w-0 flex-1 overflow-hidden whitespace-pre", struck && "text-faint line-through")}>
      <span className="overflow-hidden text-ellipsis">{letters.slice(0, cut).join("")}</span>
      <span className="shrink-0">{letters.slice(cut).join("")}</span>
    </span>
  );
}

import { ChevronsDownUp, ChevronsUpDown, ListTree } from "lucide-react";
import { type KeyboardEvent, useCallback, useEffect, useRef, useState } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { SchemaRow } from "../../core/explore/row.ts";
import { plural } from "../../core/text/phrases.ts";
import { useDocument } from "../../state/documents.ts";
import {
  explorer,
  filterTree,
  openSchema,
  showLevels,
  toggleRow,
  treeStateOf,
  useExplore,
} from "../../state/explore.ts";
import type { LinkedReply } from "../../state/link.ts";
import { refine, useSelection } from "../../state/selection.ts";
import { IconButton } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { Tree } from "../../ui/Tree.tsx";
import { FieldPanel } from "./FieldPanel.tsx";
import { SchemaRowView } from "./SchemaRowView.tsx";
import { showRowInReply, useFaultMarks } from "./useReplyLink.ts";
import { useReveal } from "./useReveal.ts";

const LEVELS = [2, 3, 4, 6];

type Props = {
  label: string;
  /** Keep it the same object, and give another schema a new React key. */
  subject: SchemaRef;
  /** The reply on screen, when it was held to this schema. */
  reply?: LinkedReply;
  /** A word to show on a row, by key, such as where a parameter is sent. */
  notes?: ReadonlyMap<string, string>;
  /** What the address must name besides the row. */
  output?: { status?: string; mediaType?: string };
};

export function SchemaTree({ label, subject, reply, notes, output }: Props) {
  const { revision, outline } = useDocument(subject.sourceId) ?? {};
  const state = useExplore((explore) => treeStateOf(subject, explore));
  const wantsFocus = useExplore((explore) => explore.wantsFocus);
  const field = useSelection((selection) => selection.field);
  const marks = useFaultMarks(reply, subject);
  const { reveal, chosen } = useReveal(subject, field);
  const [found, setFound] = useState({ matches: 0, abridged: false });

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision means new rows
  const load = useCallback(
    async (start: number, end: number) => {
      const { matches, abridged, ...window } = await explorer.rows(subject, state, start, end);
      setFound((last) => (last.matches === matches && last.abridged === abridged ? last : { matches, abridged }));
      return window;
    },
    [subject, state, revision],
  );

  function select({ key }: SchemaRow) {
    if (key !== field) chosen.current = key;
    refine({ ...output, field: key || undefined });
    if (reply) showRowInReply(reply, subject, key);
  }

  const openerOf = (name: string | undefined) =>
    name !== undefined && outline?.schemas.includes(name)
      ? () => openSchema({ sourceId: subject.sourceId, selector: { name } })
      : undefined;

  const toolbar = useRef<HTMLDivElement>(null);
  const focusTree = () => toolbar.current?.parentElement?.querySelector<HTMLElement>("[role=tree]")?.focus();
  useEffect(() => {
    if (!wantsFocus) return;
    focusTree();
    useExplore.setState({ wantsFocus: false });
  });

  function onFilterKey(event: KeyboardEvent<HTMLInputElement>) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    focusTree();
  }

  return (
    <>
      <div ref={toolbar} className="toolbar gap-1 pr-2">
        <SearchInput
          label="Find a field"
          className="flex-1"
          value={state.filter}
          onChange={(event) => filterTree(subject, event.target.value)}
          onKeyDown={onFilterKey}
        />
        <span aria-live="polite" className="shrink-0 px-1 text-faint text-xs">
          {state.filter.trim() && plural(found.matches, "match", "matches")}
        </span>
        <IconButton icon={ChevronsUpDown} label="Expand all" onClick={() => showLevels(subject, Infinity)} />
        <IconButton icon={ChevronsDownUp} label="Collapse all" onClick={() => showLevels(subject, 1)} />
        <Menu
          icon={ListTree}
          label="Expand to a depth"
          items={LEVELS.map((levels) => ({ label: `${levels} levels`, onSelect: () => showLevels(subject, levels) }))}
        />
      </div>
      {found.abridged && (
        <p className="border-b px-3 py-1 text-faint text-xs">
          Very large: a repeated schema opens only where it first appears.
        </p>
      )}
      <Tree
        label={label}
        load={load}
        selectedKey={field}
        reveal={reveal}
        onSelect={select}
        onToggle={(row) => toggleRow(subject, row.key, !row.expanded)}
        rowClassName={({ key }) => marks.own.get(key)?.severity === "error" && "bg-danger-soft"}
        renderRow={(row) => (
          <SchemaRowView
            row={row}
            note={notes?.get(row.key)}
            mark={marks.own.get(row.key)}
            openDefinition={openerOf(row.definition)}
            holdsFault={!row.expanded && marks.above.has(row.key)}
          />
        )}
        empty={<EmptyState title="No field matches">Names, types, values and descriptions were searched.</EmptyState>}
      />
      <FieldPanel subject={subject} field={field} marks={marks} openerOf={openerOf} />
    </>
  );
}

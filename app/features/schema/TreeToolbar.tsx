import { ChevronsDownUp, ChevronsUpDown, ListTree } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import { plural } from "../../core/text/phrases.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { explorer, filterTree, focusTree, showLevels, treeStateOf, useExplore } from "../../state/view/explore.ts";
import { IconButton } from "../../ui/Button.tsx";
import { SearchInput } from "../../ui/inputs.tsx";
import { Menu } from "../../ui/Menu.tsx";
import { useDetails } from "./useDetails.ts";

const LEVELS = [2, 3, 4, 6];

/** The strip above a tree. `children` come first, and share its line where there is room. */
export function TreeToolbar({ subject, children }: { subject?: SchemaRef; children?: ReactNode }) {
  return (
    <div className="toolbar h-auto flex-wrap gap-1 py-1 pr-2">
      {children}
      {subject && <Controls subject={subject} />}
    </div>
  );
}

function Controls({ subject }: { subject: SchemaRef }) {
  const state = useExplore((explore) => treeStateOf(subject, explore));
  const revision = useDocument(subject.sourceId)?.revision;
  const { latest: found } = useQuery(
    () => (state.filter.trim() || state.levels > 1 ? explorer.rows(subject, state, 0, 0) : undefined),
    [subject, state, revision],
  );

  const root = useDetails(subject, "");

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    focusTree();
  }

  return (
    <>
      <div className="flex min-w-0 grow basis-56 items-center gap-1">
        <SearchInput
          label="Find a field"
          className="flex-1"
          value={state.filter}
          onChange={(event) => filterTree(subject, event.target.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton icon={ChevronsUpDown} label="Expand all" onClick={() => showLevels(subject, Infinity)} />
        <IconButton icon={ChevronsDownUp} label="Collapse all" onClick={() => showLevels(subject, 1)} />
        <Menu
          icon={ListTree}
          label="Expand to a depth"
          items={LEVELS.map((levels) => ({ label: `${levels} levels`, onSelect: () => showLevels(subject, levels) }))}
        />
      </div>
      <p aria-live="polite" className="w-full text-faint text-xs empty:hidden">
        {root?.isList && `A list, ${root.jsonType ?? root.type}: the rows describe each item. `}
        {found && state.filter.trim() && `${plural(found.matches, "match", "matches")}. `}
        {found?.abridged && "Deep down, a repeated schema opens only where it first appears."}
      </p>
    </>
  );
}

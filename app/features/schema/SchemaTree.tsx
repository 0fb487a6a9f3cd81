import { useCallback, useEffect, useRef } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { SchemaRow } from "../../core/explore/row.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { explorer, openSchema, toggleRow, treeStateOf, useExplore } from "../../state/view/explore.ts";
import type { LinkedReply } from "../../state/view/link.ts";
import { refine, useSelection } from "../../state/view/selection.ts";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Tree } from "../../ui/Tree.tsx";
import { useSightings } from "../sweep/Sighted.tsx";
import { FieldPanel } from "./FieldPanel.tsx";
import { SchemaRowView } from "./SchemaRowView.tsx";
import { showRowInReply, useFaultMarks } from "./useReplyLink.ts";
import { useReveal } from "./useReveal.ts";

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
  const withSightings = useSightings(subject);
  const { reveal, noteChoice } = useReveal(subject, field);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision means new rows
  const load = useCallback(
    (start: number, end: number) => withSightings(explorer.rows(subject, state, start, end)),
    [subject, state, revision, withSightings],
  );

  function select({ key }: SchemaRow, index: number) {
    noteChoice(key, index);
    refine({ ...output, field: key || undefined });
    if (reply) showRowInReply(reply, subject, key);
  }

  const openerOf = (name: string | undefined) =>
    name !== undefined && outline?.schemas.includes(name)
      ? () => openSchema({ sourceId: subject.sourceId, selector: { name } })
      : undefined;

  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!wantsFocus) return;
    frame.current?.querySelector<HTMLElement>("[role=tree]")?.focus();
    useExplore.setState({ wantsFocus: false });
  }, [wantsFocus]);

  return (
    <div ref={frame} className="flex min-h-0 flex-1 flex-col">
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
    </div>
  );
}

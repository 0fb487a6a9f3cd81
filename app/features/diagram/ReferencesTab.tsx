import { Unlink } from "lucide-react";
import { useMemo } from "react";
import { partOf, refKey, titleOf } from "../../core/explore/names.ts";
import type { References, Use } from "../../core/explore/references.ts";
import { pointerKeys } from "../../core/json/pointer.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { openSchema, searcher } from "../../state/view/explore.ts";
import { navigate } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { Diagram, type DiagramNode } from "./Diagram.tsx";

type Props = { sourceId: string; target: { name: string } | { tool: string } };
type Line = { heading: string } | (Use & { through?: string });

export function ReferencesTab({ sourceId, target }: Props) {
  const title = "name" in target ? target.name : target.tool;
  const revision = useDocument(sourceId)?.revision;
  const { latest: found, error } = useQuery(() => searcher.references(sourceId, target), [sourceId, title, revision]);
  const lines = useMemo(() => (found ? linesOf(found) : []), [found]);

  if (error) {
    return (
      <Notice tone="danger" className="m-3">
        {error}
      </Notice>
    );
  }
  if (!found) return <EmptyState title="Reading the references…" />;
  if (lines.length === 0) {
    return (
      <EmptyState
        icon={Unlink}
        title={"name" in target ? "Nothing uses this schema" : "This tool refers to no named schema"}
      />
    );
  }

  // The diagram walks from neighbour to neighbour; the list opens the tree at the referring field.
  const nodeOf = ({ selector, key }: Use): DiagramNode => ({
    id: refKey({ sourceId, selector }),
    label: titleOf(selector),
    note: partOf(selector),
    open: () =>
      "name" in selector
        ? navigate({ schema: selector.name, tab: "references" })
        : openSchema({ sourceId, selector }, key),
  });
  return (
    <>
      <div className="max-h-3/5 shrink-0 overflow-y-auto border-b">
        <Diagram
          title={title}
          incoming={found.usedBy.map(nodeOf)}
          outgoing={found.refersTo.map(wholeSchema).map(nodeOf)}
        />
      </div>
      {"name" in target && found.usedBy.length === 0 && (
        <p className="px-3 pt-2 text-muted text-xs">Nothing uses this schema.</p>
      )}
      <VirtualList
        label="References"
        items={lines}
        keyOf={(_, index) => index}
        rowHeight={24}
        renderItem={(line) =>
          "heading" in line ? (
            <h3 className="section-title px-3 pt-3 pb-1">{line.heading}</h3>
          ) : (
            <UseLine sourceId={sourceId} use={line} />
          )
        }
      />
    </>
  );
}

const wholeSchema = (name: string): Use => ({ selector: { name }, key: "" });

function linesOf({ usedBy, reachedBy, refersTo }: References): Line[] {
  const section = (title: string, uses: Line[]) =>
    uses.length > 0 ? [{ heading: `${title} (${uses.length})` }, ...uses] : [];
  return [
    ...section("Used by", usedBy),
    ...section("Refers to", refersTo.map(wholeSchema)),
    ...section("Tools that reach it through other schemas", reachedBy),
  ];
}

function UseLine({
  sourceId,
  use: { selector, key, through },
}: {
  sourceId: string;
  use: Exclude<Line, { heading: string }>;
}) {
  const fields = pointerKeys(key.replace(/\/~[a-z][^/]*/g, ""))
    .map((name) => `.${name}`)
    .join("");
  return (
    <button
      type="button"
      onClick={() => openSchema({ sourceId, selector }, key)}
      className="flex h-6 w-full cursor-pointer items-center gap-1.5 px-3 font-mono text-xs hover:bg-hover"
    >
      <span className="truncate">{titleOf(selector)}</span> {partOf(selector) && <Badge>{partOf(selector)}</Badge>}
      <span className="min-w-0 flex-1 truncate text-left text-faint">
        {through === undefined ? fields : `through ${through}`}
      </span>
    </button>
  );
}

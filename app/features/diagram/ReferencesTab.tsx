import { Unlink } from "lucide-react";
import { useMemo } from "react";
import { partOf, titleOf } from "../../core/explore/names.ts";
import type { References, Use } from "../../core/explore/references.ts";
import { pointerKeys } from "../../core/json/pointer.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { openSpot, searcher } from "../../state/view/explore.ts";
import { notifyError } from "../../state/view/notices.ts";
import { navigate } from "../../state/view/selection.ts";
import { Badge } from "../../ui/Badge.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { VirtualList } from "../../ui/VirtualList.tsx";
import { Diagram, type DiagramNode } from "./Diagram.tsx";

type Props = { sourceId: string; target: { name: string } | { tool: string } };
type Line = { heading: string } | Use;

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
  const nodesOf = (uses: Use[]): DiagramNode[] => {
    const nodes = uses.map((use): DiagramNode => {
      const [label, note, { selector }] = [titleOfUse(use), partOfUse(use), use];
      const open = () =>
        selector && "name" in selector
          ? navigate({ schema: selector.name, tab: "references" })
          : openUse(sourceId, use);
      return { id: `${label}\n${note}`, label, note, open };
    });
    return [...new Map(nodes.map((node) => [node.id, node])).values()];
  };
  return (
    <>
      <div className="max-h-3/5 shrink-0 overflow-y-auto border-b">
        <Diagram title={title} incoming={nodesOf(found.usedBy)} outgoing={nodesOf(found.refersTo.map(wholeSchema))} />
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

const titleOfUse = ({ selector, aside }: Use) => (selector ? titleOf(selector) : (aside?.slice(0, 3).join("/") ?? ""));

function partOfUse({ selector, aside }: Use): string | undefined {
  if (!selector) return "no operation";
  if (!aside) return partOf(selector);
  return aside[0] === "callbacks" ? "callback" : aside.includes("headers") ? "header" : "other";
}

function detailOf({ selector, key, aside, byTag, through }: Use): string {
  if (through !== undefined) return `through ${through}`;
  if (aside) return aside.slice(selector ? 1 : 3).join(" › ");
  const fields = pointerKeys(key.replace(/\/~[a-z][^/]*/g, "")).map((name) => `.${name}`);
  const body = selector && "side" in selector && selector.side === "input" && selector.mediaType;
  return [fields.join(""), body && `as ${body}`, byTag && "by its discriminator"].filter(Boolean).join(" ");
}

function openUse(sourceId: string, use: Use): void {
  const { selector, at, aside } = use;
  if (aside || at === undefined || !selector) openSpot(sourceId, use);
  else searcher.rowAt({ sourceId, selector }, at).then((key) => openSpot(sourceId, { selector, key }), notifyError);
}

function UseLine({ sourceId, use }: { sourceId: string; use: Use }) {
  return (
    <button
      type="button"
      onClick={() => openUse(sourceId, use)}
      className="flex h-6 w-full cursor-pointer items-center gap-1.5 px-3 font-mono text-xs hover:bg-hover"
    >
      <span className="truncate">{titleOfUse(use)}</span> {partOfUse(use) && <Badge>{partOfUse(use)}</Badge>}
      <span className="min-w-0 flex-1 truncate text-left text-faint">{detailOf(use)}</span>
    </button>
  );
}

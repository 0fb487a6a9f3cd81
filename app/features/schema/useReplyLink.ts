// The schema's side of the link with the reply pane.
import { useEffect, useMemo } from "react";
import { ancestorKeys, type SchemaRef } from "../../core/explore/names.ts";
import type { Mark } from "../../core/explore/reveal.ts";
import { useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { explorer, revealSelectedRow, treeStateOf, uncoverRows } from "../../state/view/explore.ts";
import { type LinkedReply, revealInReply, useLink } from "../../state/view/link.ts";
import { notifyError } from "../../state/view/notices.ts";
import { refine } from "../../state/view/selection.ts";

const MOST_UNCOVERED = 10;

export const replyTo = (reply: LinkedReply | undefined, sourceId: string, target: LinkedReply["target"]) =>
  reply?.sourceId === sourceId && JSON.stringify(reply.target) === JSON.stringify(target) ? reply : undefined;

const withinItem = (reply: LinkedReply, pointer: string) => (reply.eachItem ? pointer.replace(/^\/\d+/, "") : pointer);

/** Selects the row of each value or finding that the user chooses. `subject` is what the reply was held to. */
export function useValueReveals(reply: LinkedReply | undefined, subject: SchemaRef | undefined): void {
  useEffect(() => {
    if (!reply || !subject) return;
    let listening = true;
    const stop = useLink.subscribe(({ value }, before) => {
      if (!value || value === before.value) return;
      explorer.keyOfValue(subject, withinItem(reply, value.pointer), value.places).then((key) => {
        if (!listening) return;
        refine({ tab: undefined, status: reply.status, mediaType: reply.mediaType, field: key || undefined });
        revealSelectedRow();
      }, notifyError);
    });
    return () => {
      listening = false;
      stop();
    };
  }, [reply, subject]);
}

export function showRowInReply(reply: LinkedReply, subject: SchemaRef, key: string): void {
  explorer
    .details(subject, key)
    .then(
      ({ path, at }) => revealInReply({ path: reply.eachItem ? [{ each: "item" }, ...path] : path, at }),
      notifyError,
    );
}

export type Marks = { own: ReadonlyMap<string, Mark>; above: ReadonlySet<string> };

/** The rows at fault in the reply, and those that hold one. The first few are brought out of their folds. */
export function useFaultMarks(reply: LinkedReply | undefined, subject: SchemaRef): Marks {
  const revision = useDocument(subject.sourceId)?.revision;
  const { latest: own } = useQuery(() => {
    const findings = reply?.findings.map((finding) => ({
      ...finding,
      dataPointers: finding.dataPointers?.map((pointer) => withinItem(reply, pointer)),
    }));
    return findings?.length ? explorer.faultMarks(subject, findings) : undefined;
  }, [reply, subject, revision]);

  useEffect(() => {
    if (own?.size && !treeStateOf(subject).filter) uncoverRows(subject, [...own.keys()].slice(0, MOST_UNCOVERED));
  }, [own, subject]);

  return useMemo(
    () => ({ own: own ?? new Map(), above: new Set([...(own?.keys() ?? [])].flatMap(ancestorKeys)) }),
    [own],
  );
}

import { useEffect, useRef } from "react";
import { openReply, type Reply } from "../../state/judge/judge.ts";
import type { LoadedReply } from "../../state/judge/loaded-reply.ts";
import { useJudging } from "../../state/judge/options.ts";
import { useQuery } from "../../state/query.ts";
import { followOutcome } from "../../state/runs/runs.ts";
import { useDocument } from "../../state/sources/documents.ts";
import { linkReply } from "../../state/view/link.ts";

export type Judged = LoadedReply & { reply: Reply };

/** The reply with its verdict, judged again whenever its source or the options change. */
export function useJudged(
  reply: Reply | undefined,
  isEdit: boolean,
): { judged?: Judged; pending: boolean; error?: string } {
  const revision = useDocument(reply?.sourceId)?.revision;
  const { formats, round } = useJudging();
  const newest = useRef(reply?.id);
  newest.current = reply?.id;
  const { latest, pending, error } = useQuery(async () => {
    if (!reply) return undefined;
    // Only typing leaves replies behind; a run's verdict is wanted for the history too.
    const isWanted = () => !isEdit || newest.current === reply.id;
    return { ...(await openReply(reply, isWanted)), reply, isEdit };
  }, [reply?.id, reply?.body, revision, formats, round]);

  // While typing, the last verdict stays in place so that nothing flickers. One run's never stands in for another's.
  const isTyping = isEdit && latest?.isEdit;
  const judged = reply && (latest?.reply.id === reply.id || isTyping) ? latest : undefined;

  useEffect(() => {
    if (!judged) return;
    const { verdict, status, mediaType, eachItem } = judged.summary;
    const { sourceId, target } = judged.reply;
    followOutcome(judged.reply.id, verdict.outcome);
    linkReply({ sourceId, target, status, mediaType, eachItem, findings: verdict.findings });
    return () => linkReply(undefined);
  }, [judged]);

  return { judged, pending: reply !== undefined && pending, error };
}

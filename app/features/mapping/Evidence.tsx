import { plural } from "../../core/text/phrases.ts";
import { countValid, type Suggested } from "../../state/project/mapping-edit.ts";
import { useQuery } from "../../state/query.ts";
import type { StoredReply } from "../../workers/documents/contract.ts";

/** Without `replies`, none is judged: compiling every candidate would be slow. */
type EvidenceProps = { suggested: Suggested; toolId: string; replies?: StoredReply[] };

/** Why a schema is suggested. */
export function Evidence({ suggested, toolId, replies = [] }: EvidenceProps) {
  const { byName, byReplies } = suggested;
  const { value: valid } = useQuery(
    () => (replies.length > 0 ? countValid(suggested, toolId, replies) : undefined),
    [suggested, toolId, replies.length],
  );
  const reasons = [
    byName === 1 ? "same name" : byName >= 0.5 && "similar name",
    byReplies !== undefined && `${Math.round(byReplies * 100)}% fit`,
    valid !== undefined && `${valid} of ${plural(replies.length, "reply", "replies")} valid`,
  ];
  return <span className="shrink-0 text-faint text-xs">{reasons.filter(Boolean).join(" · ")}</span>;
}

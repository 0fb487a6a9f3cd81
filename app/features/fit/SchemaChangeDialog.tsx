import { useMemo } from "react";
import type { Reply } from "../../state/judge/judge.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { ReviewActions } from "./ReviewActions.tsx";
import { ReviewBody } from "./ReviewBody.tsx";
import { ReviewStatus } from "./ReviewStatus.tsx";
import { useReview } from "./useReview.ts";

/** A fit to one reply. */
export function SchemaChangeDialog({ reply, onClose }: { reply: Reply; onClose: () => void }) {
  const { sourceId, target, head, body } = reply;
  const evidence = useMemo(() => ({ files: [], replies: [{ target, head, body }] }), [target, head, body]);
  const { reviewing, problem } = useReview(sourceId, evidence);
  return (
    <Dialog
      title="Change the schema to accept this reply"
      size="lg"
      onClose={onClose}
      footer={<ReviewActions sourceId={sourceId} reviewing={reviewing} onClose={onClose} />}
    >
      <ReviewStatus reviewing={reviewing} problem={problem} isOneReply />
      {reviewing && <ReviewBody reviewing={reviewing} />}
    </Dialog>
  );
}

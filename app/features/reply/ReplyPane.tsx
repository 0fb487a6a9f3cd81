import type { Reply, Target } from "../../state/judge.ts";

export type ReplyPaneProps = {
  sourceId: string;
  target: Target;
  /** The finished run to show. Without one, the pane offers to paste a reply. */
  reply?: Reply;
  /** The arguments that were sent, for the bug report. */
  argumentsText?: string;
  /** A call is under way. */
  running?: boolean;
};

export function ReplyPane({ running }: ReplyPaneProps) {
  return (
    <div role="status" aria-label="Verdict">
      {running ? "Running" : "No reply yet"}
    </div>
  );
}

import { ClipboardPaste } from "lucide-react";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { OpenFileButton, takesReplies } from "./intake.tsx";
import type { OnEdit } from "./useEditing.ts";

export function NoReply({ onEdit, isTool }: { onEdit: OnEdit; isTool: boolean }) {
  const actions = (
    <>
      <Button size="sm" icon={ClipboardPaste} onClick={() => onEdit({ open: true })}>
        Paste a reply
      </Button>
      <OpenFileButton onEdit={onEdit} />
    </>
  );
  return (
    <div className="flex min-h-0 flex-1" {...takesReplies(onEdit, 0)}>
      <EmptyState
        title={isTool ? "Does the reply keep its promise?" : "Does a value fit this schema?"}
        action={actions}
      >
        {isTool
          ? "Run the tool, or check a reply that you already have."
          : "Paste JSON or drop a file. It is checked as you type."}
      </EmptyState>
    </div>
  );
}

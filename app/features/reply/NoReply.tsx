import { ClipboardPaste } from "lucide-react";
import { changeEdit } from "../../state/judge-edits.ts";
import { Button } from "../../ui/Button.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { OpenFileButton, takesReplies } from "./intake.tsx";

export function NoReply({ editKey, isTool }: { editKey: string; isTool: boolean }) {
  const actions = (
    <>
      <Button size="sm" icon={ClipboardPaste} onClick={() => changeEdit(editKey, { open: true })}>
        Paste a reply
      </Button>
      <OpenFileButton editKey={editKey} />
    </>
  );
  return (
    <div className="flex min-h-0 flex-1" {...takesReplies(editKey, 0)}>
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

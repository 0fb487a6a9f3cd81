import { BookmarkPlus } from "lucide-react";
import { useState } from "react";
import type { NewCall } from "../../state/project/saved-calls.ts";
import { IconButton } from "../../ui/Button.tsx";
import { lazyPart } from "../../ui/lazyPart.tsx";

const SaveCallDialog = lazyPart(async () => (await import("./SaveCallDialog.tsx")).SaveCallDialog);

export function SaveCallButton(call: Omit<NewCall, "name">) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton icon={BookmarkPlus} label="Save call" onClick={() => setOpen(true)} />
      {open && <SaveCallDialog call={call} onClose={() => setOpen(false)} />}
    </>
  );
}

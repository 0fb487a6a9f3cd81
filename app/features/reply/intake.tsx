// The ways in which a reply enters without being typed: a file, a drop or a long paste.

import { FolderOpen } from "lucide-react";
import { type ClipboardEvent, type DragEvent, useRef } from "react";
import { LIMITS } from "../../core/limits.ts";
import { byteSize } from "../../core/text/units.ts";
import { MOST_EDITABLE } from "../../state/judge/edits.ts";
import { notify, notifyError } from "../../state/view/notices.ts";
import { Button } from "../../ui/Button.tsx";
import type { OnEdit } from "./useEditing.ts";

async function takeFile(onEdit: OnEdit, file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > LIMITS.bytes) {
    notify(`${file.name} has ${byteSize(file.size)}. The limit for a reply is ${LIMITS.bytes / 2 ** 20} MB.`, "danger");
  } else onEdit({ content: file.size > MOST_EDITABLE ? file : await file.text(), open: true });
}

/** Handlers for an element that takes dropped files, and pasted text longer than `longerThan`. */
export function takesReplies(onEdit: OnEdit, longerThan: number) {
  const claim = (event: DragEvent | ClipboardEvent) => {
    event.preventDefault();
    event.stopPropagation();
  };
  return {
    onDragOverCapture: (event: DragEvent) => event.dataTransfer.types.includes("Files") && claim(event),
    onDropCapture(event: DragEvent) {
      const [file] = event.dataTransfer.files;
      if (file) claim(event);
      takeFile(onEdit, file).catch(notifyError);
    },
    onPasteCapture(event: ClipboardEvent) {
      const content = event.clipboardData.getData("text/plain");
      if (content.length <= longerThan) return;
      claim(event);
      onEdit({ content, open: true });
    },
  };
}

export function OpenFileButton({ onEdit, variant }: { onEdit: OnEdit; variant?: "ghost" }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button size="sm" variant={variant} icon={FolderOpen} onClick={() => input.current?.click()}>
        From a file
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        aria-label="File with a reply"
        onChange={({ target }) => {
          takeFile(onEdit, target.files?.[0]).catch(notifyError);
          target.value = "";
        }}
      />
    </>
  );
}

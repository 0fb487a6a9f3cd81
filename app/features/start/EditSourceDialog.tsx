import { closeSource } from "../../state/sources/open.ts";
import type { OpenSource } from "../../state/sources/sources.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { fieldsOf } from "./form-fields.ts";
import { TargetForm } from "./TargetForm.tsx";

export function EditSourceDialog({ source, onClose }: { source: OpenSource; onClose(): void }) {
  const { label, isTwin } = source.origin;
  function onOpened(id: string) {
    // One that could be browsed stays beside its successor, which may yet fail.
    if (id !== source.id && source.status !== "ready") void closeSource(source.id);
    onClose();
  }
  return (
    <Dialog title={`Edit ${source.name}`} onClose={onClose}>
      <TargetForm initial={fieldsOf(source.origin)} naming={{ label, isTwin }} onOpened={onOpened} />
    </Dialog>
  );
}

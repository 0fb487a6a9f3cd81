import { type FormEvent, type ReactNode, useId, useState } from "react";
import { messageOf } from "../../core/problem.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Notice } from "../../ui/Notice.tsx";

type Props = {
  title: string;
  /** The label of the button that submits. */
  action: string;
  size?: "sm" | "md";
  disabled?: boolean;
  /** A failure that the dialog shows already. */
  known?: string;
  onSubmit(): Promise<void>;
  onClose(): void;
  children: ReactNode;
};

/** Closes when its work is done. If that fails, it stays open with what was typed, and says why. */
export function FormDialog({ title, action, size = "sm", disabled, known, onSubmit, onClose, children }: Props) {
  const form = useId();
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  function submit(event: FormEvent) {
    event.preventDefault();
    // React carries events up to a form that the dialog is rendered in.
    event.stopPropagation();
    setState({ busy: true });
    onSubmit().then(onClose, (error) => setState({ error: messageOf(error) }));
  }
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={form} variant="primary" disabled={disabled || state.busy}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={title} size={size} onClose={onClose} footer={footer}>
      <form id={form} onSubmit={submit} className="flex flex-col gap-3">
        {children}
        {state.error && state.error !== known && <Notice tone="danger">{state.error}</Notice>}
      </form>
    </Dialog>
  );
}

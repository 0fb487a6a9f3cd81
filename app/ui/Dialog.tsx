import { clsx } from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Boundary } from "./Boundary.tsx";
import { IconButton } from "./Button.tsx";

const SIZES = { sm: "w-105", md: "w-160", lg: "h-[84vh] w-275" };

type DialogProps = {
  title: string;
  onClose: () => void;
  size?: keyof typeof SIZES;
  /** No title bar and no padding; `title` still names it. */
  bare?: boolean;
  footer?: ReactNode;
  children: ReactNode;
};

/** A modal, open for as long as it is rendered. Focus starts at `data-autofocus`, or else at the first field. */
export function Dialog({ title, onClose, size = "md", bare, footer, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = dialog?.querySelector("[data-autofocus]") ?? dialog?.querySelector("input, textarea, select");
    if (first instanceof HTMLElement) first.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      aria-label={title}
      onCancel={(event) => {
        // A file input that is dismissed sends a `cancel` too, and it bubbles.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => bare && event.target === event.currentTarget && onClose()}
      className={clsx(
        "mx-auto mt-[8vh] max-h-[84vh] max-w-[calc(100vw-2rem)] flex-col overflow-hidden rounded-xl border border-line-strong bg-surface text-ink shadow-2xl backdrop:bg-[#0007] open:flex",
        SIZES[size],
      )}
    >
      {!bare && (
        <div className="flex h-11 shrink-0 items-center justify-between gap-2 border-b pr-2.5 pl-4">
          <h2 className="truncate font-semibold">{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </div>
      )}
      <div className={clsx("flex min-h-0 flex-auto flex-col", !bare && "gap-3 overflow-auto p-4")}>
        <Boundary>{children}</Boundary>
      </div>
      {footer && <div className="flex shrink-0 items-center justify-end gap-2 border-t px-4 py-3">{footer}</div>}
    </dialog>
  );
}

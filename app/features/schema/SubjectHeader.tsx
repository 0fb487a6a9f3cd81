import { clsx } from "clsx";
import { GitCompareArrows } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { type SchemaRef, titleOf } from "../../core/explore/names.ts";
import { openCompare } from "../../state/view/compare.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Markdown } from "../../ui/Markdown.tsx";

type Props = { subject: SchemaRef; badges?: ReactNode; description?: string; children?: ReactNode };

export function SubjectHeader({ subject, badges, description, children }: Props) {
  return (
    <header className="flex max-h-1/2 shrink-0 flex-col gap-0.5 px-3 pt-2">
      <div className="flex items-center gap-1.5">
        <h2 title={titleOf(subject.selector)} className="truncate font-semibold text-base">
          {titleOf(subject.selector)}
        </h2>
        {badges}
        <IconButton
          icon={GitCompareArrows}
          label="Compare this schema"
          className="ml-auto"
          onClick={() => openCompare(subject)}
        />
      </div>
      {children}
      {description && <Description text={description} />}
    </header>
  );
}

/** Two lines until asked for more, since some descriptions run to pages. */
function Description({ text }: { text: string }) {
  const [open, setOpen] = useState(false);
  const [long, setLong] = useState(false);

  // Parsing waits until the tree has been asked for.
  const isParsed = useDeferredValue(true, false);

  function watchHeight(content: HTMLDivElement) {
    const observer = new ResizeObserver(() => setLong(content.offsetHeight > 44));
    observer.observe(content);
    return () => observer.disconnect();
  }

  return (
    <div className="flex min-h-0 gap-2 text-muted">
      <div
        tabIndex={open ? 0 : undefined}
        className={clsx("min-w-0 flex-1", open ? "overflow-y-auto" : "max-h-10 overflow-hidden")}
      >
        <div ref={watchHeight}>
          {isParsed ? <Markdown text={text} className={clsx(!open && "[&>*]:my-0")} /> : text}
        </div>
      </div>
      {long && (
        <button type="button" aria-expanded={open} className="link self-end text-xs/5" onClick={() => setOpen(!open)}>
          {open ? "Less" : "More"}
        </button>
      )}
    </div>
  );
}

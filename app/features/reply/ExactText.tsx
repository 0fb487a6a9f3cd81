import { clsx } from "clsx";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import type { TextPart } from "../../core/reply/model.ts";
import { useQuery } from "../../state/query.ts";
import { IconButton } from "../../ui/Button.tsx";
import { Notice } from "../../ui/Notice.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import type { Chosen } from "./useFocus.ts";
import type { Judged } from "./useJudged.ts";

/** The reply as it arrived, a part at a time, with each fault marked. */
export function ExactText({ judged, focus }: { judged: Judged; focus?: Chosen }) {
  const [turned, setTurned] = useState<{ judged: Judged; focus?: Chosen; part: number }>();
  const part = turned?.judged === judged && turned.focus === focus ? turned.part : undefined;
  const pointer = focus?.step && focus.pointer;
  const { latest, error } = useQuery(
    () => judged.ask.exactText(part ?? (pointer === undefined ? 0 : { pointer })),
    [judged, part, pointer],
  );
  const scroller = useRef<HTMLElement>(null);
  useEffect(() => {
    const box = scroller.current;
    const mark = box?.querySelector<HTMLElement>("[aria-current]");
    if (latest) box?.scrollTo({ top: mark ? mark.offsetTop - box.clientHeight / 2 : 0 });
  }, [latest]);

  if (error)
    return (
      <Notice tone="danger" className="m-3">
        {error}
      </Notice>
    );
  if (!latest) return null;
  const turnTo = (part: number) => setTurned({ judged, focus, part });
  const [isFirst, isLast] = [latest.part === 0, latest.part === latest.parts - 1];
  return (
    <>
      <ScrollRegion ref={scroller} label="Exact text" className="relative min-h-0 flex-1 overflow-y-auto">
        <pre className="whitespace-pre-wrap break-all px-3 py-2 font-mono text-xs/4.5">
          {marked(latest, pointer, judged)}
        </pre>
      </ScrollRegion>
      {latest.parts > 1 && (
        <div className="flex h-7 shrink-0 items-center justify-center gap-0.5 border-t text-muted text-xs tabular-nums">
          <IconButton icon={ChevronFirst} label="First part" disabled={isFirst} onClick={() => turnTo(0)} />
          <IconButton
            icon={ChevronLeft}
            label="Previous part"
            disabled={isFirst}
            onClick={() => turnTo(latest.part - 1)}
          />
          <span className="px-1">
            Part {latest.part + 1} of {latest.parts}
          </span>
          <IconButton icon={ChevronRight} label="Next part" disabled={isLast} onClick={() => turnTo(latest.part + 1)} />
          <IconButton icon={ChevronLast} label="Last part" disabled={isLast} onClick={() => turnTo(latest.parts - 1)} />
        </div>
      )}
    </>
  );
}

/** Beyond this many in one part, only the chosen place is marked: each mark is an element to lay out. */
const MOST_MARKS = 400;

function marked({ text, spans }: TextPart, focused: string | undefined, { summary }: Judged): ReactNode[] {
  const pieces: ReactNode[] = [];
  const current = spans.find(({ pointer }) => pointer === focused)?.start;
  let done = 0;
  for (const [index, { start, end, severity, finding }] of spans.entries()) {
    if (start < done || (index >= MOST_MARKS && start !== current)) continue;
    pieces.push(
      text.slice(done, start),
      <mark
        key={start}
        title={summary.verdict.findings[finding]?.message}
        aria-current={start === current || undefined}
        className={clsx(
          "underline decoration-wavy underline-offset-3 aria-[current]:outline",
          severity === "error" && "bg-danger-soft text-danger",
        )}
      >
        {text.slice(start, end)}
      </mark>,
    );
    done = end;
  }
  return [...pieces, text.slice(done)];
}

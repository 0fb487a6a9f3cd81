import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Finding } from "../../core/model.ts";
import type { Step } from "../../core/reply/model.ts";
import { plural, withCommas } from "../../core/text/phrases.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { SeverityIcon } from "../../ui/Outcome.tsx";
import { ScrollRegion } from "../../ui/ScrollRegion.tsx";
import type { Chosen } from "./useFocus.ts";
import type { Judged } from "./useJudged.ts";

const AT_ONCE = 30;

type FindingListProps = { judged: Judged; focus?: Chosen; onStep: (step: Step) => void };

export function FindingList({ judged, focus, onStep }: FindingListProps) {
  const { findings, reason, outcome } = judged.summary.verdict;
  const [most, setMost] = useState(AT_ONCE);
  const isSaid = findings.some(({ message }) => message === reason);
  if (findings.length === 0 && !reason) return null;

  const items = findings.flatMap((finding, index) => {
    const place = focus?.step?.finding === index ? focus : undefined;
    if (index >= most && !place) return [];
    return (
      <Item
        // biome-ignore lint/suspicious/noArrayIndexKey: a finding is known by its position in the verdict
        key={index}
        finding={finding}
        steps={judged.summary.steps[index]}
        focus={place}
        onPlace={(place) => onStep({ finding: index, place })}
      />
    );
  });
  return (
    <ScrollRegion
      label="Findings"
      className={clsx("min-h-8 overflow-y-auto text-xs/4.5", outcome === "failed" ? "flex-1" : "max-h-[38%] border-b")}
    >
      {reason && !isSaid && (
        <p
          className={clsx(
            "wrap-anywhere whitespace-pre-wrap px-3 py-1.5",
            outcome === "tool-error" ? "font-mono" : "text-muted",
          )}
        >
          {reason.slice(0, 4000)}
        </p>
      )}
      <ul className="divide-y">{items}</ul>
      {findings.length > most && (
        <Button variant="ghost" size="sm" className="m-1.5" onClick={() => setMost(most + AT_ONCE)}>
          Show more ({plural(findings.length - most, "finding")} left)
        </Button>
      )}
    </ScrollRegion>
  );
}

type ItemProps = { finding: Finding; steps?: number; focus?: Chosen; onPlace: (place: number) => void };

function Item({ finding, steps, focus, onPlace }: ItemProps) {
  const { severity, dataPointers = [], count = dataPointers.length } = finding;
  const { message, hint } = focus?.words ?? finding;
  const place = focus?.step?.place ?? 0;
  const pointer = focus?.link?.pointer ?? dataPointers[0];
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (focus?.by === "value" || focus?.by === "schema") item.current?.scrollIntoView({ block: "nearest" });
  }, [focus]);

  return (
    <li
      ref={item}
      aria-current={focus ? true : undefined}
      className={clsx(
        "relative flex gap-2 py-1.5 pr-1.5 pl-3",
        focus ? "bg-canvas shadow-[inset_2px_0_var(--color-accent)]" : count > 0 && "hover:bg-canvas",
      )}
    >
      <SeverityIcon severity={severity} className="mt-0.5" />
      <div className="wrap-anywhere min-w-0 flex-1">
        {count > 0 && (
          <div className="flex h-4.5 items-center gap-1">
            <button
              type="button"
              title={pointer}
              onClick={() => onPlace(place)}
              className="min-w-0 flex-1 cursor-pointer truncate text-left font-medium font-mono after:absolute after:inset-0"
            >
              {pointer || "The whole value"}
            </button>
            {count > 1 && <Stepper place={place} count={steps ?? count} all={count} onPlace={onPlace} />}
          </div>
        )}
        <Sentence onClick={count > 0 ? () => onPlace(place) : undefined}>{message}</Sentence>
        {hint && (
          <Sentence muted onClick={count > 0 ? () => onPlace(place) : undefined}>
            {hint}
          </Sentence>
        )}
      </div>
    </li>
  );
}

/** It lies above the button that covers the finding, so that its words can be selected and copied. */
function Sentence({ muted, onClick, children }: { muted?: boolean; onClick?: () => void; children: string }) {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the finding's button takes the keys
    <p
      onClick={onClick}
      className={clsx("relative whitespace-pre-line pr-1.5", muted && "text-muted", onClick && "cursor-pointer")}
    >
      {children}
    </p>
  );
}

type StepperProps = { place: number; count: number; all: number; onPlace: (place: number) => void };

function Stepper({ place, count, all, onPlace }: StepperProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <div className="relative flex shrink-0 items-center text-faint tabular-nums">
      <IconButton icon={ChevronLeft} label="Previous place" onClick={() => onPlace((place + count - 1) % count)} />
      <input
        aria-label="Place"
        inputMode="numeric"
        value={typed ?? place + 1}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (/^[1-9]\d*$/.test(value)) onPlace(Math.min(Number(value), count) - 1);
        }}
        onFocus={({ target }) => target.select()}
        onBlur={() => setTyped(undefined)}
        style={{ width: `${String(typed ?? place + 1).length + 1}ch` }}
        className="min-w-4 rounded text-center text-ink hover:bg-hover"
      />
      <span className="pl-0.5">
        of {count < all && `the first ${withCommas(count)} of `}
        {plural(all, "place")}
      </span>
      <IconButton icon={ChevronRight} label="Next place" onClick={() => onPlace((place + 1) % count)} />
    </div>
  );
}

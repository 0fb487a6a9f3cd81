import { clsx } from "clsx";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { preferences } from "./preferences.ts";

type SplitProps = {
  /** The size is remembered under this name. */
  name: string;
  /** Names the divider. */
  label: string;
  /** One above the other. */
  stacked?: boolean;
  /** The first size of the `side` pane. In pixels it stays the same when the window changes. */
  size: `${number}px` | `${number}%`;
  /** Until the user moves the divider, the side pane is as large as its content, and at most `size`. */
  fit?: boolean;
  /** Without it, the main pane has all the room, and keeps its state. */
  side: ReactNode;
  /** Puts the side pane after the main one. */
  sideLast?: boolean;
  /** Gives one pane all the room. The other is hidden, and keeps its state. */
  only?: "side" | "main";
  /** In pixels. */
  least: { side: number; main: number };
  children: ReactNode;
};

const KEY_STEP = 32;
const KEY_DIRECTIONS = new Map([
  ["ArrowLeft", -1],
  ["ArrowUp", -1],
  ["ArrowRight", 1],
  ["ArrowDown", 1],
]);

/** Two panes and a divider. Flexbox sizes them, so that nothing is measured until the user moves the divider. */
export function Split({ name, label, stacked, size, fit, side, sideLast, only, least, children }: SplitProps) {
  const [chosen, setChosen] = useState<Record<string, number>>({});
  const unit = size.endsWith("%") ? "%" : "px";
  const moved = chosen[name] ?? Number(preferences.getItem(`split.${name}`));
  const value = moved || Number.parseFloat(size);
  const smallest = stacked ? "minHeight" : "minWidth";

  /** 0 goes back to the first size. */
  function choose(next: number) {
    setChosen({ ...chosen, [name]: next });
    preferences.setItem(`split.${name}`, String(next));
  }

  /** `place` takes the divider's position in the window to where it should be. */
  function move(divider: HTMLElement, place: (now: number) => number) {
    const along = (box: DOMRect) => (stacked ? ([box.top, box.bottom] as const) : ([box.left, box.right] as const));
    const [from, to] = along((divider.parentElement ?? divider).getBoundingClientRect());
    const at = place(along(divider.getBoundingClientRect())[0]);
    const pixels = Math.max(least.side, Math.min(to - from - least.main, sideLast ? to - at : at - from));
    choose(unit === "%" ? (100 * pixels) / (to - from) : pixels);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const direction = KEY_DIRECTIONS.get(event.key);
    if (!direction || event.altKey) return;
    event.preventDefault();
    move(event.currentTarget, (now) => now + direction * KEY_STEP);
  }

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) {
    if (currentTarget.hasPointerCapture(pointerId)) move(currentTarget, () => (stacked ? clientY : clientX));
  }

  const divider = (
    // biome-ignore lint/a11y/useSemanticElements: an `hr` can have no wider area to grab
    <div
      role="separator"
      hidden={only !== undefined}
      tabIndex={0}
      aria-label={label}
      aria-orientation={stacked ? "horizontal" : "vertical"}
      aria-valuenow={Math.round(value)}
      aria-valuemax={unit === "%" ? 100 : screen.width}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onDoubleClick={() => choose(0)}
      className={clsx(
        "relative z-10 shrink-0 basis-px touch-none select-none bg-line outline-offset-0 after:absolute hover:bg-accent focus-visible:bg-accent focus-visible:outline-1",
        stacked
          ? "cursor-row-resize after:inset-x-0 after:-inset-y-0.75"
          : "cursor-col-resize after:inset-y-0 after:-right-1.5 after:left-0",
      )}
    />
  );
  const sizing = fit && !moved ? { [stacked ? "maxHeight" : "maxWidth"]: size } : { flexBasis: `${value}${unit}` };
  const sidePane = (
    <div
      className="split-pane"
      hidden={only === "main"}
      style={only ? { flex: 1 } : { ...sizing, [smallest]: least.side }}
    >
      {side}
    </div>
  );

  return (
    <div className={clsx("flex min-h-0 min-w-0 flex-1", stacked && "flex-col")}>
      {side && !sideLast && sidePane}
      {side && !sideLast && divider}
      <div
        className="split-pane flex-1"
        hidden={only === "side"}
        style={side && !only ? { [smallest]: least.main } : undefined}
      >
        {children}
      </div>
      {side && sideLast && divider}
      {side && sideLast && sidePane}
    </div>
  );
}

import { create } from "zustand";
import { findSource, useSources } from "../sources/sources.ts";
import { queryOf, type Selection, selectionOf } from "./address.ts";

/** Browsers throttle history changes, and a held arrow key makes thirty a second. */
const ADDRESS_DELAY_MS = 150;

export const useSelection = create<Selection>(() => ({}));

const lastInSource = new Map<string | undefined, Selection>();
let addressTimer: ReturnType<typeof setTimeout> | undefined;

/** This entry's place among the page's own in the browser's history, and the last that is known. */
const steps = { current: 0, last: 0 };

const addressOf = (selection: Selection) => location.pathname + queryOf(selection) + location.hash;

function writeAddress(): void {
  clearTimeout(addressTimer);
  addressTimer = undefined;
  history.replaceState(history.state, "", addressOf(useSelection.getState()));
}

function show(selection: Selection): void {
  lastInSource.set(selection.source, selection);
  useSelection.setState(selection, true);
}

/** Goes somewhere, as a step that Back undoes. The source stays unless it is named; all else left out is cleared. */
export function navigate(target: Selection, { replace = false } = {}): void {
  const before = useSelection.getState();
  const next = { source: before.source, ...target };
  if (queryOf(next) === queryOf(before)) return;
  if (replace) {
    addressTimer ??= setTimeout(writeAddress, ADDRESS_DELAY_MS);
  } else {
    if (addressTimer !== undefined) writeAddress();
    steps.last = ++steps.current;
    history.pushState({ step: steps.current }, "", addressOf(next));
  }
  show(next);
}

/** Changes the tab, the output or the field of what is shown, without a step in the history. */
export function refine(change: Omit<Selection, "source" | "tool" | "schema">): void {
  navigate({ ...useSelection.getState(), at: undefined, ...change }, { replace: true });
}

/** Shows a source as the user left it. */
export function selectSource(source: string | undefined, options?: { replace?: boolean }): void {
  if (source !== useSelection.getState().source) navigate(lastInSource.get(source) ?? { source }, options);
}

/** An entry without a number is new: the first, or one that a typed fragment made. */
function numberEntry(ifNew: number): void {
  const step: number | undefined = history.state?.step;
  steps.current = step ?? ifNew;
  steps.last = step === undefined ? ifNew : Math.max(steps.last, step);
  history.replaceState({ step: steps.current }, "", location.href);
}

/** Back and Forward pass over the steps in a closed source, and those that would change nothing. */
function onMove(): void {
  clearTimeout(addressTimer);
  addressTimer = undefined;
  const from = steps.current;
  numberEntry(from + 1);
  const selection = selectionOf(location.search);
  const isClosed = useSources.getState().restored && !findSource(selection.source);
  const direction = Math.sign(steps.current - from);
  const hasMore = direction < 0 ? steps.current > 0 : direction > 0 && steps.current < steps.last;
  if (hasMore && (isClosed || queryOf(selection) === queryOf(useSelection.getState()))) history.go(direction);
  else show(selection);
}

export function startSelection(): void {
  useSelection.setState(selectionOf(location.search));
  numberEntry(0);
  addEventListener("popstate", onMove);
}

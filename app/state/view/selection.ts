import { create } from "zustand";
import { queryOf, type Selection, selectionOf } from "./address.ts";

/** Browsers throttle history changes, and a held arrow key makes thirty a second. */
const ADDRESS_DELAY_MS = 150;

export const useSelection = create<Selection>(() => ({}));

const lastInSource = new Map<string | undefined, Selection>();
let addressTimer: ReturnType<typeof setTimeout> | undefined;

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
    history.pushState(null, "", addressOf(next));
  }
  show(next);
}

/** Changes the tab, the output or the field of what is shown, without a step in the history. */
export function refine(change: Pick<Selection, "tab" | "status" | "mediaType" | "field">): void {
  navigate({ ...useSelection.getState(), ...change }, { replace: true });
}

/** Shows a source as the user left it. */
export function selectSource(source: string | undefined, options?: { replace?: boolean }): void {
  if (source !== useSelection.getState().source) navigate(lastInSource.get(source) ?? { source }, options);
}

export function startSelection(): void {
  useSelection.setState(selectionOf(location.search));
  addEventListener("popstate", () => show(selectionOf(location.search)));
}

// How each schema's tree is opened, and the ways to go to a row.

import { ancestorKeys, refKey, type SchemaRef, type Spot } from "../../core/explore/names.ts";
import type { TreeState } from "../../workers/documents/explore.ts";
import { createOnUse, once } from "../on-use.ts";
import { workerGroup } from "../sources/documents.ts";
import { showPane } from "./layout.ts";
import { navigate, useSelection } from "./selection.ts";

export const explorer = workerGroup<typeof import("../../workers/documents/explore.ts")>("explore");
export const searcher = workerGroup<typeof import("../../workers/documents/search.ts")>("search");

const UNTOUCHED: TreeState = { id: 0, levels: 1, toggled: new Map(), filter: "" };
const MOST_REMEMBERED = 100;

type Explore = {
  trees: ReadonlyMap<string, TreeState>;
  /** Counts the requests to show the selected row, which may be selected already but folded away. */
  reveals: number;
  /** The tree is to take the keyboard, from its filter or from a control that is gone. */
  wantsFocus: boolean;
};

export const useExplore = createOnUse<Explore>({ trees: new Map(), reveals: 0, wantsFocus: false }, () =>
  startExplore(),
);

export const treeStateOf = (ref: SchemaRef, { trees } = useExplore.getState()): TreeState =>
  trees.get(refKey(ref)) ?? UNTOUCHED;

let changes = 0;

function change(ref: SchemaRef, edit: Partial<TreeState>): void {
  const others = [...useExplore.getState().trees].filter(([key]) => key !== refKey(ref)).slice(-MOST_REMEMBERED);
  useExplore.setState({ trees: new Map([...others, [refKey(ref), { ...treeStateOf(ref), ...edit, id: ++changes }]]) });
}

export const toggleRow = (ref: SchemaRef, key: string, open: boolean): void =>
  change(ref, { toggled: new Map(treeStateOf(ref).toggled).set(key, open) });

export const showLevels = (ref: SchemaRef, levels: number): void =>
  change(ref, { levels, toggled: new Map(), filter: "" });

export function filterTree(ref: SchemaRef, filter: string): void {
  change(ref, { filter, toggled: new Map() });
  if (filter.trim() === "") revealSelectedRow();
}

/** Makes these rows visible: opens all above them, and drops the filter. */
export function uncoverRows(ref: SchemaRef, keys: string[]): void {
  const toggled = new Map(treeStateOf(ref).toggled);
  for (const above of keys.flatMap(ancestorKeys)) toggled.set(above, true);
  change(ref, { toggled, filter: "" });
}

export const revealSelectedRow = (): void => useExplore.setState(({ reveals }) => ({ reveals: reveals + 1 }));

export const focusTree = (): void => useExplore.setState({ wantsFocus: true });

/** Opens a schema's tree, at a row when a key is given, as a step that Back undoes. */
export function openSchema({ sourceId: source, selector }: SchemaRef, key?: string): void {
  const field = key || undefined;
  if ("name" in selector) navigate({ source, schema: selector.name, field });
  else if (selector.side === "input")
    navigate({ source, tool: selector.tool, tab: "input", body: selector.mediaType, field });
  else navigate({ source, tool: selector.tool, status: selector.status, mediaType: selector.mediaType, field });
  showPane("schema");
  revealSelectedRow();
  focusTree();
}

/** Opens a row, or else the text: under its tool or, where no tool has it, under the schema on screen. */
export function openSpot(sourceId: string, { selector, key, at }: Spot): void {
  if (at === undefined) {
    if (selector) openSchema({ sourceId, selector }, key);
    return;
  }
  const owner = selector && "tool" in selector ? { tool: selector.tool } : { schema: useSelection.getState().schema };
  navigate({ source: sourceId, ...owner, tab: "source", at });
  showPane("schema");
}

const startExplore: () => void = once(() => {
  // What was opened may have no tree, and the next one must not take the keyboard from the list.
  useSelection.subscribe(() => useExplore.setState({ wantsFocus: false }));
});

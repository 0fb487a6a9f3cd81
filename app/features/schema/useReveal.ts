import { useEffect, useRef, useState } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import { explorer, treeStateOf, uncoverRows, useExplore } from "../../state/view/explore.ts";

/** Unfolds and scrolls to a row that was selected from elsewhere: the address, a search hit or the reply. */
export function useReveal(subject: SchemaRef, field: string | undefined) {
  const reveals = useExplore((explore) => explore.reveals);
  const [reveal, setReveal] = useState<{ index: number }>();
  /** The key that the tree itself has just selected, which needs no revealing. */
  const chosen = useRef<string>(undefined);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each request shows the row again
  useEffect(() => {
    const wasChosenHere = field === chosen.current;
    chosen.current = undefined;
    if (field === undefined || wasChosenHere) return;
    let wanted = true;
    uncoveredIndex(subject, field, () => wanted).then(
      (index) => wanted && index >= 0 && setReveal({ index }),
      // The tree asks for the same rows, and reports the failure.
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [subject, field, reveals]);

  // A new filter gives new rows, which are read from the top.
  useEffect(
    () =>
      useExplore.subscribe((now, before) => {
        const { filter } = treeStateOf(subject, now);
        if (filter !== "" && filter !== treeStateOf(subject, before).filter) setReveal({ index: 0 });
      }),
    [subject],
  );

  function noteChoice(key: string, index: number) {
    if (key !== field) chosen.current = key;
    // The first choice opens the panel below, which may cover the row.
    if (field === undefined) setReveal({ index });
  }

  return { reveal, noteChoice };
}

/** A row that is visible already leaves the filter and the folds alone. */
async function uncoveredIndex(subject: SchemaRef, key: string, isWanted: () => boolean): Promise<number> {
  const index = await explorer.rowIndex(subject, treeStateOf(subject), key);
  if (index >= 0 || !isWanted()) return index;
  uncoverRows(subject, [key]);
  return explorer.rowIndex(subject, treeStateOf(subject), key);
}

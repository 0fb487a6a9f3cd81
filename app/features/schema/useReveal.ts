import { useEffect, useRef, useState } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import { explorer, treeStateOf, uncoverRows, useExplore } from "../../state/explore.ts";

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
    uncoverRows(subject, [field]);
    explorer.rowIndex(subject, treeStateOf(subject), field).then(
      (index) => wanted && index >= 0 && setReveal({ index }),
      // The tree asks for the same rows, and reports the failure.
      () => {},
    );
    return () => {
      wanted = false;
    };
  }, [subject, field, reveals]);

  return { reveal, chosen };
}

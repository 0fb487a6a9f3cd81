import { useEffect, useState } from "react";
import { quote } from "../../core/text/phrases.ts";
import { findSource, type OpenSource, useSources } from "../../state/sources/sources.ts";
import { notify } from "../../state/view/notices.ts";
import { selectSource, useSelection } from "../../state/view/selection.ts";

/** The selected source. When the address names one that is not open, or none, the newest takes its place. */
export function useShownSource(): OpenSource | undefined {
  const { sources, restored } = useSources();
  const selected = useSelection((selection) => selection.source);
  const [linked] = useState(selected);

  useEffect(() => {
    if (!restored || linked === undefined || findSource(linked)) return;
    notify(`The address names the source ${quote(linked)}, which is not open.`);
  }, [restored, linked]);

  useEffect(() => {
    const newest = sources.at(-1);
    // The selection is read anew, since it may have moved on since this render.
    const isCurrent = selected === useSelection.getState().source;
    if (restored && newest && isCurrent && !findSource(selected)) selectSource(newest.id, { replace: true });
  }, [restored, sources, selected]);

  return sources.find(({ id }) => id === selected);
}

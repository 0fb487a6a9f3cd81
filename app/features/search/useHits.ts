import { useEffect, useState } from "react";
import { useQuery } from "../../state/query.ts";
import { useDocuments } from "../../state/sources/documents.ts";
import { searcher } from "../../state/view/explore.ts";
import { useSelection } from "../../state/view/selection.ts";

/** The hits in all open sources, the selected one's first. They fill in while a large source is still being read. */
export function useHits(query: string) {
  const documents = useDocuments((state) => state.documents);
  const current = useSelection((selection) => selection.source);
  const [round, setRound] = useState(0);
  const { latest, value, error } = useQuery(() => {
    const ids = [...documents.keys()].sort((a, b) => Number(b === current) - Number(a === current));
    return searcher.find(ids, query);
  }, [documents, current, query, round]);

  useEffect(() => {
    // The worker paces these, by waiting a moment for its index.
    if (value && value.progress < 1) setRound((last) => last + 1);
  }, [value]);

  const { hits = [], total = 0, progress = 1 } = latest ?? {};
  /** The hits in hand belong to an earlier query, or there are none yet and more may come. */
  const pending = !error && (latest?.query !== query || (progress < 1 && hits.length === 0));
  return { hits, total, progress, pending, error };
}

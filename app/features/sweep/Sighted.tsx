// What the latest sweep saw, in the rows of a schema tree.
import { useCallback } from "react";
import type { SchemaRef } from "../../core/explore/names.ts";
import type { Sighting } from "../../core/report/model.ts";
import { timesOf } from "../../core/report/summary.ts";
import { withCommas } from "../../core/text/phrases.ts";
import { sweepWork, useSweep } from "../../state/sweep/sweeps.ts";

type Page<Row> = { rows: Row[] };

/** A function that adds sightings to a page of rows. It changes when a sweep ends. */
export function useSightings(subject: SchemaRef) {
  const { sourceId, selector } = subject;
  const isInput = "side" in selector && selector.side === "input";
  const stored = useSweep(sourceId, ({ sightings }) => (isInput ? undefined : sightings));
  const endedAt = useSweep(sourceId, ({ result }) => result?.endedAt);
  return useCallback(
    async <Loaded extends Page<{ key: string }>>(loading: Promise<Loaded>): Promise<Loaded> => {
      const page = await loading;
      if (!stored) return page;
      const keys = page.rows.map(({ key }) => key);
      const sightings = await sweepWork
        .sightingsOf(subject, keys, `${subject.sourceId} ${endedAt}`, stored)
        .catch(() => []);
      return { ...page, rows: page.rows.map((row, index) => ({ ...row, sighting: sightings[index] })) };
    },
    [subject, stored, endedAt],
  );
}

export function Sighted({ sighting: { count, sample } }: { sighting: Sighting }) {
  if (count === 0) {
    return (
      <span
        title="No reply of the last sweep had this, so it was never checked"
        className="shrink-0 text-2xs text-warning"
      >
        never seen
      </span>
    );
  }
  return (
    <span
      title={`Seen ${timesOf(count)} in the last sweep${sample ? `, as in ${sample}` : ""}`}
      className="flex min-w-0 max-w-2/5 shrink-0 items-baseline gap-2"
    >
      {sample && <span className="@max-md:hidden truncate font-mono text-2xs text-string">{sample}</span>}
      <span className="min-w-7 shrink-0 text-right text-2xs text-faint tabular-nums">{withCommas(count)}×</span>
    </span>
  );
}

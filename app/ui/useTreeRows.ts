import { useCallback, useEffect, useState } from "react";
import { messageOf } from "../core/problem.ts";

export type TreeRow = {
  /** Unique in the tree, and the same after other rows fold. */
  key: string;
  /** From 0. */
  depth: number;
  /** Unset on a leaf. */
  expanded?: boolean;
  /** Lets the left arrow reach a parent that is far above. */
  parentIndex?: number;
};

/** The rows from `start` up to `end`, which may lie past the last, and how many there are in all. */
export type LoadRows<Row> = (start: number, end: number) => Promise<{ rows: Row[]; total: number }>;

/** Rows are fetched in whole pages, with one to spare on each side, so that most scrolling asks for nothing. */
const PAGE = 50;

export function useTreeRows<Row>(load: LoadRows<Row>) {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(2 * PAGE);
  const [fetched, setFetched] = useState<{ load: LoadRows<Row>; from: number; rows: Row[]; total: number }>();
  const [failure, setFailure] = useState<string>();

  useEffect(() => {
    let wanted = true;
    load(from, to).then(
      ({ rows, total }) => {
        if (!wanted) return;
        setFetched({ load, from, rows, total });
        setFailure(undefined);
      },
      (error) => wanted && setFailure(messageOf(error)),
    );
    return () => {
      wanted = false;
    };
  }, [load, from, to]);

  const show = useCallback((start: number, end: number) => {
    setFrom(Math.max(0, Math.floor(start / PAGE) - 1) * PAGE);
    setTo((Math.floor(end / PAGE) + 2) * PAGE);
  }, []);

  return {
    total: fetched?.total,
    failure,
    /** Whether the rows in hand came from this `load`. */
    current: fetched?.load === load,
    rowAt: (index: number): Row | undefined => fetched?.rows[index - fetched.from],
    fetchRow: async (index: number): Promise<Row | undefined> => (await load(index, index + 1)).rows[0],
    show,
  };
}

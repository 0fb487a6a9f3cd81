import { useEffect, useMemo, useState } from "react";
import type { Change, Proof } from "../../core/fit/model.ts";
import { messageOf } from "../../core/problem.ts";
import { type Evidence, Review } from "../../state/fit/review.ts";
import { type Query, useQuery } from "../../state/query.ts";
import { useDocument } from "../../state/sources/documents.ts";
import type { Found } from "../../workers/judge/fit.ts";

export type Reviewing = {
  review: Review;
  found: Found;
  /** The ids of the changes that are accepted. */
  accepted: number[];
  accept(changes: Change[], isAccepted: boolean): void;
  proof: Query<Proof>;
};

/** A change that was left stays left when more evidence comes, though its id may be another. */
const nameOf = ({ schemaPointer, message }: Change) =>
  `${schemaPointer} ${message.split(" ", 2).join(" ")} ${/"[^"]*"|\d{3}/.exec(message)}`;

/** Fits the source anew whenever it or the evidence changes. */
export function useReview(sourceId: string, evidence: Evidence | undefined, nullableOptionals = false) {
  const content = useDocument(sourceId)?.content;
  const [result, setResult] = useState<{ review?: Review; found?: Found; problem?: string }>({});
  const [left, setLeft] = useState<ReadonlySet<string>>(new Set());
  useEffect(() => {
    if (!content || !evidence) return;
    const review = new Review(sourceId);
    let isWanted = true;
    review.find({ ...evidence, content, nullableOptionals }).then(
      (found) => isWanted && setResult({ review, found }),
      (error) => isWanted && setResult({ problem: messageOf(error) }),
    );
    return () => {
      isWanted = false;
      review.close();
      setResult({});
    };
  }, [sourceId, content, evidence, nullableOptionals]);

  const { review, found, problem } = result;
  const accepted = useMemo(
    () => (found?.changes ?? []).filter((change) => !left.has(nameOf(change))).map(({ id }) => id),
    [found, left],
  );
  const proof = useQuery(() => review?.prove(accepted), [review, accepted]);
  function accept(changes: Change[], isAccepted: boolean): void {
    const names = new Set(changes.map(nameOf));
    setLeft((left) => new Set(isAccepted ? [...left].filter((name) => !names.has(name)) : [...left, ...names]));
  }
  const reviewing: Reviewing | undefined = review && found && { review, found, accepted, accept, proof };
  return { reviewing, problem };
}

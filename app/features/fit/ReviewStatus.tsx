import { summaryOf } from "../../core/fit/words.ts";
import { plural } from "../../core/text/phrases.ts";
import { Notice } from "../../ui/Notice.tsx";
import { Spinner } from "../../ui/Spinner.tsx";
import type { Reviewing } from "./useReview.ts";

function wordsOnOne({ found, accepted, proof }: Reviewing): string {
  const { tally, findings = [] } = proof.latest ?? {};
  const these = accepted.length === 1 ? "this change" : "these changes";
  if (found.changes.length === 0) return "No small change to the schema makes room for this reply.";
  if (tally?.valid) return `With ${these} the reply is valid. It was checked again, against the changed text.`;
  return findings.length > 0 ? `${plural(findings.length, "fault")} would remain.` : "The reply could not be checked.";
}

type Props = { reviewing: Reviewing | undefined; problem: string | undefined; isOneReply?: boolean };

/** How the replies stand with the changes that are accepted. */
export function ReviewStatus({ reviewing, problem, isOneReply }: Props) {
  const failure = problem ?? reviewing?.proof.error;
  if (failure) return <Notice tone="danger">{failure}</Notice>;
  const tally = reviewing?.proof.latest?.tally;
  return (
    <div role="status" aria-label="Proof" aria-busy={!reviewing || reviewing.proof.pending}>
      {reviewing && tally ? (
        <Notice
          tone={tally.invalid > 0 || tally.valid === 0 ? "warning" : "success"}
          action={
            reviewing.proof.pending && (
              <span className="flex h-6 items-center">
                <Spinner />
              </span>
            )
          }
        >
          {isOneReply ? wordsOnOne(reviewing) : summaryOf(reviewing.accepted.length, reviewing.found.before, tally)}
        </Notice>
      ) : (
        <p className="flex h-8 items-center gap-2 text-muted">
          <Spinner /> Changing a copy of the source, and checking {isOneReply ? "the reply" : "the replies"} against it…
        </p>
      )}
    </div>
  );
}

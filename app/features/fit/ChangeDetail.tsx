import type { Change } from "../../core/fit/model.ts";
import { CAUTIONS, evidenceOf, exampleOf } from "../../core/fit/words.ts";
import { listOf } from "../../core/text/phrases.ts";
import type { Review } from "../../state/fit/review.ts";
import { useQuery } from "../../state/query.ts";
import { Notice } from "../../ui/Notice.tsx";
import { DiffText } from "./DiffText.tsx";

/** One change beside its evidence. */
export function ChangeDetail({ change, review }: { change: Change; review: Review }) {
  const { value: excerpt } = useQuery(() => review.work.excerpt(change.id), [review, change]);
  const facts = [
    ["Seen", evidenceOf(change)],
    ["Example", exampleOf(change)],
    ["Tools", listOf(change.toolIds, "and", 6)],
    ["Schema", change.schemaPointer],
  ];
  return (
    <>
      <h3 className="wrap-anywhere font-semibold">{change.message}</h3>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 text-xs/4.5">
        {facts.map(
          ([label, text]) =>
            text && (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd className={label === "Seen" ? undefined : "wrap-anywhere line-clamp-3 font-mono"}>{text}</dd>
              </div>
            ),
        )}
      </dl>
      {change.contradicts && <Notice tone="warning">{CAUTIONS.contradicts}</Notice>}
      {change.loosensRequests && <Notice>{CAUTIONS.loosensRequests}</Notice>}
      <DiffText label="This change" text={excerpt?.replace(/^@@.*\n/, "").replace(/^@@.*/gm, "@@") ?? ""} />
    </>
  );
}
